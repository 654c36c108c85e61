import { expect, test } from 'vitest';
import { simulateSeeds } from './simulation.ts';

test('nothing is lost, doubled or left waiting for ever, with the even seeds', { timeout: 0 }, async () => {
  const failures = await simulateSeeds('even');
  expect(failures.length, failures[0]).toBe(0);
});
