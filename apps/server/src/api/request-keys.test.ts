import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../platform/clock.ts';
import { openSqlite } from '../platform/database/database.ts';
import { MIGRATIONS } from '../platform/database/migrations.ts';
import { RequestKeys } from './request-keys.ts';

const DAY_MS = 24 * 3_600_000;

let database: ReturnType<typeof openSqlite>;
let keys: RequestKeys;
let clock: Clock;
let effects: number;
const restart = () => {
  vi.advanceTimersByTime(1000);
  clock = new Clock(globalThis);
  keys = new RequestKeys({ database, clock, onError() {} });
};
beforeEach(() => {
  vi.useFakeTimers();
  database = openSqlite(':memory:');
  for (const migration of MIGRATIONS) database.exec(migration);
  effects = 0;
  restart();
});
afterEach(() => vi.useRealTimers());

function send({ firstTry = Date.now(), storesKey = true, scope = 'owner POST /agents', takesMs = 0, key = 'k' }) {
  const headers = { 'idempotency-key': key.repeat(16), 'roam-first-try': `${firstTry}` };
  return keys.once({ headers, scope, storesKey }, async ({ earlier, store }) => {
    if (earlier) return earlier;
    if (takesMs) await new Promise((resolve) => setTimeout(resolve, takesMs));
    if (storesKey) store(`effect ${effects + 1}`);
    return `effect ${++effects}`;
  });
}

test('a repeat joins a request that is still under way, however long that takes', async () => {
  const firstTry = Date.now();
  const first = send({ firstTry, takesMs: DAY_MS });
  vi.advanceTimersByTime(DAY_MS - 1);
  const second = send({ firstTry });
  vi.advanceTimersByTime(1);
  expect(await Promise.all([first, second])).toEqual(['effect 1', 'effect 1']);
});

test('a stored key outlasts a restart for 30 days, and a later repeat is not taken for a new request', async () => {
  const firstTry = Date.now();
  await send({ firstTry });
  vi.advanceTimersByTime(29 * DAY_MS);
  restart();
  expect(await send({ firstTry })).toBe('effect 1');
  vi.advanceTimersByTime(2 * DAY_MS);
  expect(await send({ key: 'n' })).toBe('effect 2');
  await expect(send({ firstTry })).rejects.toMatchObject({ code: 'maybe-done' });
});

test('a failure is a refusal only if the effect was not stored', async () => {
  const fail = (key: string, storesFirst: boolean) =>
    keys.once({ headers: { 'idempotency-key': key.repeat(16) }, scope: '', storesKey: true }, async ({ store }) => {
      if (storesFirst) store('effect');
      throw new Error('broken');
    });
  await expect(fail('a', false)).rejects.toEqual(new Error('broken'));
  await expect(fail('b', true)).rejects.toMatchObject({ code: 'maybe-done' });
  restart();
  await expect(fail('b', false)).rejects.toMatchObject({ code: 'maybe-done' });
});

test("one sender's key means nothing to another", async () => {
  await send({});
  expect(await send({ scope: 'guest POST /agents' })).toBe('effect 2');
});

test.each([
  ['a restart', restart],
  ['five minutes', () => vi.advanceTimersByTime(5 * 60_000 + 1)],
])('a request whose key is only in memory is not done again after %s', async (_, forget) => {
  const request = { firstTry: Date.now(), storesKey: false };
  await send(request);
  expect(await send(request)).toBe('effect 1');
  forget();
  await expect(send(request)).rejects.toMatchObject({ code: 'maybe-done' });
  expect(await send({ storesKey: false, key: 'n' })).toBe('effect 2');
});

test('a system clock that steps back refuses nothing, and a request still ages', async () => {
  const before = clock.steadyNow();
  vi.setSystemTime(Date.now() - 3_600_000);
  vi.advanceTimersByTime(1000);
  expect(clock.steadyNow()).toBe(before + 1000);
  expect(await send({ firstTry: clock.steadyNow(), storesKey: false })).toBe('effect 1');
});
