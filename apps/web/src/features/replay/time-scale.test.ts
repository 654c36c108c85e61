import { expect, test } from 'vitest';
import { TimeScale } from './time-scale.ts';

const DAY = 86_400_000;
const activity = [
  { start: 0, end: 2000 },
  { start: DAY, end: DAY + 1000 },
];

test('a long pause takes as much room as one second when idle time is skipped', () => {
  const skipping = new TimeScale(activity, true);
  expect([-5, 0, 2000, DAY, DAY + 1000, 2 * DAY].map((time) => skipping.positionAt(time))).toEqual([
    0, 0, 0.5, 0.75, 1, 1,
  ]);
  expect([0, 0.25, 0.875, 1].map((place) => skipping.timeAt(place))).toEqual([0, 1000, DAY + 500, DAY + 1000]);
});

test('a long pause keeps its full length when idle time is not skipped', () => {
  expect(new TimeScale(activity, false).positionAt(DAY / 2)).toBeCloseTo(0.5);
});

test('in a recording of no length, every position maps to its only time', () => {
  expect(new TimeScale([{ start: 7, end: 7 }], true).timeAt(0.5)).toBe(7);
});
