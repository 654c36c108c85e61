import { expect, test } from 'vitest';
import { lineageOf, timesOutside } from './lineage.ts';

/** After three turns, a rewind to turn 1 was followed by turn 4, and a rewind to turn 2 by turn 5. */
const TURNS = [0, 1, 2, 1, 2].map((parent, index) => ({
  number: index + 1,
  parent,
  startedAt: 100 * (index + 1),
  endedAt: 100 * (index + 1) + 50,
}));

test.each([
  [0, [], [{ from: 11, to: 550 }]],
  [3, [3, 2, 1], [{ from: 351, to: 550 }]],
  [
    4,
    [4, 1],
    [
      { from: 151, to: 350 },
      { from: 451, to: 550 },
    ],
  ],
  [5, [5, 2, 1], [{ from: 251, to: 450 }]],
])('turn %i has only its own ancestors, and the times of all other turns are undone', (last, lineage, undone) => {
  expect([...lineageOf(TURNS, last)]).toEqual(lineage);
  expect(timesOutside(TURNS, last, 10)).toEqual(undone);
});
