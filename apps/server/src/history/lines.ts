import { offsetAfter } from '@roam/journal/records';
import type { Lines, LinesQuery } from '@roam/protocol/history';
import type { Row } from '@roam/terminal/emulator';
import { EarlyRows } from './early-rows.ts';
import type { Journal } from './journal.ts';
import { listParts, type Part, partsWithRows } from './parts.ts';
import { Replay } from './replay.ts';

type LineSource = Generator<Lines | null | undefined, void, boolean | undefined>;

/** Joins wrapped rows into lines, holding one row at most, however long the line. */
class LineJoiner {
  /** Lines that have ended so far, skipped ones too. */
  count = 0;
  /** One past the highest row so far. */
  next: number;
  private held: string | undefined;
  private text = '';
  private readonly skip: number;

  constructor(skip: number, from = 0) {
    this.skip = skip;
    this.next = from;
  }

  add({ text, wrapped }: Row, number = -1): void {
    if (!wrapped) this.endLine();
    if (this.count >= this.skip) this.text += this.held ?? '';
    this.held = text;
    this.next = Math.max(this.next, number + 1);
  }

  note(message: string): void {
    this.add({ text: `[roam: ${message}]`, wrapped: false });
    this.endLine();
  }

  endLine(): void {
    if (this.held === undefined) return;
    if (this.count++ >= this.skip) this.text += `${this.held.replace(/ +$/, '')}\n`;
    this.held = undefined;
  }

  take(): Lines | undefined {
    const { text, next, held } = this;
    this.text = '';
    return this.count < this.skip ? undefined : { text, next: held === undefined ? next : next - 1 };
  }
}

const MISSING = { unwritten: 'could not be written to disk', lost: 'are missing from the journal' };

/** History and then the screen, as lines. */
export function* readLines(journal: Journal, query: LinesQuery): LineSource {
  const { from = 0, until = Number.POSITIVE_INFINITY } = query;
  const all = listParts(journal);
  const parts = partsWithRows(all, from - 1, Number.POSITIVE_INFINITY).filter(({ offset }) => offset < until);
  const last = journal.read(journal.segments().at(-1) ?? 0).records.at(-1);
  const end = Math.min(last ? offsetAfter(last) : until, until);
  // The oldest segment is read even if its start is damaged.
  const offsetOf = (part?: Part) => (part === all[0] ? undefined : part?.offset);

  // Looks back twice as far each time, until the parts from `start` on hold more lines than were asked for.
  let start = 0;
  let skip = 0;
  for (let back = 1; query.lines !== undefined; back *= 2) {
    start = Math.max(parts.length - back, 0);
    const counter = new LineJoiner(Number.POSITIVE_INFINITY);
    yield* play(journal, offsetOf(parts[start]), counter, { from, until: end, screen: query.screen });
    skip = Math.max(counter.count - query.lines, 0);
    if (skip > 0 || start === 0) break;
  }
  const options = { ...query, until: query.follow ? query.until : end };
  yield* play(journal, offsetOf(parts[start]), new LineJoiner(skip, from), options);
}

/** Plays from the segment at `start`, or from the oldest. */
function* play(journal: Journal, start: number | undefined, lines: LineJoiner, options: LinesQuery): LineSource {
  const { from = 0 } = options;
  const first = start ?? journal.segments()[0] ?? 0;
  if (start === undefined && first > journal.origin && from < (listParts(journal)[0]?.firstRow ?? 0) + 1)
    lines.note(`the first ${first - journal.origin} bytes of output were dropped at history_limit_mb`);

  const rows = new EarlyRows(from, (row, number) => lines.add(row, number));
  let isLive = false;
  const replay: Replay = new Replay(journal, first, {
    format: options.ansi ? 'ansi' : 'plain',
    until: options.until,
    onRow: (row, number) => rows.settle(row, number),
    aroundResize(resize) {
      if (isLive) lines.next = rows.across(resize, replay);
      else resize();
    },
    onMissing: (bytes, cause) => replay.nextRow >= from && lines.note(`${bytes} bytes of output ${MISSING[cause]}`),
  });

  for (let isLastRound = !options.follow; ; ) {
    while (replay.step()) yield lines.take();
    if (isLastRound) break;
    isLive = true;
    if (options.screen !== false && rows.giveFinished(replay)) lines.endLine();
    yield lines.take();
    isLastRound = Boolean(yield null);
  }

  if (options.screen !== false) {
    const { emulator } = replay;
    for (const [y, row] of emulator.normalScreen().entries()) rows.settle(row, replay.nextRow + y);
    const alternate = emulator.isAlternate ? emulator.screen() : [];
    for (const row of alternate.slice(0, alternate.findLastIndex(({ text }) => text !== '') + 1)) lines.add(row);
  }
  lines.endLine();
  yield lines.take();
}
