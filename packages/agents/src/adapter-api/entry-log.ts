// What the adapters' transcript readers share: they turn each record of a transcript into entries of an `EntryLog`.

import type { EntryContent } from '@roam/protocol/conversation';
import * as z from 'zod';
import { findToolTarget, lenient, optionalText } from './lenient.ts';

export interface EntryStamp {
  id: string;
  time: string;
}

export interface ToolResult {
  callId: string;
  output: string;
  failed: boolean;
}

/** Adds one record of a transcript to the log. `position` is unique to the record, so it can serve as an entry's id. */
export type RecordReader = (record: unknown, log: EntryLog, position: string) => void;

/** The text of the notice that stands for a summary which a CLI saves as if it were a prompt. */
export const COMPACTED = 'The agent replaced its earlier turns with a summary.';

export const timeSchema = z.coerce.date().transform((date) => date.toISOString());

/** A message's content as one string. CLIs write either a string, or a list of parts of which only some are text. */
export const contentSchema = lenient(
  z.union([
    z.string(),
    z.array(z.object({ text: optionalText })).transform((parts) => parts.flatMap((part) => part.text ?? []).join('\n')),
  ]),
);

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
  /** The results of calls that are not in this log, because they were read earlier. */
  readonly otherResults: ToolResult[] = [];
  private readonly byId = new Map<string, EntryContent>();

  get entries(): EntryContent[] {
    return [...this.byId.values()];
  }

  /** Adds nothing if the text is empty. */
  say(type: 'prompt' | 'reply' | 'notice', stamp: EntryStamp, text: string | null | undefined): void {
    const fields = { ...stamp, text: text?.trim() ?? '' };
    if (!fields.text) return;
    this.byId.set(stamp.id, type === 'prompt' ? { type, ...fields, sender: null } : { type, ...fields });
  }

  call(stamp: EntryStamp, name: string, input: unknown): void {
    const call = { name, target: findToolTarget(input) ?? '', input: formatToolInput(input) };
    this.byId.set(stamp.id, { type: 'tool', ...stamp, ...call, output: null, failed: false });
  }

  /** If a transcript gives a call's result twice, the first output is kept, and either result can mark it as failed. */
  addToolResult(callId: string, output: string, failed = false): void {
    const entry = this.byId.get(callId);
    if (!entry) this.otherResults.push({ callId, output, failed });
    if (entry?.type !== 'tool') return;
    entry.output ??= output;
    entry.failed ||= failed;
  }
}
