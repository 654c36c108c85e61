// Reads history as lines of text, for `roam logs`.

import { offsetAfter } from '@roam/journal/records';
import type { Lines, LinesQuery } from '@roam/protocol/history';
import type { Row } from '@roam/terminal/emulator';
import { EarlyRows } from './early-rows.ts';
import type { Journal } from './journal.ts';
import { listParts, type Part, partsWithRows } from './parts.ts';
import { Replay, type ReplayOptions } from './replay.ts';
import { findSkips } from './rowless-parts.ts';

/** See `streams.ts` for what `null`, `undefined` and the boolean mean. */
type LineSource = Generator<Lines | null | undefined, void, boolean | undefined>;

/** Joins wrapped rows into lines. It holds back one row at most, so a very long line does not use more memory. */
class LineJoiner {
  /** How many lines have ended so far, including the skipped lines. */
  count = 0;
  /** The number after the highest row number so far. */
  next: number;
  /** The latest row. Whether it ends its line is known only when the next row arrives. */
  private heldRow: string | undefined;
  private text = '';
  private readonly skip: number;

  constructor(skip: number, from = 0) {
    this.skip = skip;
    this.next = from;
  }

  add({ text, wrapped }: Row, number = -1): void {
    if (!wrapped) this.endLine();
    if (this.count >= this.skip) this.text += this.heldRow ?? '';
    this.heldRow = text;
    this.next = Math.max(this.next, number + 1);
  }

  addNote(message: string): void {
    this.add({ text: `[roam: ${message}]`, wrapped: false });
    this.endLine();
  }

  endLine(): void {
    if (this.heldRow === undefined) return;
    if (this.count++ >= this.skip) this.text += `${this.heldRow.replace(/ +$/, '')}\n`;
    this.heldRow = undefined;
  }

  /** Returns the text since the last call, or undefined while lines are still being skipped. */
  take(): Lines | undefined {
    const { text, next, heldRow } = this;
    this.text = '';
    return this.count < this.skip ? undefined : { text, next: heldRow === undefined ? next : next - 1 };
  }
}

const MISSING_OUTPUT_TEXT = { unwritten: 'could not be written to disk', lost: 'are missing from the journal' };

/** Yields the history, and then the screen. */
export function* readLines(journal: Journal, query: LinesQuery): LineSource {
  const { from = 0, before = Number.POSITIVE_INFINITY, until = Number.POSITIVE_INFINITY } = query;
  const all = listParts(journal);
  const last = journal.read(journal.segments().at(-1) ?? 0).records.at(-1);
  const end = Math.min(last ? offsetAfter(last) : until, until);
  // A part that has only just begun starts at `end`, where a replay stops. The screen then comes from the part before it.
  const begun = all.filter(({ offset }) => offset < end);
  const withRows = partsWithRows(begun, from - 1, before);
  const inRange = withRows.length > 0 ? withRows : begun.filter(({ firstRow }) => firstRow < before).slice(-1);
  const skips = findSkips(inRange);
  const parts = inRange.filter(({ offset }, index) => index === 0 || !skips.has(offset));
  // Undefined means "from the oldest segment". That segment is read even if its start is damaged and it is in no part.
  const startOffset = (part?: Part) => (part === all[0] ? undefined : part?.offset);

  // To find the last N lines, go back twice as many parts each time, until those parts hold more than N lines.
  let start = 0;
  let skip = 0;
  for (let back = 1; query.lines !== undefined; back *= 2) {
    start = Math.max(parts.length - back, 0);
    const counter = new LineJoiner(Number.POSITIVE_INFINITY);
    yield* replayLines(journal, startOffset(parts[start]), skips, counter, { ...query, until: end, follow: false });
    skip = Math.max(counter.count - query.lines, 0);
    if (skip > 0 || start === 0) break;
  }
  const options = { ...query, until: query.follow ? query.until : end };
  yield* replayLines(journal, startOffset(parts[start]), skips, new LineJoiner(skip, from), options);
}

/** Replays from the segment at the offset `start`, or else from the oldest segment. */
function* replayLines(
  journal: Journal,
  start: number | undefined,
  skips: Map<number, Part>,
  lines: LineJoiner,
  options: LinesQuery,
): LineSource {
  const { from = 0, before = Number.POSITIVE_INFINITY } = options;
  const first = start ?? journal.segments()[0] ?? 0;
  if (start === undefined && first > journal.origin && from < (listParts(journal)[0]?.firstRow ?? 0) + 1)
    lines.addNote(
      `the first ${first - journal.origin} bytes of output were deleted when the history reached history_limit_mb`,
    );

  const rows = new EarlyRows(from, (row, number) => number < before && lines.add(row, number));
  let isLive = false;
  const replayOptions: ReplayOptions = {
    format: options.ansi ? 'ansi' : 'plain',
    until: options.until,
    onRow: (row, number) => rows.addFinalRow(row, number),
    aroundResize(resize) {
      if (isLive) lines.next = rows.trackResize(resize, replay);
      else resize();
    },
    onMissing(bytes, cause) {
      if (replay.nextRow >= from && replay.nextRow < before)
        lines.addNote(`${bytes} bytes of output ${MISSING_OUTPUT_TEXT[cause]}`);
    },
  };
  let replay = new Replay(journal, first, replayOptions);

  function step(): boolean {
    const target = skips.get(replay.offset);
    if (target) {
      // If the skipped parts begin with a new run, the old run's last screen has become history.
      for (const [y, row] of replay.emulator.normalScreen().entries())
        if (replay.nextRow + y < target.firstRow) rows.addFinalRow(row, replay.nextRow + y);
      replay = new Replay(journal, target.offset, replayOptions);
    }
    return replay.step();
  }

  let isLastRound = !options.follow;
  while (true) {
    while (replay.nextRow < before && step()) yield lines.take();
    if (isLastRound || replay.nextRow >= before) break;
    isLive = true;
    if (options.screen !== false && rows.sendRowsAboveCursor(replay)) lines.endLine();
    yield lines.take();
    isLastRound = Boolean(yield null);
  }

  if (options.screen !== false) {
    const { emulator } = replay;
    const screen = [...emulator.normalScreen(), ...(options.alternate ? emulator.alternateScreen() : [])];
    for (const [y, row] of screen.entries()) rows.addFinalRow(row, replay.nextRow + y);
    // Otherwise the alternate screen's rows have no numbers. They come after every other row.
    if (!options.alternate && before === Number.POSITIVE_INFINITY)
      for (const row of emulator.alternateScreen()) lines.add(row);
  }
  lines.endLine();
  yield lines.take();
}
