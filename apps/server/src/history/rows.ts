// Reads history by row number, for a view that scrolls.

import type { Extent, ExtentQuery, HistoryRow, RowsQuery } from '@roam/protocol/history';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts, type Part, partBefore, partsWithRows, playRows } from './parts.ts';
import { Replay } from './replay.ts';
import { isRowless } from './rowless-parts.ts';

/** How many rows a single row may have wrapped into, if the terminal has become narrower. */
const REFLOW_FACTOR = 8;

export function readRows(journal: Journal, { from, count, alternate }: RowsQuery): HistoryRow[] {
  const rows: HistoryRow[] = [];
  const openings = new Map<number, HistoryRow['opens']>();
  const wantsRow = (number: number) => number >= from && number < from + count;
  // Starts one row early, because a chapter that begins at `from` may have been opened at the end of the previous part.
  for (const part of partsWithRows(listParts(journal), from - 1, from + count)) {
    if (part.startsRun) openings.set(part.firstRow, 'run');
    if (isRowless(part)) continue;
    const { emulator, nextRow } = playRows(journal, part, {
      format: 'spans',
      wantsRow,
      onChapter(number) {
        if (!openings.has(number)) openings.set(number, 'chapter');
      },
      onRow({ spans = [], wrapped }, number) {
        if (wantsRow(number)) rows.push({ number, spans, wrapped });
      },
    });
    if (part.next || !alternate) continue;
    const top = nextRow + emulator.normalScreen().length;
    for (const [y, { spans = [], wrapped }] of emulator.alternateScreen().entries())
      if (wantsRow(top + y)) rows.push({ number: top + y, spans, wrapped: y > 0 && wrapped });
  }
  return rows.map((row) => ({ ...row, opens: row.number > 0 ? openings.get(row.number) : undefined }));
}

/** Returns the range of row numbers that exist at the offset `until`, and the first row that changed after `since`. */
export function readExtent(journal: Journal, query: ExtentQuery): Extent {
  const { until = Number.POSITIVE_INFINITY, since } = query;
  const parts = listParts(journal);
  const now = screenAt(journal, parts, Math.max(until, journal.origin + 1));
  const end = now.top + now.rows.length;
  const alternateRows = query.alternate ? now.emulator.alternateScreen().length : 0;
  const changed = since === undefined || since >= until ? end : findFirstChangedRow(journal, parts, since);
  return {
    first: parts[0]?.firstRow ?? 0,
    screen: now.top,
    alternate: alternateRows > 0 ? end : undefined,
    end: end + alternateRows,
    changed: changed < end ? changed : undefined,
    dropped: droppedBytes(journal, parts),
  };
}

function screenAt(journal: Journal, parts: Part[], until: number) {
  const replay = new Replay(journal, partBefore(parts, until)?.offset ?? 0, { until }).finish();
  return { top: replay.nextRow, rows: replay.emulator.normalScreen(), emulator: replay.emulator };
}

/**
 * Returns the first row whose text differs from the screen at the offset `since`. That row may be inside the old screen,
 * because programs redraw their last rows. Spaces and row breaks are ignored, because a resize moves them.
 */
function findFirstChangedRow(journal: Journal, parts: Part[], since: number): number {
  const [oldest] = parts;
  if (!oldest || since <= oldest.offset) return oldest?.firstRow ?? 0;
  const withoutSpaces = (pieces: { text: string }[]) => pieces.map(({ text }) => text.replaceAll(' ', '')).join('');
  const oldScreen = screenAt(journal, parts, since);
  const oldText = withoutSpaces(oldScreen.rows);
  const count = REFLOW_FACTOR * (oldScreen.rows.length + 1);
  let matched = 0;
  for (const { number, spans } of readRows(journal, { from: oldScreen.top, count })) {
    if (!oldText.startsWith(withoutSpaces(spans), matched)) return number;
    matched += withoutSpaces(spans).length;
  }
  return oldScreen.top + count;
}
