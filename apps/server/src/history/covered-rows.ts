// A full-screen program covers the normal screen, whose rows come back when it ends. If a link is made meanwhile, its
// guests get those rows blank. Every later snapshot has the rows too, until they scroll away, so for guests each
// snapshot is worked out again by playing the journal from the blanked screen.

import { missingBefore, offsetAfter, type SegmentStart } from '@roam/journal/records';
import { toBytes } from '@roam/protocol/frames';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import type { Floor, Journal } from './journal.ts';

/** A snapshot has this only if the alternate screen is shown. */
const ALTERNATE_SCREEN = '\x1b[?1049h';

export const coversRows = ({ snapshot }: Floor) => snapshot.includes(ALTERNATE_SCREEN);

export function withBlankNormalScreen(size: Size, snapshot: Uint8Array): Uint8Array {
  const emulator = new Emulator(size, { scrollback: 0 });
  emulator.write(snapshot);
  emulator.blankNormalScreen();
  return toBytes(emulator.snapshot(0));
}

interface Starts {
  /** Segments' starts with the covered rows blank, by their offsets. */
  blanked: Map<number, SegmentStart>;
  /** No segment from this one on has a covered row. */
  clearFrom: number;
}

/** Kept for the journals that were last asked about, so that no segment is played twice for this. */
const known = new Map<string, Starts>();
const KNOWN_JOURNALS = 16;

/** Takes a journal that begins at a floor. */
export function withoutCoveredRows(journal: Journal): Journal {
  const starts = known.get(journal.key) ?? { blanked: new Map(), clearFrom: Number.POSITIVE_INFINITY };
  known.delete(journal.key);
  known.set(journal.key, starts);
  for (const oldest of [...known.keys()].slice(0, -KNOWN_JOURNALS)) known.delete(oldest);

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
      [previous, previousOffset] = [starts.blanked.get(segment), segment];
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
      return { records: records.map((one) => (one.type === 'segment' ? blanked(segment, one) : one)), position };
    },
  };
}

/** The screen at `until`, from this start of a segment. Gives nothing if output is missing on the way. */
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
