// What the adapters' transcript readers share: they turn each record of a transcript into entries of an `EntryLog`.

import type { Entry } from '@roam/protocol/conversation';
import { MAX_TOOL_TEXT } from '@roam/protocol/limits';
import * as z from 'zod';
import { findToolTarget, lenient, optionalText } from './lenient.ts';

export interface EntryStamp {
  id: string;
  time: string;
}

/** Adds one record of a transcript to the log. `position` is unique to the record, so it can serve as an entry's id. */
export type RecordReader = (record: unknown, log: EntryLog, position: string) => void;

export const timeSchema = z.coerce.date().transform((date) => date.toISOString());

/** A message's content as one string. CLIs write either a string, or a list of parts of which only some are text. */
export const contentSchema = lenient(
  z.union([
    z.string(),
    z.array(z.object({ text: optionalText })).transform((parts) => parts.flatMap((part) => part.text ?? []).join('\n')),
  ]),
);

/** Cuts out the middle of a long text, because the end of a tool's output matters as much as its start. */
function truncateMiddle(text: string): string {
  const surplus = text.length - MAX_TOOL_TEXT;
  if (surplus <= 0) return text;
  const half = MAX_TOOL_TEXT / 2;
  return `${text.slice(0, half)}\n[… ${surplus} characters left out …]\n${text.slice(-half)}`;
}

/** Formats a tool's input as `name: value` lines. Strings are not JSON-escaped, so that code stays readable. */
function formatToolInput(input: unknown): string {
  if (typeof input !== 'object' || input === null) return `${input ?? ''}`;
  const formatField = ([name, value]: [string, unknown]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
  };
  return Object.entries(input).map(formatField).join('\n');
}

/** Collects the entries of a conversation. Adding an id again replaces that entry, and keeps its place in the order. */
export class EntryLog {
  private readonly byId = new Map<string, Entry>();

  get entries(): Entry[] {
    return [...this.byId.values()];
  }

  /** Adds nothing if the text is empty. */
  say(type: 'prompt' | 'reply' | 'notice', stamp: EntryStamp, text: string | null | undefined): void {
    const fields = { ...stamp, text: text?.trim() ?? '' };
    if (!fields.text) return;
    this.byId.set(stamp.id, type === 'prompt' ? { type, ...fields, sender: null } : { type, ...fields });
  }

  call(stamp: EntryStamp, name: string, input: unknown): void {
    const target = truncateMiddle(findToolTarget(input) ?? '');
    const call = { name, target, input: truncateMiddle(formatToolInput(input)) };
    this.byId.set(stamp.id, { type: 'tool', ...stamp, ...call, output: null, failed: false });
  }

  /** If a transcript gives a call's result twice, the first output is kept, and either result can mark it as failed. */
  addToolResult(callId: string, output: string, failed = false): void {
    const entry = this.byId.get(callId);
    if (entry?.type !== 'tool') return;
    entry.output ??= truncateMiddle(output);
    entry.failed ||= failed;
  }
}
