import * as z from 'zod';
import { chooseKeys, type Keys } from '../../adapter-api/keys.ts';
import type { UserSetup } from '../../adapter-api/user-setup.ts';
import { readSettings } from './settings.ts';

const bindingsSchema = z.union([z.string().transform((binding) => [binding]), z.array(z.string())]);

export function readKeys(setup: UserSetup): Partial<Keys> {
  const setting = readSettings(setup);
  const bindings = (action: string) => bindingsSchema.safeParse(setting(`tui.keymap.${action}`)).data;
  const keysFor = (action: string, usual: string) => chooseKeys(bindings(action) ?? [usual], usual);

  const isEnterTaken =
    keysFor('editor.insert_newline', 'Enter')?.join() === 'Enter' && bindings('editor.insert_newline');
  const submitBindings = bindings('composer.submit') ?? bindings('global.submit') ?? (isEnterTaken ? [] : ['enter']);
  // Between turns, the key that queues a message submits it.
  const submit = chooseKeys(submitBindings, 'Enter') ?? keysFor('composer.queue', 'Tab') ?? ['Enter'];
  return {
    submit,
    submitText: submit,
    runCommand: ['Enter'],
    interrupt: keysFor('chat.interrupt_turn', 'Escape') ?? ['Escape'],
    next: keysFor('list.move_down', 'Down') ?? ['Down'],
    previous: keysFor('list.move_up', 'Up') ?? ['Up'],
    choose: keysFor('list.accept', 'Enter'),
    cancel: keysFor('list.cancel', 'Escape'),
  };
}
