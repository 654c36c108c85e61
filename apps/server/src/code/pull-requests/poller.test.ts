import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../../platform/clock.ts';
import { Poller } from './poller.ts';

const QUIET = { isDone: false, hasNews: false, hasPendingChecks: false, hasFailed: false };
const HOUR = 3_600_000;

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** A poller at 30 s whose every check has this result. */
function polling(result) {
  const rounds = [];
  const poller = new Poller(
    new Clock(globalThis),
    () => 30_000,
    (sessions) => {
      rounds.push({ second: Date.now() / 1000, count: sessions.length });
      for (const session of sessions) poller.checked(session, { ...QUIET, ...result });
    },
  );
  const pauses = () => rounds.slice(1, 8).map(({ second }, index) => second - rounds[index].second);
  return { poller, rounds, pauses };
}

test.each([
  ['with news', { hasNews: true }, [30, 30, 30, 30, 30, 30, 30]],
  ['while checks run', { hasPendingChecks: true }, [30, 60, 60, 60, 60, 60, 60]],
  ['at rest', {}, [30, 60, 120, 240, 480, 600, 600]],
  ['while GitHub fails', { hasFailed: true }, [60, 120, 240, 480, 960, 960, 960]],
  ['once it is over', { isDone: true }, []],
])('the pauses %s', (_, result, expected) => {
  const { poller, pauses } = polling(result);
  poller.soon({ id: 'a' });
  vi.advanceTimersByTime(2 * HOUR);
  expect(pauses()).toEqual(expected);
});

test('a busy agent does not cut short the pause after a failure', () => {
  const { poller, pauses } = polling({ hasFailed: true });
  const session = { id: 'a' };
  setInterval(() => poller.soon(session), 5000);
  vi.advanceTimersByTime(HOUR / 4);
  expect(pauses()).toEqual([60, 120, 240]);
});

test('sessions that began apart come to share one round', () => {
  const { poller, rounds } = polling({});
  for (let index = 0; index < 20; index++) setTimeout(() => poller.soon({ id: `${index}` }), index * 47_000);
  vi.advanceTimersByTime(2 * HOUR);
  const late = rounds.filter(({ second }) => second > 3600);
  expect(late.length).toBeLessThanOrEqual(12);
  expect(late.reduce((sum, { count }) => sum + count, 0)).toBeGreaterThanOrEqual(6 * 20);
});
