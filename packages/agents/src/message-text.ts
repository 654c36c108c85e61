// Turns a message into what is typed, so that all of it arrives as text.

import type { Message } from '@roam/protocol/agents';
import { matches, type Profile } from './profile.ts';

const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Past this many pieces, typing would take an agent long enough to look stuck. */
const MAX_PASTES = 300;

const asLines = (text: string) => text.replace(/\r\n?/g, '\n').replace(/\n+$/, '');

export const withoutControls = (text: string) => asLines(text).replace(CONTROL, '');

interface Written {
  sender: Partial<Message['sender']>;
  text: string;
  /** False for a program such as a shell, which would take a label for a command. */
  isForAgent?: boolean;
}

/** The owner's control characters arrive as symbols. Anyone else's are dropped, and the text names its sender. */
export function asWritten({ sender, text, isForAgent = true }: Written): string {
  if (sender.kind === 'owner') {
    return asLines(text).replace(CONTROL, (control) =>
      control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
    );
  }
  const { kind = 'roam', id, name } = sender;
  const who = { agent: `the agent "${name}" (${id})`, guest: `the guest "${name}"`, roam: name }[kind];
  return (isForAgent ? `[Message from ${who}] ` : '') + withoutControls(text);
}

const actsOnEnter = (beforeCursor: string) => /(^|\s)[@$/#:]\S*$|\\$/.test(beforeCursor.slice(-1000));

/** Keeps an input box from acting on the two ends: a command at the start, a completion or a line break at the end. */
export function asPrompt(text: string, { input }: Profile): string {
  const start = matches(input.commands, text.trim()) ? '\\' : /^[!/]/.test(text) ? ' ' : '';
  // An agent can draw the last settle key before it acts on it, so Enter may find the cursor one place back.
  const isUnsafe = (prompt: string) => actsOnEnter(prompt) || (input.settle && actsOnEnter(prompt.replace(/.$/su, '')));
  let prompt = start + text;
  while (isUnsafe(prompt)) prompt += ' ';
  return prompt;
}

export function asPastes(text: string, { input }: Profile): string {
  const { paste_lines: maxLines, paste_characters: maxCharacters } = input;
  const pieces = [''];
  let lines = 1;
  for (const character of maxLines || maxCharacters ? text : [text]) {
    const isFull = (pieces.at(-1)?.length ?? 0) >= (maxCharacters ?? Infinity);
    if (isFull || (character === '\n' && lines === maxLines)) {
      pieces.push('');
      lines = 1;
    }
    pieces[pieces.length - 1] += character;
    if (character === '\n') lines++;
  }
  return (pieces.length > MAX_PASTES ? [text] : pieces).map((piece) => `\x1b[200~${piece}\x1b[201~`).join('');
}
