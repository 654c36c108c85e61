// https://docs.asciinema.org/manual/asciicast/v2/

import { type JournalRecord, missingBefore, offsetAfter } from '@roam/journal/records';
import { toText } from '@roam/protocol/frames';
import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';
import { FULL_RESET } from '@roam/terminal/align';
import { withoutEffects } from '@roam/terminal/effects';
import type { Journal } from './journal.ts';
import { listParts } from './parts.ts';

type CastEvent = [code: 'o' | 'r' | 'm', data: string];

const line = (value: unknown) => `${JSON.stringify(value)}\n`;
const resize = ({ cols, rows }: Size): CastEvent => ['r', `${cols}x${rows}`];

/** Yields a segment's worth of lines at a time. */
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
  let needsScreen = journal.origin > 0;
  function* eventsOf(record: JournalRecord): Generator<CastEvent> {
    const missing = missingBefore(record, offset) + (record.type === 'gap' ? record.length : 0);
    if (missing > 0)
      yield ['m', `${missing} bytes of output ${offset === journal.origin ? 'were dropped' : 'are missing'}`];
    needsScreen ||= missing > 0;
    offset = offsetAfter(record);

    if (record.type === 'output') yield ['o', toText(withoutEffects(record.bytes))];
    if (record.type === 'resize') yield resize(record);
    if (record.type !== 'segment') return;
    const isRespawn = record.fresh && record.run > 1;
    if (isRespawn) yield ['m', `run ${record.run}`];
    if (isRespawn || needsScreen) yield* [resize(record), ['o', FULL_RESET + toText(record.snapshot)]];
    needsScreen = false;
  }

  for (const segment of journal.segments()) {
    let lines = '';
    for (const record of journal.read(segment).records) {
      // The clock may have been set back, and a cast's never is.
      elapsed = Math.max(elapsed, record.time - start);
      for (const event of eventsOf(record)) lines += line([elapsed / 1000, ...event]);
    }
    yield lines;
  }
}
