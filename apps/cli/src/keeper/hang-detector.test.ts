import { expect, test } from 'vitest';
import { CHECK_INTERVAL_MS, type Check, HangDetector } from './hang-detector.ts';

const ANSWER: Check = { hasAnswered: true };
const silent = (state: 'busy' | 'sleeping' | 'stopped', isStarting = false): Check => ({
  hasAnswered: false,
  state,
  isStarting,
});
const during = (seconds: number, check: Check) => Array<Check>((seconds * 1000) / CHECK_INTERVAL_MS).fill(check);

function secondsUntilHung(...checks: Check[]): number | undefined {
  const detector = new HangDetector();
  const index = checks.findIndex((check) => detector.isHungAfter(check));
  return index < 0 ? undefined : ((index + 1) * CHECK_INTERVAL_MS) / 1000;
}

test('a silent server counts as hung after 30 s if it is idle, and after 90 s if it is busy', () => {
  expect(secondsUntilHung(...during(600, silent('stopped')))).toBe(30);
  expect(secondsUntilHung(...during(600, silent('sleeping')))).toBe(30);
  expect(secondsUntilHung(...during(600, silent('busy')))).toBe(90);
});

test('a busy server has not hung while it answers now and then', () => {
  const work = [...during(25, silent('sleeping')), silent('busy'), ...during(25, silent('sleeping')), ANSWER];
  expect(secondsUntilHung(...work, ...work, ...during(85, silent('busy')), ANSWER)).toBeUndefined();
});

test('a start may take any time, unless the server is suspended', () => {
  expect(
    secondsUntilHung(...during(3600, silent('busy', true)), ...during(600, silent('sleeping', true))),
  ).toBeUndefined();
  expect(secondsUntilHung(...during(600, silent('stopped', true)))).toBe(30);
});
