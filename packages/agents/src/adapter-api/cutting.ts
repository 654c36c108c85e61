// To cut a conversation is to make a new one that holds its turns up to some time. Rewinds and forks resume such a copy.

import * as z from 'zod';
import { lenient, tryParseJson } from './lenient.ts';

/** One line of a transcript. */
export type SavedRecord = Record<string, unknown>;

export interface Cut {
  sourceId: string;
  /** The new conversation's id, a UUID. */
  id: string;
  /** When the last turn to keep ended, in milliseconds since 1970. */
  until: number;
  /** The real path of the folder that the new conversation will be resumed in, if the source worked in another. */
  newFolder: string | undefined;
}

/**
 * A `prompt` may begin a turn. A `revision` changes the earlier turns, as a compaction or the CLI's own rewind does. A
 * transcript is cut only before one of these two, because a CLI saves the last records of a turn after it reports the end.
 */
export type Boundary = 'prompt' | 'revision';

/** How to cut a CLI's transcripts. */
export interface Cutting {
  /** Returns when a record was written, in milliseconds. A record without a time belongs with the next one that has one. */
  timeOf(record: SavedRecord): number | undefined;
  boundaryOf(record: SavedRecord): Boundary | undefined;
  /**
   * Returns the record for the new transcript, or undefined to leave it out. What went to the model must stay as it is:
   * providers refuse a conversation whose signed reasoning has changed.
   */
  copyRecord(record: SavedRecord, cut: Cut): SavedRecord | undefined;
  /** Returns the new transcript's path. If the store has `prepareProjectFolder`, only the file's name is used. */
  pathOf(sourcePath: string, cut: Cut): string;
  /** Matches the names of the companion files that would tie the new conversation to its source. */
  sourceOnlyFiles?: RegExp;
}

const recordSchema = z.record(z.string(), z.unknown());

/** Returns the fields of a nested object, and none for any other value. */
export const fieldsOf = (value: unknown): SavedRecord => lenient(recordSchema).parse(value) ?? {};

export const parseTime = (value: unknown) => (typeof value === 'string' && Date.parse(value)) || undefined;

/** Replaces the values of those fields that the record has. Returns the same object if nothing changes. */
export function withValues(record: SavedRecord, values: SavedRecord): SavedRecord {
  const changes = Object.entries(values).filter(
    ([name, value]) => name in record && value !== undefined && value !== record[name],
  );
  return changes.length === 0 ? record : { ...record, ...Object.fromEntries(changes) };
}

/** Takes a transcript's lines in order, and says which lines the new transcript gets. */
export class TranscriptCutter {
  /** Whether the new transcript has a prompt. */
  hasPrompt = false;
  /** Set once the cut has been reached: the time of the first record that is left out. */
  cutAt: number | undefined;

  /** The latest time so far. A prompt that waited in the CLI's queue may carry the earlier time at which it was typed. */
  private latest = 0;
  private undated: { line: string; record: SavedRecord; boundary: Boundary | undefined }[] = [];
  private readonly cutting: Cutting;
  private readonly cut: Cut;

  constructor(cutting: Cutting, cut: Cut) {
    this.cutting = cutting;
    this.cut = cut;
  }

  /** Skips a line that is not a record, such as the half-written last line of an agent that runs or was killed. */
  take(line: string): string[] {
    const record = recordSchema.safeParse(tryParseJson(line)).data;
    if (!record || this.cutAt !== undefined) return [];
    this.undated.push({ line, record, boundary: this.cutting.boundaryOf(record) });
    const time = this.cutting.timeOf(record);
    if (time === undefined) return [];
    this.latest = Math.max(this.latest, time);
    if (this.latest <= this.cut.until || !this.hasBoundary) return this.release();
    this.cutAt = this.latest;
    return [];
  }

  /** Call this after the last line. */
  finish(): string[] {
    return this.cutAt === undefined && !this.hasBoundary ? this.release() : [];
  }

  private get hasBoundary(): boolean {
    return this.undated.some(({ boundary }) => boundary);
  }

  private release(): string[] {
    return this.undated.splice(0).flatMap(({ line, record, boundary }) => {
      this.hasPrompt ||= boundary === 'prompt';
      const copy = this.cutting.copyRecord(record, this.cut);
      if (!copy) return [];
      return copy === record ? line : JSON.stringify(copy);
    });
  }
}
