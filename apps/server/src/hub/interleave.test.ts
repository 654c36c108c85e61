import { expect, test } from 'vitest';
import { Clock, SYSTEM_TIME } from '../platform/clock.ts';
import { interleave } from './interleave.ts';

async function* source(...values) {
  for (const value of values) yield await value;
}

test('each source stays together, and one that stalls lets the others go first', async () => {
  let release: (value: string) => void;
  const late = new Promise((resolve) => (release = resolve));
  const seen = [];
  for await (const value of interleave(
    [source('a1', late, 'a3'), source('b1', 'b2'), source(), source('c1')],
    new Clock(SYSTEM_TIME),
  )) {
    seen.push(value);
    if (value === 'c1') release('a2');
  }
  expect(seen).toEqual(['a1', 'b1', 'b2', 'c1', 'a2', 'a3']);
});
