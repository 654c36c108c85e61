import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../../platform/clock.ts';
import { Poller } from './poller.ts';

const QUIET = { isDone: false, hasChanged: false, hasPendingChecks: false, hasFailed: false };
const HOUR = 3_600_000;

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** Creates a poller with an interval of 30 s, whose every poll has this result. */
function createPoller(result) {
  const polls = [];
  const poller = new Poller(
    new Clock(globalThis),
    () => 30_000,
    (sessions) => {
      polls.push({ second: Date.now() / 1000, count: sessions.length });
      for (const session of sessions) poller.recordResult(session, { ...QUIET, ...result });
    },
  );
  const pauses = () => polls.slice(1, 8).map(({ second }, index) => second - polls[index].second);
  return { poller, rounds: polls, pauses };
}

test.each([
  ['stay short while the pull request changes', { hasChanged: true }, [30, 30, 30, 30, 30, 30, 30]],
  ['double once while checks run', { hasPendingChecks: true }, [30, 60, 60, 60, 60, 60, 60]],
  ['grow while nothing changes', {}, [30, 60, 120, 240, 480, 600, 600]],
  ['grow faster while GitHub fails', { hasFailed: true }, [60, 120, 240, 480, 960, 960, 960]],
  ['end once the pull request is closed', { isDone: true }, []],
])('the pauses %s', (_, result, expected) => {
  const { poller, pauses } = createPoller(result);
  poller.pollSoon({ id: 'a' });
  vi.advanceTimersByTime(2 * HOUR);
  expect(pauses()).toEqual(expected);
});

test('a busy agent does not cut short the pause after a failure', () => {
  const { poller, pauses } = createPoller({ hasFailed: true });
  const session = { id: 'a' };
  setInterval(() => poller.pollSoon(session), 5000);
  vi.advanceTimersByTime(HOUR / 4);
  expect(pauses()).toEqual([60, 120, 240]);
});

test('sessions that started at different times end up sharing one request', () => {
  const { poller, rounds: polls } = createPoller({});
  for (let index = 0; index < 20; index++) setTimeout(() => poller.pollSoon({ id: `${index}` }), index * 47_000);
  vi.advanceTimersByTime(2 * HOUR);
  const late = polls.filter(({ second }) => second > 3600);
  expect(late.length).toBeLessThanOrEqual(12);
  expect(late.reduce((sum, { count }) => sum + count, 0)).toBeGreaterThanOrEqual(6 * 20);
});
