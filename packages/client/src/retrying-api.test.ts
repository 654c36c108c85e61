import { RoamError } from '@roam/protocol/errors';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { retryingApi } from './retrying-api.ts';
import { ConnectionError, NotDeliveredError } from './transport.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const cut = () => Promise.reject(new ConnectionError('The link was cut.', 'Try again.'));
const refused = () => Promise.reject(new NotDeliveredError('Nothing listens.', 'Start it.'));
const silence = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', () => cut().catch(reject)));
const health = async () => ({ time: Date.now() });

/**
 * Stops a session. `probes` and `tries` list the outcomes of successive requests, and their last entries repeat for
 * ever.
 */
async function stopThrough(probes, tries, request = {}) {
  const sent = [];
  const next = (outcomes) => (outcomes.length > 1 ? outcomes.shift() : outcomes[0]);
  const api = retryingApi((name, waiting) => {
    if (name === 'GET /health') return next(probes)(waiting);
    sent.push(waiting.idempotency);
    return next(tries)(waiting);
  });
  const outcome = api('POST /sessions/:id/stop', { params: { id: 'a' }, ...request }).catch((error) => error);
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(vi.getTimerCount()).toBe(0);
  return { outcome: await outcome, sent };
}

test('every retry has the same key and time as the first try', async () => {
  const { outcome, sent } = await stopThrough([silence, cut, health], [cut, silence, async () => 'stopped']);
  expect(outcome).toBe('stopped');
  expect(sent).toEqual([sent[0], sent[0], sent[0]]);
});

test('nothing is sent to a server that does not answer, and the error says so', async () => {
  const { outcome, sent } = await stopThrough([silence], [async () => 'stopped']);
  expect(sent).toEqual([]);
  expect(outcome.message).toContain('Nothing was sent');
});

test('a request that may have arrived is never reported as failed', async () => {
  for (const later of [cut, refused, silence]) {
    const { outcome } = await stopThrough([health, later], [silence]);
    expect(outcome).toMatchObject({ code: 'maybe-done', message: expect.stringContaining('may still') });
  }
  const revoked = () => Promise.reject(new RoamError('unauthorized', 'The link has ended.', 'Ask for another.'));
  expect((await stopThrough([health], [cut, revoked])).outcome.code).toBe('maybe-done');
  expect((await stopThrough([health, refused], [refused])).outcome.message).toContain('Nothing was sent');
});

test("the server's own refusal is final, whatever its code", async () => {
  const error = new RoamError('unreachable', 'The holder does not answer.', 'Stop it.');
  expect(await stopThrough([health], [() => Promise.reject(error)])).toMatchObject({ outcome: error, sent: [{}] });
});

test('a slow step is waited for as long as the server answers probes', async () => {
  const tries = [...Array(20).fill(silence), async () => 'stopped'];
  expect((await stopThrough([health], tries, { mayTakeLong: true })).outcome).toBe('stopped');
});
