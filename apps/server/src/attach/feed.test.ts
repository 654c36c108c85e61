import { expect, test } from 'vitest';
import { Feed } from './feed.ts';

const TICK_MS = 10;

/**
 * Simulates a feed that sends to a client over a link with this speed and latency. `run` advances the simulated time.
 */
function simulate({ linkRate, roundTripMs }) {
  const client = { time: 0, offset: 0, received: 0, fetches: [], shownAt: 0 };
  const acks = [];
  let linkFreeAt = 0;
  const feed = new Feed(
    {
      send(_header, { length }) {
        linkFreeAt = Math.max(linkFreeAt, client.time) + (1000 * length) / linkRate;
        client.shownAt = linkFreeAt + roundTripMs / 2;
        client.received += length;
        acks.push({ time: linkFreeAt + roundTripMs, length });
      },
      fetch: (need) => client.fetches.push(need),
    },
    () => client.time,
  );
  const run = (ms, outputRate) => {
    const output = Buffer.alloc((outputRate * TICK_MS) / 1000, 'some text\n');
    for (const end = client.time + ms; client.time < end; client.time += TICK_MS) {
      while (acks[0]?.time <= client.time) feed.onDrawn(acks.shift().length);
      client.offset += output.length;
      if (output.length > 0) feed.output(client.offset, output);
    }
  };
  return { feed, client, run };
}

test.each([1, 50, 150, 300])('a healthy client %i ms away gets every byte of 1 MB/s', (roundTripMs) => {
  const { client, run } = simulate({ linkRate: 2e6, roundTripMs });
  run(30_000, 1e6);
  run(2000, 0);
  expect(client.fetches).toEqual([]);
  expect(client.received).toBe(30e6);
});

test('a frozen client is sent one window, and gets one snapshot when it wakes', () => {
  const { feed, client, run } = simulate({ linkRate: 1e-9, roundTripMs: 0 });
  run(60_000, 5e6);
  expect(client.received).toBeLessThan(64 * 1024);
  expect(client.fetches).toEqual([]);
  feed.onDrawn(client.received);
  expect(client.fetches).toEqual([{ reason: 'skipped', isFlooding: true }]);
});

test('on a slow link, Ctrl+C waits behind less than a second of old output', () => {
  const { feed, client, run } = simulate({ linkRate: 100_000, roundTripMs: 50 });
  run(5000, 120_000);
  expect(client.fetches).toEqual([]);
  feed.skipOldOutput();
  expect(client.shownAt - client.time).toBeLessThan(1000);
  const { received } = client;
  run(1000, 0);
  expect(client).toMatchObject({ received, fetches: [{ reason: 'skipped' }] });
});

test.each([
  [true, { reason: 'skipped', isFlooding: true }],
  [false, undefined],
])('a very fast flood is skipped for a client that keeps up only if it asked for that: %s', (skipsBursts, expected) => {
  const fetches = [];
  const send = (_, { length }) => feed.onDrawn(length);
  const feed = new Feed({ send, fetch: (need) => fetches.push(need), skipsBursts }, () => 0);
  const piece = Buffer.alloc(10_000, 'some text\n');
  for (let count = 1; count <= 400; count++) feed.output(count * piece.length, piece);
  expect(fetches[0]).toEqual(expected);
  if (!skipsBursts) return;

  // The closing snapshot may bring history only if the client cannot have those rows already.
  const snapshot = (offset, screen = '') =>
    feed.supplyFloodSnapshot({ type: 'snapshot', offset }, Buffer.from(screen), false);
  snapshot(4_000_000);
  snapshot(9_000_000, '\x1b[?1049h');
  snapshot(9_000_000);
  expect(fetches.slice(1).map(({ isAfterLongSkip }) => isAfterLongSkip)).toEqual([undefined, undefined, true]);
});
