import type { Entry } from '@roam/protocol/conversation';
import { MAX_TOOL_TEXT } from '@roam/protocol/limits';
import * as z from 'zod';
import { lenient, targetOf, text } from './lenient.ts';

export interface Stamp {
  id: string;
  time: string;
}

/** Takes one record of a transcript. `place` tells it from all others. */
export type RecordReader = (record: unknown, log: EntryLog, place: string) => void;

export const timeSchema = z.coerce.date().transform((date) => date.toISOString());

/** Text, or parts of which some are text. */
export const contentSchema = lenient(
  z.union([
    z.string(),
    z.array(z.object({ text })).transform((parts) => parts.flatMap((part) => part.text ?? []).join('\n')),
  ]),
);

/** The end of a long output says as much as its start. */
function abridged(whole: string): string {
  const surplus = whole.length - MAX_TOOL_TEXT;
  if (surplus <= 0) return whole;
  const half = MAX_TOOL_TEXT / 2;
  return `${whole.slice(0, half)}\n[… ${surplus} characters left out …]\n${whole.slice(-half)}`;
}

/** Each field under its name, with text as it is and not as JSON. */
function inputText(input: unknown): string {
  if (typeof input !== 'object' || input === null) return `${input ?? ''}`;
  const field = ([name, value]: [string, unknown]) => {
    const shown = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name}:${shown.includes('\n') ? '\n' : ' '}${shown}`;
  };
  return Object.entries(input).map(field).join('\n');
}

/** A conversation as it is read. An entry that comes again keeps its place. */
export class EntryLog {
  private readonly byId = new Map<string, Entry>();

  get entries(): Entry[] {
    return [...this.byId.values()];
  }

  say(type: 'prompt' | 'reply' | 'notice', stamp: Stamp, words: string | null | undefined): void {
    const said = { ...stamp, text: words?.trim() ?? '' };
    if (said.text) this.byId.set(stamp.id, type === 'prompt' ? { type, ...said, sender: null } : { type, ...said });
  }

  call(stamp: Stamp, name: string, input: unknown): void {
    const call = { name, target: abridged(targetOf(input) ?? ''), input: abridged(inputText(input)) };
    this.byId.set(stamp.id, { type: 'tool', ...stamp, ...call, output: null, failed: false });
  }

  /** The first result stands. */
  finish(id: string, output: string, failed = false): void {
    const entry = this.byId.get(id);
    if (entry?.type !== 'tool') return;
    entry.output ??= abridged(output);
    entry.failed ||= failed;
  }
}
