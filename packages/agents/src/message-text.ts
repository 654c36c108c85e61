// Prepares a message for typing into an agent, so that all of it arrives as plain text: nothing in it acts as a key or
// a command, and no sender can pose as another.

import type { Message } from '@roam/protocol/agents';
import { matches, type Profile } from './profile/schema.ts';

/** Every control character except tab and line feed. */
const CONTROL_CHARACTERS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** A message that would need more pastes than this goes as one paste. Otherwise the agent would look stuck. */
const MAX_PASTES = 300;

const normaliseLineEnds = (text: string) => text.replace(/\r\n?/g, '\n').replace(/\n+$/, '');

export const withoutControls = (text: string) => normaliseLineEnds(text).replace(CONTROL_CHARACTERS, '');

interface MessageToType {
  sender: Partial<Message['sender']>;
  text: string;
  /** False for a program such as a shell, which would try to run the "[Message from …]" label as a command. */
  isForAgent?: boolean;
}

/** Puts `| ` before every line but the first, and alters "[Message", so that the text cannot forge a sender's label. */
const escapeUntrusted = (text: string) =>
  withoutControls(text.replace(/[\x0b\x0c\x85\u2028\u2029]/g, '\n'))
    .replace(/[[［]([\s\p{Cf}]*message)/giu, '($1')
    .replaceAll('\n', '\n| ');

/** Quotes someone else's text, or a program's output, for use inside a message from roam. */
export const quoted = (text: string) => `| ${escapeUntrusted(text)}`;

/** Puts a name in quotes that the name cannot close. Names are untrusted, because an agent names the agents it starts. */
export const inQuotes = (name: string) => `"${name.replace(/["“”[\]［］\p{C}\p{Zl}\p{Zp}]/gu, ' ')}"`;

export function whoIs({ kind = 'roam', id, name = '' }: MessageToType['sender']): string {
  return {
    owner: 'the owner',
    agent: `the agent ${inQuotes(name)} (${id})`,
    guest: `the guest ${inQuotes(name)}`,
    roam: 'roam',
  }[kind];
}

/** Returns a visible symbol for a control character, such as ␛ for Escape. */
const controlSymbol = (control: string) =>
  control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd';

/**
 * Returns the text that the recipient should see. The owner's text has no label, and its control characters become
 * symbols. Anyone else's text loses its control characters and gets a label that names the sender. Text from an agent or
 * a guest is also escaped.
 */
export function asWritten({ sender, text, isForAgent = true }: MessageToType): string {
  if (sender.kind === 'owner') return normaliseLineEnds(text).replace(CONTROL_CHARACTERS, controlSymbol);
  if (!isForAgent) return withoutControls(text);
  return `[Message from ${whoIs(sender)}] ${sender.kind === 'roam' ? withoutControls(text) : escapeUntrusted(text)}`;
}

/** Whether Enter after this text would accept a completion (as after `@file`) or add a line (after `\`), and not send. */
const interceptsEnter = (beforeCursor: string) => /(^|\s)[@$/#:]\S*$|\\$/.test(beforeCursor.slice(-1000));

/** Pads the text so that the input box does not run its start as a command, and so that Enter at its end sends it. */
export function asPrompt(text: string, { input }: Profile): string {
  let prompt = text;
  if (matches(input.commands, text.trim())) prompt = `\\${text}`;
  else if (/^[!/]/.test(text)) prompt = ` ${text}`;

  // After a paste, roam moves the cursor left and back again with the profile's `settle` keys. The agent may handle Enter
  // as if the cursor were still one character to the left. So add spaces until Enter sends the text from either place.
  const isUnsafe = () => interceptsEnter(prompt) || (input.settle && interceptsEnter(prompt.replace(/.$/su, '')));
  while (isUnsafe()) prompt += ' ';
  return prompt;
}

/** Wraps the text in bracketed-paste sequences, as several pastes if the profile limits the size of a paste. */
export function asPastes(text: string, profile: Profile): string {
  const pieces = splitForPasting(text, profile);
  return (pieces.length > MAX_PASTES ? [text] : pieces).map((piece) => `\x1b[200~${piece}\x1b[201~`).join('');
}

function splitForPasting(text: string, { input }: Profile): string[] {
  const { paste_lines: maxLines, paste_characters: maxCharacters } = input;
  if (!maxLines && !maxCharacters) return [text];
  const pieces = [''];
  let lines = 1;
  for (const character of text) {
    const isFull = (pieces.at(-1)?.length ?? 0) >= (maxCharacters ?? Infinity);
    if (isFull || (character === '\n' && lines === maxLines)) {
      pieces.push('');
      lines = 1;
    }
    pieces[pieces.length - 1] += character;
    if (character === '\n') lines++;
  }
  return pieces;
}
