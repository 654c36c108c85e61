import { join } from 'node:path';
import * as z from 'zod';
import { chooseKeys, type Keys } from '../../adapter-api/keys.ts';
import { parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

/** A binding is text such as "ctrl+a,f2", or an object with such text as its `key`, or a list of those. */
const bindingSchema = z.union([z.string(), z.object({ key: z.string() }).transform(({ key }) => key)]).catch('none');
const settingsSchema = z.object({ keybinds: z.record(z.string(), z.union([z.array(bindingSchema), bindingSchema])) });

/** The keys of permissions and questions are fixed. */
export function readKeys({ env, readFile }: UserSetup): Partial<Keys> {
  const texts = [readFile(join(settingsFolder(env), 'cli.json')), env.OPENCODE_CLI_CONFIG_CONTENT];
  const [inFile, inVariable] = texts.map((text) => parseSettings(text, 'jsonc', settingsSchema)?.keybinds);
  const keybinds = { ...inFile, ...inVariable };
  const listFor = (action: string, usual: string) =>
    [keybinds[action] ?? usual].flat().flatMap((text) => text.split(','));
  const [leader] = listFor('leader', 'ctrl+x');
  const keysFor = (action: string, usual: string) =>
    chooseKeys(
      listFor(action, usual).map((binding) => binding.replace('<leader>', `${leader} `)),
      usual,
    );

  const interrupt = keysFor('session.interrupt', 'Escape') ?? ['Escape'];
  return {
    submit: keysFor('input.submit', 'Enter') ?? keysFor('prompt.submit', 'none') ?? ['Enter'],
    runCommand: keysFor('prompt.autocomplete.select', 'Enter'),
    interrupt: [...interrupt, ...interrupt],
    clear: keysFor('prompt.clear', 'ctrl+c'),
  };
}
