import { listSegments } from '@roam/journal/files';
import { readSegment } from '@roam/journal/reader';
import { offsetAfter } from '@roam/journal/records';
import type { Row } from '@roam/terminal/emulator';
import { Replay } from './replay.ts';

export interface LinesQuery {
  /** Only the last so many. */
  lines?: number;
  ansi?: boolean;
  follow?: boolean;
}

/** Yields text, or null when it has caught up with a live journal; it is then told whether the program has ended. */
export type LineSource = Generator<string | null, void, boolean | undefined>;

/** Joins wrapped rows into lines, holding one row at most, however long the line. */
class LineJoiner {
  /** Lines that have ended so far, skipped ones too. */
  count = 0;
  private held: string | undefined;
  private text = '';
  private readonly skip: number;

  constructor(skip: number) {
    this.skip = skip;
  }

  add({ text, wrapped }: Row): void {
    if (!wrapped) this.endLine();
    if (this.count >= this.skip) this.text += this.held ?? '';
    this.held = text;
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

  take(): string {
    const { text } = this;
    this.text = '';
    return text;
  }
}

const MISSING = { unwritten: 'could not be written to disk', lost: 'are missing from the journal' };

/** History and then the screen, as lines. */
export function* readLines(folder: string, query: LinesQuery): LineSource {
  const segments = listSegments(folder);
  const last = readSegment(folder, segments.at(-1) ?? 0).records.at(-1);
  const end = last ? offsetAfter(last) : undefined;

  // Looks back twice as far each time, until the segments from `start` on hold more lines than were asked for.
  let start = 0;
  let skip = 0;
  for (let back = 1; query.lines !== undefined; back *= 2) {
    start = Math.max(segments.length - back, 0);
    const counter = new LineJoiner(Number.POSITIVE_INFINITY);
    yield* play(folder, segments, start, counter, { until: end });
    skip = Math.max(counter.count - query.lines, 0);
    if (skip > 0 || start === 0) break;
  }
  yield* play(folder, segments, start, new LineJoiner(skip), { ...query, until: query.follow ? undefined : end });
}

function* play(
  folder: string,
  segments: number[],
  start: number,
  lines: LineJoiner,
  options: LinesQuery & { until?: number },
): LineSource {
  const first = segments[start] ?? 0;
  if (start === 0 && first > 0) lines.note(`the first ${first} bytes of output were dropped at history_limit_mb`);

  // When following, rows are given while still on the screen, and again on leaving it only if they have changed.
  const given = new Map<number, string>();
  const give = (row: Row, number: number) => {
    if (given.get(number) !== row.text) lines.add(row);
    given.delete(number);
  };
  const replay = new Replay(folder, first, {
    ansi: options.ansi,
    until: options.until,
    onRow: give,
    onMissing: (bytes, cause) => lines.note(`${bytes} bytes of output ${MISSING[cause]}`),
  });

  for (let isLastRound = !options.follow; ; ) {
    while (replay.step()) yield lines.take();
    if (isLastRound) break;
    const rows = finishedRows(replay);
    for (const [y, row] of rows.entries()) {
      const before = given.get(replay.nextRow + y);
      if (before || before === row.text) continue;
      lines.add(row);
      given.set(replay.nextRow + y, row.text);
    }
    if (rows.length > 0) lines.endLine();
    yield lines.take();
    isLastRound = Boolean(yield null);
  }

  const { emulator } = replay;
  for (const [y, row] of emulator.normalScreen().entries()) give(row, replay.nextRow + y);
  const alternate = emulator.isAlternate ? emulator.screen() : [];
  for (const row of alternate.slice(0, alternate.findLastIndex(({ text }) => text !== '') + 1)) lines.add(row);
  lines.endLine();
  yield lines.take();
}

/** The rows above the line that the cursor is in. */
function finishedRows({ emulator }: Replay): Row[] {
  if (emulator.isAlternate) return [];
  const rows = emulator.screen();
  let end = emulator.cursor.y;
  while (end > 0 && rows[end]?.wrapped) end--;
  return rows.slice(0, end);
}
