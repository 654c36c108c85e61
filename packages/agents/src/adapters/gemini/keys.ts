import { join } from 'node:path';
import * as z from 'zod';
import { chooseKeys, type Keys, translateBinding } from '../../adapter-api/keys.ts';
import { parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';
import { settingsFolder } from './folders.ts';

const bindingsSchema = z.array(
  z.object({ command: z.string(), key: z.string().optional(), keys: z.array(z.string()).default([]) }),
);

/** Escape always interrupts and denies, and Ctrl+C always empties the box, whatever is bound. */
export function readKeys({ env, readFile }: UserSetup): Partial<Keys> {
  const entries = parseSettings(readFile(join(settingsFolder(env), 'keybindings.json')), 'jsonc', bindingsSchema) ?? [];

  /** An entry adds keys to a command, or takes them away if the command has a `-` in front. */
  function keysFor(command: string, usual: string, ...otherDefaults: string[]): string[] | undefined {
    let bindings = [usual, ...otherDefaults];
    for (const entry of entries) {
      const keys = [entry.key ?? [], entry.keys].flat();
      const isListed = (binding: string) =>
        keys.some((key) => translateBinding(key)?.join() === translateBinding(binding)?.join());
      if (entry.command === command) bindings = [...keys, ...bindings];
      if (entry.command === `-${command}`) bindings = bindings.filter((binding) => !isListed(binding));
    }
    return chooseKeys(bindings, usual);
  }

  const submit = keysFor('input.submit', 'Enter') ?? ['Enter'];
  return {
    submit,
    submitText: submit,
    next: keysFor('nav.dialog.down', 'Down', 'j') ?? ['Down'],
    previous: keysFor('nav.dialog.up', 'Up', 'k') ?? ['Up'],
    choose: keysFor('basic.confirm', 'Enter'),
  };
}
