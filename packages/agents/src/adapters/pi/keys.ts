import { join } from 'node:path';
import * as z from 'zod';
import { chooseKeys, type Keys } from '../../adapter-api/keys.ts';
import { lenient } from '../../adapter-api/lenient.ts';
import { parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const bindingsSchema = z.record(z.string(), lenient(z.union([z.string(), z.array(z.string())])));

export function readKeys({ env, readFile }: UserSetup): Partial<Keys> {
  const bindings = parseSettings(readFile(join(settingsFolder(env), 'keybindings.json')), 'json', bindingsSchema) ?? {};
  const keysFor = (action: string, usual: string) => chooseKeys([bindings[action] ?? usual].flat(), usual);
  // Between turns, the key that queues a follow-up submits the message.
  const submit = keysFor('tui.input.submit', 'Enter') ?? keysFor('app.message.followUp', 'alt+enter') ?? ['Enter'];
  return {
    submit,
    submitText: submit,
    interrupt: keysFor('app.interrupt', 'Escape') ?? ['Escape'],
    clear: keysFor('app.clear', 'ctrl+c'),
    // These letters, and a line feed, work in pi's own lists whatever is bound.
    next: keysFor('tui.select.down', 'Down') ?? ['j'],
    previous: keysFor('tui.select.up', 'Up') ?? ['k'],
    choose: keysFor('tui.select.confirm', 'Enter') ?? ['C-j'],
    cancel: keysFor('tui.select.cancel', 'Escape'),
  };
}
