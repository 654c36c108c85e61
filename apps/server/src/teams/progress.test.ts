import { expect, test } from 'vitest';
import { ProgressDetector } from './progress.ts';

test.each([
  ['a spinner and its clock', '✻ Thinking… (59s · esc to interrupt)', '✢ Thinking… (1m 02s · esc to interrupt)', false],
  ['a clock with colons', '⠋ Working 00:59', '⠙ Working 1:00:02', false],
  ['tokens that arrive', 'Thinking (5s · 120 tokens)', 'Thinking (6s · 180 tokens)', true],
  ['a count of tests', '41 passed', '42 passed', true],
])('%s', (_, before, after, advances) => {
  const progress = new ProgressDetector();
  progress.hasAdvanced([before], 1);
  expect(progress.hasAdvanced([after], 1)).toBe(advances);
  expect(progress.hasAdvanced([before], 1), 'a line that comes back').toBe(false);
  expect(progress.hasAdvanced([before], 2), 'a hook').toBe(true);
});
