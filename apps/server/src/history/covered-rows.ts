// A full-screen program covers the rows of the normal screen, and they reappear when it ends. If a share link without
// history is made while they are covered, its guests must not see those rows later, so they get them blank. Each later
// snapshot in the journal still has the real rows, until they scroll away. So for these guests each snapshot is
// calculated again, by replaying the journal from the blanked screen.

import { missingBefore, offsetAfter, type SegmentStart } from '@roam/journal/records';
import { toBytes } from '@roam/protocol/frames';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { showsAlternateScreen } from '@roam/terminal/snapshot';
import { LRUCache } from 'lru-cache';
import type { HistoryCutoff, Journal } from './journal.ts';

export const coversRows = ({ snapshot }: HistoryCutoff) => showsAlternateScreen(snapshot);

export function withBlankNormalScreen(size: Size, snapshot: Uint8Array): Uint8Array {
  const emulator = new Emulator(size, { scrollback: 0 });
  emulator.write(snapshot);
  emulator.blankNormalScreen();
  return toBytes(emulator.snapshot(0));
}

interface BlankedStarts {
  /** The starts of segments with the covered rows blanked, by offset. */
  blanked: Map<number, SegmentStart>;
  /** From the segment at this offset on, the real snapshots have no covered rows. */
  clearFrom: number;
}

/** By journal key. The cache saves replaying a segment again at each request. */
const cache = new LRUCache<string, BlankedStarts>({ max: 16 });

/** Returns a view of the journal whose snapshots have the covered rows blank. The journal must start at a cutoff. */
export function withoutCoveredRows(journal: Journal): Journal {
  const starts: BlankedStarts = cache.get(journal.key) ?? { blanked: new Map(), clearFrom: Number.POSITIVE_INFINITY };
  cache.set(journal.key, starts);

  function blankUpTo(last: number): void {
    let previous: SegmentStart | undefined;
    let previousOffset = 0;
    for (const segment of journal.segments()) {
      if (segment > last || segment >= starts.clearFrom) return;
      const real = starts.blanked.has(segment) ? undefined : journal.readStart(segment);
      if (real) {
        const isNewRun = real.fresh && segment > journal.origin;
        const played = isNewRun ? real.snapshot : previous && playSegment(journal, previousOffset, previous, segment);
        if (played && Buffer.compare(played, real.snapshot) === 0) starts.clearFrom = segment;
        else starts.blanked.set(segment, { ...real, snapshot: played ?? withBlankNormalScreen(real, real.snapshot) });
      }
      previous = starts.blanked.get(segment);
      previousOffset = segment;
    }
  }

  function blanked<Start extends SegmentStart>(segment: number, real: Start): Start {
    if (segment < starts.clearFrom && !starts.blanked.has(segment)) blankUpTo(segment);
    if (segment >= starts.clearFrom) return real;
    return { ...real, snapshot: starts.blanked.get(segment)?.snapshot ?? withBlankNormalScreen(real, real.snapshot) };
  }

  return {
    ...journal,
    readStart(segment) {
      const real = journal.readStart(segment);
      return real && blanked(segment, real);
    },
    read(segment, from) {
      const { records, position } = journal.read(segment, from);
      return {
        records: records.map((record) => (record.type === 'segment' ? blanked(segment, record) : record)),
        position,
      };
    },
  };
}

/** Replays a segment from the given start, and returns a snapshot at `until`. Returns undefined if output is missing. */
export function playSegment(
  journal: Journal,
  segment: number,
  start: Size & { snapshot: Uint8Array },
  until: number,
): Uint8Array | undefined {
  const emulator = new Emulator(start, { scrollback: 0 });
  emulator.write(start.snapshot);
  let offset = segment;
  for (const record of journal.read(segment).records) {
    if (record.offset >= until) break;
    if (record.type === 'gap' || missingBefore(record, offset) > 0) return undefined;
    if (record.type === 'output') emulator.write(record.bytes.subarray(0, until - record.offset));
    if (record.type === 'resize') emulator.resize(record);
    offset = offsetAfter(record);
  }
  return offset >= until ? toBytes(emulator.snapshot(0)) : undefined;
}
