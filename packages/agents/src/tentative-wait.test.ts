import { expect, test } from 'vitest';
import { TentativeWait } from './tentative-wait.ts';

const dialog = (id: string) => ({ id, kind: 'permission', text: '', options: [] });

const WORKING = { state: 'working' };
const UNDRAWN = { state: 'needs-input', dialog: dialog('a'), isTentative: true, isUndrawn: true };
const HALF_DRAWN = { state: 'needs-input', dialog: dialog('b'), isTentative: true };
const DRAWN = { state: 'needs-input', dialog: dialog('c') };
const NO_REPLY_YET = { state: 'completed', isTentative: true };

/** What remains of the wait at each look, while the agent still counts as working. */
function waits(...looks) {
  const wait = new TentativeWait();
  return looks.map(([time, verdict]) => wait.remainingMs(verdict, WORKING, time));
}

test('a dialog that is drawn stands at once', () => {
  expect(waits([0, UNDRAWN], [100, DRAWN])).toEqual([3000, 0]);
});

test('a half-drawn screen gets its whole time, however long the dialog was kept back', () => {
  expect(waits([0, UNDRAWN], [1000, HALF_DRAWN], [1010, DRAWN])).toEqual([3000, 700, 0]);
});

test('each tentative state gets its whole time', () => {
  expect(waits([0, HALF_DRAWN], [690, NO_REPLY_YET], [1390, NO_REPLY_YET])).toEqual([700, 700, 0]);
});

test('a dialog whose text keeps changing still comes to stand', () => {
  expect(waits([0, HALF_DRAWN], [700, { ...HALF_DRAWN, dialog: dialog('d') }])).toEqual([700, 0]);
});

test('a dialog that is never drawn comes to stand, though the agent keeps repainting its input box', () => {
  expect(waits([0, UNDRAWN], [2900, HALF_DRAWN], [3000, UNDRAWN])).toEqual([3000, 700, 0]);
});

test('a verdict that stands ends the wait', () => {
  expect(waits([0, HALF_DRAWN], [100, WORKING], [800, HALF_DRAWN])).toEqual([700, 0, 700]);
});
