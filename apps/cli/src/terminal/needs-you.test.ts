import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { describeCall, NeedsYouWatcher, ringSequences } from './needs-you.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const working = { id: 'a', name: 'api', state: 'working', unseen: false, muted: false, changedAt: '1' };
const asking = { ...working, state: 'needs-input', unseen: true, changedAt: '2', summary: 'May I?' };

/** Returns what rings after these lists, which follow each other at once. */
function calls(...lists) {
  const rung = [];
  const watcher = new NeedsYouWatcher((sessions) => rung.push(describeCall(sessions)));
  for (const list of lists) watcher.update(list);
  vi.runAllTimers();
  return rung;
}

test('a session rings once for each time that it comes to need the user', () => {
  expect(calls([working], [asking], [{ ...asking, summary: 'Still?' }])).toEqual(['"api" needs input']);
  expect(calls([], [{ ...asking, state: 'failed' }])).toEqual(['"api" failed']);
});

test.each([
  ['was already waiting', [[asking], [asking]]],
  ['is muted', [[working], [{ ...asking, muted: true }]]],
  ['is seen on another device', [[working], [asking], [{ ...asking, unseen: false }]]],
  ['is answered at once', [[working], [asking], [{ ...working, changedAt: '3' }]]],
  ['is removed', [[working], [asking], []]],
])('nothing rings for a session that %s', (_, lists) => {
  expect(calls(...lists)).toEqual([]);
});

test('sessions that call together ring once, and the one with a question is named', () => {
  const done = { ...asking, id: 'b', name: 'docs', state: 'completed' };
  expect(calls([], [done, asking])).toEqual(['"api" needs input, and 1 more needs you']);
});

test("the notification suits the terminal, and a session's text cannot end it", () => {
  const sessions = [{ ...asking, summary: 'a;b\x07\x1b[2J\nmore' }];
  const text = '"api" needs input: a,b␇␛[2J';
  expect(ringSequences(sessions, {})).toBe(`\x07\x1b]9;roam: ${text}\x07`);
  expect(ringSequences(sessions, { TERM: 'foot' })).toBe(`\x07\x1b]777;notify;roam;${text}\x07`);
  expect(ringSequences(sessions, { TERM: 'tmux-256color', TMUX: '1' })).toBe(
    `\x07\x1bPtmux;\x1b\x1b]9;roam: ${text}\x07\x1b\\`,
  );
});
