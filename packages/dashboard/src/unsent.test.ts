import { ConnectionError } from '@roam/client/transport';
import { RoamError } from '@roam/protocol/errors';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Unsent } from './unsent.ts';

let stored: Map<string, string>;
let returned: string[];
let requests: { name: string; body: object; idempotency: { key: string; firstTry: number } }[];
let isDown: boolean;
let answer: () => Promise<unknown>;
beforeEach(() => {
  vi.useFakeTimers();
  stored = new Map();
  returned = [];
  requests = [];
  isDown = false;
  answer = async () => ({});
});
afterEach(() => vi.useRealTimers());

const cut = () => Promise.reject(new ConnectionError('The link was cut.', 'Try again.'));
const pass = (milliseconds: number) => vi.advanceTimersByTimeAsync(milliseconds);
const statuses = (unsent: Unsent) => unsent.rows.get().map(({ status }) => status);

/** Simulates opening another window on the same device. */
function open(write = (key, text) => stored.set(key, text)) {
  const unsent = new Unsent({
    env: { API_KEY: 'secret' },
    storage: {
      keys: () => [...stored.keys()],
      read: (key) => stored.get(key),
      write,
      delete: (key) => stored.delete(key),
    },
    putBack: (_, { text }) => returned.push(text),
    async api(name, request) {
      if (isDown) return cut();
      if (name === 'GET /health') return { time: Date.now() };
      requests.push({ name, ...request });
      return answer();
    },
  });
  unsent.resume();
  return unsent;
}

function send(unsent: Unsent, text: string, action = 'messages') {
  const composed = { box: 'a', label: text, draft: { text }, intent: { action, id: 'a', body: { text } } };
  return unsent.send(composed).catch((error) => error);
}

test('messages never expire while the server is down, and keep their order', async () => {
  const unsent = open();
  isDown = true;
  for (const text of ['one', 'two', 'three']) send(unsent, text);
  await pass(20 * 60_000);
  expect([stored.size, statuses(unsent)]).toEqual([3, Array(3).fill('not sent yet')]);
  isDown = false;
  await pass(5000);
  expect(requests.map(({ body }) => body)).toEqual([{ text: 'one' }, { text: 'two' }, { text: 'three' }]);
  expect([stored.size, statuses(unsent), returned]).toEqual([0, Array(3).fill('sent'), []]);
});

test.each([
  ['answer', 15_000],
  ['merge', 600_000],
  ['shell', 600_000],
])('%s is refused if it could not be sent within %i ms', async (action, lifetimeMs) => {
  const unsent = open();
  isDown = true;
  const sending = send(unsent, 'y', action);
  await pass(lifetimeMs - 1);
  expect(statuses(unsent)).toEqual(['not sent yet']);
  expect([...stored.values()].join()).not.toContain('secret');
  await pass(1);
  isDown = false;
  await pass(60_000);
  expect([(await sending).code, statuses(unsent), requests, returned]).toEqual(['expired', ['refused'], [], ['y']]);
});

test('an answer that may have arrived is retried past its lifetime, with the time when it was composed', async () => {
  const unsent = open();
  const composedAt = Date.now();
  isDown = true;
  answer = cut;
  send(unsent, 'y', 'answer');
  await pass(5000);
  isDown = false;
  await pass(60_000);
  unsent.dismiss(requests[0].idempotency.key);
  answer = async () => ({});
  await pass(3000);
  expect(new Set(requests.map(({ idempotency }) => idempotency.firstTry))).toEqual(new Set([composedAt]));
  expect([statuses(unsent), returned]).toEqual([['sent'], []]);
});

test('a request that one window cancels is not sent by another', async () => {
  isDown = true;
  const first = open();
  send(first, 'never mind');
  const second = open();
  await pass(2000);
  second.dismiss([...stored.keys()][0]);
  await pass(0);
  isDown = false;
  await pass(10_000);
  expect([requests, returned, statuses(first), statuses(second)]).toEqual([[], ['never mind'], [], []]);
});

test.each(['name-taken', 'maybe-done'])('review comments are put back after the error %s', async (code) => {
  answer = () => Promise.reject(new RoamError(code, 'The cause.', 'The remedy.'));
  const draft = { text: 'review', comments: [{ path: 'a.txt', line: 1, isOld: false, quote: 'a', text: 'Why?' }] };
  const intent = { action: 'messages', id: 'a', body: { text: 'Why?' } };
  open()
    .send({ box: 'a', label: '1 comment', draft, intent })
    .catch(() => {});
  await pass(2000);
  expect(returned).toEqual(['review']);
});

test.each([
  ['name-taken', 'refused', ['text']],
  ['launch-failed', 'sent', []],
  ['maybe-done', 'unconfirmed', []],
  ['unconfirmed', 'unconfirmed', ['text']],
])('after a reload, the error %s shows as %s', async (code, status, expected) => {
  isDown = true;
  send(open(), 'text');
  vi.clearAllTimers();
  await pass(0);
  vi.clearAllTimers();
  isDown = false;
  answer = () => Promise.reject(new RoamError(code, 'The cause.', 'The remedy.'));
  const reloaded = open();
  await pass(60_000);
  expect([reloaded.rows.get(), returned]).toMatchObject([[{ status, detail: 'The cause.' }], expected]);
});

test('a device whose storage is full or holds invalid JSON still sends', async () => {
  stored.set('rubbish', '{"key":');
  const unsent = open(() => {
    throw new Error('full');
  });
  await send(unsent, 'text');
  expect(requests).toHaveLength(1);
});
