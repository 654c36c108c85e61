// History by row number, for a view that scrolls.

import type { Extent, ExtentQuery, HistoryRow, RowsQuery } from '@roam/protocol/history';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts, type Part, partBefore, partsWithRows, playRows } from './parts.ts';
import { Replay } from './replay.ts';

/** How many rows one may have become since, in a narrower terminal. */
const REFLOW_FACTOR = 8;

export function readRows(journal: Journal, { from, count }: RowsQuery): HistoryRow[] {
  const rows: HistoryRow[] = [];
  const openings = new Map<number, HistoryRow['opens']>();
  const wantsRow = (number: number) => number >= from && number < from + count;
  // A chapter that starts at the first row may have been opened in the part before.
  for (const part of partsWithRows(listParts(journal), from - 1, from + count)) {
    if (part.opensRun) openings.set(part.firstRow, 'run');
    playRows(journal, part, {
      format: 'spans',
      wantsRow,
      onChapter: (number) => openings.has(number) || openings.set(number, 'chapter'),
      onRow({ spans = [], wrapped }, number) {
        if (wantsRow(number)) rows.push({ number, spans, wrapped });
      },
    });
  }
  return rows.map((row) => ({ ...row, opens: row.number > 0 ? openings.get(row.number) : undefined }));
}

export function readExtent(journal: Journal, { until = Number.POSITIVE_INFINITY, since }: ExtentQuery): Extent {
  const parts = listParts(journal);
  const now = screenAt(journal, parts, Math.max(until, journal.origin + 1));
  const end = now.top + now.rows.length;
  const changed = since === undefined || since >= until ? end : firstChange(journal, parts, since);
  return {
    first: parts[0]?.firstRow ?? 0,
    screen: now.top,
    end,
    changed: changed < end ? changed : undefined,
    dropped: droppedBytes(journal, parts),
  };
}

function screenAt(journal: Journal, parts: Part[], until: number) {
  const replay = new Replay(journal, partBefore(parts, until)?.offset ?? 0, { until }).finish();
  return { top: replay.nextRow, rows: replay.emulator.normalScreen() };
}

/**
 * Programs redraw their last rows, so what is new may start above where the screen ended. Spaces and row ends do not
 * count, as a resize moves them.
 */
function firstChange(journal: Journal, parts: Part[], since: number): number {
  const [oldest] = parts;
  if (!oldest || since <= oldest.offset) return oldest?.firstRow ?? 0;
  const ink = (pieces: { text: string }[]) => pieces.map(({ text }) => text.replaceAll(' ', '')).join('');
  const then = screenAt(journal, parts, since);
  const seen = ink(then.rows);
  const count = REFLOW_FACTOR * (then.rows.length + 1);
  let matched = 0;
  for (const { number, spans } of readRows(journal, { from: then.top, count })) {
    if (!seen.startsWith(ink(spans), matched)) return number;
    matched += ink(spans).length;
  }
  return then.top + count;
}
