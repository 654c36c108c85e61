// Turns a message into what is typed, so that all of it arrives as text.

import type { Message } from '@roam/protocol/agents';
import { matches, type Profile } from './profile/schema.ts';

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

/** Nothing in it can begin a line of its own, or open a label. */
const inert = (text: string) =>
  withoutControls(text.replace(/[\x0b\x0c\x85\u2028\u2029]/g, '\n'))
    .replace(/[[［]([\s\p{Cf}]*message)/giu, '($1')
    .replaceAll('\n', '\n| ');

/** Someone else's words, or a program's, within a message from roam. */
export const quoted = (text: string) => `| ${inert(text)}`;

/** An agent chooses the names of those that it starts, and must not be able to close the quotes. */
export const inQuotes = (name: string) => `"${name.replace(/["“”[\]［］\p{C}\p{Zl}\p{Zp}]/gu, ' ')}"`;

export function whoIs({ kind = 'roam', id, name = '' }: Written['sender']): string {
  return {
    owner: 'the owner',
    agent: `the agent ${inQuotes(name)} (${id})`,
    guest: `the guest ${inQuotes(name)}`,
    roam: 'roam',
  }[kind];
}

/**
 * The owner's control characters arrive as symbols. Anyone else's are dropped, the text names its sender, and only
 * roam's own goes unmarked after the first line.
 */
export function asWritten({ sender, text, isForAgent = true }: Written): string {
  if (sender.kind === 'owner') {
    return asLines(text).replace(CONTROL, (control) =>
      control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
    );
  }
  if (!isForAgent) return withoutControls(text);
  return `[Message from ${whoIs(sender)}] ${sender.kind === 'roam' ? withoutControls(text) : inert(text)}`;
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
