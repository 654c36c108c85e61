import { expect, test } from 'vitest';
import { ANSWER_NOTE, MOVE_NOTE } from '../signals/input-notes.ts';
import { StateFilter } from './state-filter.ts';

const ASKING = { state: 'needs-input', dialog: { id: '1-a', kind: 'question', text: '', options: [] } };
const WORKING = { state: 'working' };

/** Returns a function that says whether `working` replaces a dialog that was on the screen at the size 100x30. */
function withOpenDialog() {
  const filter = new StateFilter();
  filter.apply(ASKING, undefined, { now: 0, monotonic: 0, size: '100x30' });
  return (now, size, note?) =>
    filter.apply(WORKING, ASKING, { now, monotonic: now, size, lastInput: note && { time: now, note } }).isStable;
}

test('a dialog that disappears closes at once', () => {
  expect(withOpenDialog()(1000, '100x30')).toBe(true);
});

test('after a resize, a dialog closes only if it stays away', () => {
  const closes = withOpenDialog();
  expect([closes(1000, '50x16'), closes(1100, '50x16', MOVE_NOTE), closes(1700, '50x16')]).toEqual([
    false,
    false,
    true,
  ]);
});

test('after a resize, a dialog that has been answered closes at once', () => {
  expect(withOpenDialog()(1000, '50x16', ANSWER_NOTE)).toBe(true);
});
