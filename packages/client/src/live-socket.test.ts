// These tests use fake timers, so they measure the delays that the code chooses, whatever the machine's speed.

import { encodeFrame } from '@roam/protocol/frames';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LiveSocket } from './live-socket.ts';

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

/**
 * Opens a socket on a fake network. A connection goes silent when the network changes, and also if it was opened while
 * the network was down.
 */
function connect(pace, roundTripMs = 50) {
  const network = { roundTripMs, epoch: 0, isDown: false, heardAt: 0, opened: 0 };
  const openSocket = (_path, { onOpen, onMessage }) => {
    let epoch = network.isDown ? -1 : network.epoch;
    const later = (trips, action) =>
      setTimeout(() => epoch === network.epoch && !network.isDown && action(), trips * network.roundTripMs);
    network.opened++;
    later(2, onOpen);
    const answer = () => {
      network.heardAt = Date.now();
      onMessage(encodeFrame({ type: 'pong' }));
    };
    return { send: () => later(1, answer), drop: () => (epoch = -1) };
  };
  const ignore = () => ({});
  const transport = { token: () => 'token', openSocket, pace: () => pace };
  const socket = new LiveSocket(transport, { path: '/', hello: ignore, onFrame: ignore, onConnection: ignore });
  const msUntilHeard = () => {
    const start = Date.now();
    while (network.heardAt <= start) vi.advanceTimersByTime(10);
    return network.heardAt - start;
  };
  msUntilHeard();
  return { network, socket, msUntilHeard };
}

test.each([0, 150, 300, 450, 599])(
  'an eager socket is back within 2 s of a silent network change, %i ms after a heartbeat',
  (ms) => {
    const { network, msUntilHeard } = connect('eager');
    vi.advanceTimersByTime(ms);
    network.epoch++;
    expect(msUntilHeard()).toBeLessThan(2000);
  },
);

test.each([1000, 3000, 5000, 7000])(
  'an eager socket is back within 2 s of the end of a silent outage of %i ms',
  (ms) => {
    const { network, msUntilHeard } = connect('eager');
    Object.assign(network, { isDown: true, epoch: 1 });
    vi.advanceTimersByTime(ms);
    network.isDown = false;
    expect(msUntilHeard()).toBeLessThan(2000);
  },
);

test.each([0, 5000, 20_000, 3_600_000])('any socket is back within 2 s of waking, after %i ms cut off', (ms) => {
  const { network, socket, msUntilHeard } = connect('calm');
  Object.assign(network, { isDown: true, epoch: 1 });
  vi.advanceTimersByTime(ms);
  network.isDown = false;
  socket.wake();
  expect(msUntilHeard()).toBeLessThan(2000);
});

test('an eager socket stops reconnecting once it has adapted to a slow connection', () => {
  const { network, socket } = connect('eager');
  network.roundTripMs = 1500;
  vi.advanceTimersByTime(60_000);
  const { opened } = network;
  vi.advanceTimersByTime(120_000);
  expect([socket.isLive, network.opened]).toEqual([true, opened]);
});
