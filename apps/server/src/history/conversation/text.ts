// How the text of an entry is shortened, and how two entries are compared.

import { createHash } from 'node:crypto';
import { type EntryContent, MAX_STORED_TEXT } from '@roam/protocol/conversation';
import { MAX_TOOL_TEXT } from '@roam/protocol/limits';

/** Cuts out the middle of a long text, because the end of a tool's output matters as much as its start. */
export function truncateMiddle(text: string, limit: number): string {
  const surplus = text.length - limit;
  if (surplus <= 0) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)}\n[… ${surplus} characters left out …]\n${text.slice(text.length - half)}`;
}

function withToolText(entry: EntryContent, limit: number): EntryContent {
  if (entry.type !== 'tool') return entry;
  const { input, output } = entry;
  return { ...entry, input: truncateMiddle(input, limit), output: output && truncateMiddle(output, limit) };
}

/** The entry as it is stored. */
export function bounded(entry: EntryContent): EntryContent {
  if (entry.type !== 'tool') return { ...entry, text: truncateMiddle(entry.text, MAX_STORED_TEXT) };
  return withToolText({ ...entry, target: truncateMiddle(entry.target, MAX_TOOL_TEXT) }, MAX_STORED_TEXT);
}

/** The entry as a page gets it. */
export function shortened(entry: EntryContent): EntryContent {
  if (entry.type !== 'tool' || Math.max(entry.input.length, entry.output?.length ?? 0) <= MAX_TOOL_TEXT) return entry;
  return withToolText({ ...entry, isShortened: true }, MAX_TOOL_TEXT);
}

export const hashOf = (data: string | Uint8Array) => createHash('sha256').update(data).digest().readUIntBE(0, 6);

/** Is the same for an entry and its copy. A call's result does not count, because it comes later than the call. */
export const digestOf = (entry: EntryContent) =>
  hashOf(entry.type === 'tool' ? `tool ${entry.name} ${entry.input}` : `${entry.type} ${entry.text}`);

/** Is the same for an entry from a hook and from a transcript, which may name a tool differently. A turn has one prompt. */
export function likenessOf(entry: EntryContent): number {
  if (entry.type === 'prompt') return 0;
  return hashOf(entry.type === 'tool' ? `tool ${entry.target}` : `${entry.type} ${entry.text.slice(0, 200)}`);
}
