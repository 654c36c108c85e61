import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Player } from './player.ts';

const HOUR = 3_600_000;
const size = { cols: 80, rows: 24 };
const PARTS = {
  0: {
    next: 9,
    frames: [
      { time: 0, text: '', size },
      { time: 500, text: 'a' },
      { time: 900, text: 'b' },
    ],
  },
  9: {
    frames: [
      { time: HOUR, text: 'ab', size },
      { time: HOUR + 500, text: 'c' },
    ],
  },
};
const timeline = {
  parts: [
    { offset: 0, time: 0 },
    { offset: 9, time: HOUR },
  ],
  activity: [
    { start: 0, end: 900 },
    { start: HOUR, end: HOUR + 500 },
  ],
};

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback, 10));
});
afterEach(() => vi.clearAllTimers());

async function after(milliseconds, ...changes) {
  let screen = '';
  const draw = async (text, size) => {
    screen = size ? text : screen + text;
  };
  const player = new Player(timeline, async (offset) => PARTS[offset], { draw });
  for (const change of changes) {
    player.change(change);
    await vi.advanceTimersByTimeAsync(milliseconds);
  }
  player.close();
  return { screen, isPlaying: player.playback.get().isPlaying };
}

test('a recording plays at the chosen speed', async () => {
  expect((await after(600, { isPlaying: true })).screen).toBe('a');
  expect((await after(600, { isPlaying: true, speed: 0.5 })).screen).toBe('');
  expect((await after(600, { isPlaying: true, speed: 2 })).screen).toBe('ab');
});

test('an hour of silence is skipped, unless skipping is turned off', async () => {
  expect(await after(3000, { isPlaying: true })).toEqual({ screen: 'abc', isPlaying: false });
  expect(await after(3000, { isPlaying: true, skipsIdle: false })).toEqual({ screen: 'ab', isPlaying: true });
});

test('seeking back works within a part and between parts', async () => {
  expect((await after(50, { time: 900 }, { time: 600 })).screen).toBe('a');
  expect((await after(50, { time: HOUR + 500 }, { time: 600 })).screen).toBe('a');
});

test('playing from the end starts over', async () => {
  expect((await after(600, { time: HOUR + 500 }, { isPlaying: true })).screen).toBe('a');
});
