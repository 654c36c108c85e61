// Every reader of history opens the journal through this file, so that none can see output from before a share link's
// cutoff.

import { listSegments } from '@roam/journal/files';
import { readSegment, readSegmentStart, scanEvents } from '@roam/journal/reader';
import { JOURNAL_VERSION, type JournalRecord, offsetAfter } from '@roam/journal/records';
import { toBytes } from '@roam/protocol/frames';
import { coversRows, withoutCoveredRows } from './covered-rows.ts';
import type { HistoryCutoff, Journal, JournalLocation } from './journal.ts';

export function openJournal({ folder, cutoff }: JournalLocation): Journal {
  const whole: Journal = {
    key: folder,
    origin: 0,
    segments: () => listSegments(folder),
    read: (segment, from) => readSegment(folder, segment, from),
    readStart: (segment) => readSegmentStart(folder, segment),
    events: () => scanEvents(folder),
  };
  if (!cutoff || cutoff.offset === 0) return whole;
  return coversRows(cutoff) ? withoutCoveredRows(startAtCutoff(cutoff, whole)) : startAtCutoff(cutoff, whole);
}

/** Returns a view of the journal that looks as if its first run had started at the cutoff, with the cutoff's screen. */
function startAtCutoff({ offset, time, firstRow, cols, rows, snapshot }: HistoryCutoff, whole: Journal): Journal {
  // The start of a run counts as one offset, so the first output of the view is exactly at the cutoff.
  const origin = offset - 1;
  const screen = { firstRow, cols, rows, snapshot: toBytes(snapshot), run: 1, fresh: true };
  const start = { type: 'segment', version: JOURNAL_VERSION, offset: origin, time, ...screen } as const;
  const findCutoffSegment = () => whole.segments().findLast((segment) => segment <= origin);

  const trimToCutoff = (record: JournalRecord): JournalRecord[] => {
    if (offsetAfter(record) <= offset) return [];
    if (record.offset >= offset) return [record];
    return record.type === 'output'
      ? [{ ...record, offset, bytes: record.bytes.subarray(offset - record.offset) }]
      : [];
  };

  return {
    key: `${whole.key}@${offset}`,
    origin,
    segments: () => [...new Set(whole.segments().map((segment) => Math.max(segment, origin)))],
    readStart: (segment) => (segment > origin ? whole.readStart(segment) : start),
    read(segment, from = 0) {
      if (segment > origin) return whole.read(segment, from);
      const { records, position } = whole.read(findCutoffSegment() ?? origin, from);
      // The position is never 0, even if the file is gone, so that the made-up start is returned only once.
      return { records: [...(from === 0 ? [start] : []), ...records.flatMap(trimToCutoff)], position: position || 1 };
    },
    *events() {
      for (const batch of whole.events()) yield batch.filter((event) => event.time >= time);
    },
  };
}
