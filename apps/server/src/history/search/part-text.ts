// Replays a part of a journal, and turns its rows into one text that can be searched.

import type { Emulator, Row } from '@roam/terminal/emulator';
import type { Journal } from '../journal.ts';
import { type Part, playRows } from '../parts.ts';
import { breakBetween } from './hard-wraps.ts';
import { type RowTime, RowTimes } from './row-times.ts';

/** How exact the time of a row is. */
const BATCH_MS = 1000;

export interface PartText {
  /** The part's rows, with a line break before each row that the terminal did not wrap. See `hard-wraps.ts`. */
  text: string;
  /** The text beyond this length is from rows of the next part. It is there so that a match can end in them. */
  ownLength: number;
  rowCount: number;
  /** The first row continues a line of the previous part. */
  continues: boolean;
  /** Where in the text each row starts that the terminal wrapped. */
  wraps: number[];
  /** The rows from index `timeStarts[n]` on have the time `times[n]`. */
  timeStarts: number[];
  times: RowTime[];
  /** In a journal's last part, the rows from this index on are those of the alternate screen. */
  alternateFrom: number;
}

export interface ReplayedPart {
  content: PartText;
  /** The times of the rows on the part's last screen. The next part's negative times refer to these. */
  lastScreen: RowTime[];
  outputBytes: number;
}

export function replayPart(journal: Journal, part: Part): ReplayedPart {
  const content = { ownLength: 0, rowCount: 0, continues: false, wraps: [], timeStarts: [], times: [] } as Omit<
    PartText,
    'text' | 'alternateFrom'
  >;
  const pieces: string[] = [];
  const rowTimes = new RowTimes();
  let { cols } = part;
  const breakBefore = ({ text, wrapped }: Row) =>
    wrapped || pieces.length === 0 ? '' : breakBetween(pieces.at(-1) ?? '', text, cols);

  function addRow(row: Row, time: RowTime): void {
    if (content.rowCount === 0) content.continues = row.wrapped;
    else if (row.wrapped) content.wraps.push(content.ownLength);
    if (time !== content.times.at(-1)) {
      content.timeStarts.push(content.rowCount);
      content.times.push(time);
    }
    const lineBreak = breakBefore(row);
    pieces.push(lineBreak, row.text);
    content.ownLength += lineBreak.length + row.text.length;
    content.rowCount++;
  }

  const replay = playRows(journal, part, {
    batchMs: BATCH_MS,
    onRow: (row, number) => addRow(row, rowTimes.timeOf(row, number)),
    onBatch: ({ emulator, nextRow }) => rowTimes.look(emulator, nextRow),
    aroundResize: (resize, resized) =>
      rowTimes.duringResize(() => {
        resize();
        rowTimes.look(resized.emulator, resized.nextRow);
      }),
    onRecord(record, emulator: Emulator) {
      rowTimes.now = record.time;
      if (record.type === 'resize') cols = record.cols;
      if (record.type === 'segment' && record.offset === part.offset) rowTimes.begin(emulator, record.firstRow);
    },
  });

  const { emulator, nextRow } = replay;
  rowTimes.look(emulator, nextRow);
  const alternateFrom = content.rowCount;
  if (!part.next)
    for (const [y, row] of rowTimes.alternate.entries()) addRow({ ...row, wrapped: y > 0 && row.wrapped }, row.time);

  const isHandedOver = nextRow === part.next?.firstRow;
  for (const row of isHandedOver && content.rowCount > 0 ? rowTimes.normal : []) {
    const lineBreak = breakBefore(row);
    if (lineBreak === '\n') break;
    pieces.push(lineBreak, row.text);
  }
  return {
    content: { ...content, text: pieces.join(''), alternateFrom },
    lastScreen: isHandedOver ? [...rowTimes.normal, ...rowTimes.alternate].map(({ time }) => time) : [],
    outputBytes: replay.offset - part.offset,
  };
}
