// Exports a journal in asciinema's format: https://docs.asciinema.org/manual/asciicast/v2/

import { type JournalRecord, missingBefore, offsetAfter } from '@roam/journal/records';
import { toText } from '@roam/protocol/frames';
import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';
import { FULL_RESET } from '@roam/terminal/align';
import { withoutEffects } from '@roam/terminal/effects';
import { withoutFolders } from '@roam/terminal/folder';
import type { Journal } from './journal.ts';
import { listParts } from './parts.ts';

/** The codes stand for output, a resize and a marker. */
type CastEvent = [code: 'o' | 'r' | 'm', data: string];

const line = (value: unknown) => `${JSON.stringify(value)}\n`;
const resize = ({ cols, rows }: Size): CastEvent => ['r', `${cols}x${rows}`];

/** Yields the header, and then the lines for one segment at a time. */
export function* asciicast(journal: Journal, { title }: { title: string }): Generator<string> {
  const [oldest] = listParts(journal);
  const { cols: width, rows: height } = oldest ?? DEFAULT_SIZE;
  const start = oldest?.time ?? Date.now();
  yield line({
    version: 2,
    width,
    height,
    timestamp: Math.floor(start / 1000),
    title,
    env: { TERM: 'xterm-256color' },
  });

  let offset = journal.origin;
  let elapsed = 0;
  let needsSnapshot = journal.origin > 0;
  function* toCastEvents(record: JournalRecord): Generator<CastEvent> {
    const missing = missingBefore(record, offset) + (record.type === 'gap' ? record.length : 0);
    if (missing > 0)
      yield ['m', `${missing} bytes of output ${offset === journal.origin ? 'were dropped' : 'are missing'}`];
    needsSnapshot ||= missing > 0;
    offset = offsetAfter(record);

    if (record.type === 'output') yield ['o', toText(withoutFolders(withoutEffects(record.bytes)))];
    if (record.type === 'resize') yield resize(record);
    if (record.type !== 'segment') return;
    const isRespawn = record.fresh && record.run > 1;
    if (isRespawn) yield ['m', `run ${record.run}`];
    if (isRespawn || needsSnapshot)
      yield* [resize(record), ['o', FULL_RESET + toText(withoutFolders(record.snapshot))]];
    needsSnapshot = false;
  }

  for (const segment of journal.segments()) {
    let lines = '';
    for (const record of journal.read(segment).records) {
      // The system clock may have been set back, but the times in a cast must never decrease.
      elapsed = Math.max(elapsed, record.time - start);
      for (const event of toCastEvents(record)) lines += line([elapsed / 1000, ...event]);
    }
    yield lines;
  }
}
