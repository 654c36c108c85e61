import { expect, test } from 'vitest';
import { TentativeWait } from './tentative-wait.ts';

const dialog = (id: string) => ({ id, kind: 'permission', text: '', options: [] });

const WORKING = { state: 'working' };
const UNDRAWN = { state: 'needs-input', dialog: dialog('a'), isTentative: true, isUndrawn: true };
const HALF_DRAWN = { state: 'needs-input', dialog: dialog('b'), isTentative: true };
const DRAWN = { state: 'needs-input', dialog: dialog('c') };
const NO_REPLY_YET = { state: 'completed', isTentative: true };

/** Returns the remaining wait after each detected state, for an agent whose current state is `working`. */
function waits(...detections) {
  const wait = new TentativeWait();
  return detections.map(([time, detected]) => wait.remainingMs(detected, WORKING, time));
}

test('a fully drawn dialog is accepted at once', () => {
  expect(waits([0, UNDRAWN], [100, DRAWN])).toEqual([3000, 0]);
});

test('a half-drawn screen gets the full wait, however long the dialog was delayed', () => {
  expect(waits([0, UNDRAWN], [1000, HALF_DRAWN], [1010, DRAWN])).toEqual([3000, 700, 0]);
});

test('each tentative state gets the full wait', () => {
  expect(waits([0, HALF_DRAWN], [690, NO_REPLY_YET], [1390, NO_REPLY_YET])).toEqual([700, 700, 0]);
});

test('a dialog whose text keeps changing is accepted in the end', () => {
  expect(waits([0, HALF_DRAWN], [700, { ...HALF_DRAWN, dialog: dialog('d') }])).toEqual([700, 0]);
});

test('a dialog that is never drawn is accepted in the end, though the agent keeps repainting its input box', () => {
  expect(waits([0, UNDRAWN], [2900, HALF_DRAWN], [3000, UNDRAWN])).toEqual([3000, 700, 0]);
});

test('a state that is accepted resets the wait', () => {
  expect(waits([0, HALF_DRAWN], [100, WORKING], [800, HALF_DRAWN])).toEqual([700, 0, 700]);
});
