import { join } from 'node:path';
import * as z from 'zod';
import { chooseKeys, type Keys, translateBinding } from '../../adapter-api/keys.ts';
import { parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const bindingsSchema = z.object({
  bindings: z.array(z.object({ context: z.string(), bindings: z.record(z.string(), z.string().nullable()) })),
});

/** Claude Code's own bindings, as far as roam uses them. */
const DEFAULTS: Record<string, Record<string, string>> = {
  Chat: { enter: 'chat:submit', 'ctrl+x enter': 'chat:queueSubmit', escape: 'chat:cancel' },
  Select: {
    ...{ down: 'select:next', 'ctrl+n': 'select:next', up: 'select:previous', 'ctrl+p': 'select:previous' },
    ...{ enter: 'select:accept', escape: 'select:cancel' },
  },
};

export function readKeys({ env, readFile }: UserSetup): Partial<Keys> {
  const blocks = parseSettings(
    readFile(join(settingsFolder(env), 'keybindings.json')),
    'json',
    bindingsSchema,
  )?.bindings;
  if (!blocks) return {};

  function keysFor(context: string, action: string, usual: string): string[] | undefined {
    const own = (blocks ?? []).filter((block) => block.context === context).map(({ bindings }) => bindings);
    const entries = [DEFAULTS[context] ?? {}, ...own].flatMap(Object.entries);
    // A key has several spellings, and the last entry for it wins.
    const byKey = new Map(entries.map((entry) => [translateBinding(entry[0])?.join(), entry]));
    return chooseKeys(
      [...byKey.values()].flatMap(([binding, bound]) => (bound === action ? binding : [])),
      usual,
    );
  }

  return {
    submit: keysFor('Chat', 'chat:submit', 'Enter') ?? keysFor('Chat', 'chat:queueSubmit', '') ?? ['Enter'],
    // During a turn, Ctrl+C interrupts and leaves a draft alone.
    interrupt: keysFor('Chat', 'chat:cancel', 'Escape') ?? ['C-c'],
    next: keysFor('Select', 'select:next', 'Down') ?? ['Down'],
    previous: keysFor('Select', 'select:previous', 'Up') ?? ['Up'],
    choose: keysFor('Select', 'select:accept', 'Enter'),
    cancel: keysFor('Select', 'select:cancel', 'Escape'),
  };
}
