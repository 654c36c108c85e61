// Random typing over a slow link, mixed with random output.

import fc from 'fast-check';
import { output } from './streams.ts';

export const ROUND_TRIP_MS = 300;
const ECHOES = { '\x7f': '\b \b', '\x1b[D': '\b', '\x1b[C': '\x1b[C', '\r': '\r\n' };
export const echoOf = (key: string) => ECHOES[key] ?? key;

const key = fc.constantFrom(...'aabbcc é한', ...Object.keys(ECHOES), '\t', '\x1b');
const step = fc.oneof(
  { weight: 12, arbitrary: fc.record({ key, isEchoed: fc.integer({ min: 0, max: 9 }).map(Boolean) }) },
  { weight: 4, arbitrary: fc.record({ output }) },
  { weight: 5, arbitrary: fc.record({ waitMs: fc.constantFrom(50, 200, 400) }) },
  { weight: 1, arbitrary: fc.record({ notice: fc.constantFrom('', 'roam', '한글') }) },
);
export const steps = fc.array(step, { maxLength: 60, size: 'max' });
export const size = fc.record({ cols: fc.constantFrom(8, 17, 40), rows: fc.constantFrom(2, 4) });
