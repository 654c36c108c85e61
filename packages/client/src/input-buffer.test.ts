import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { InputBuffer } from './input-buffer.ts';

let listener: ConstructorParameters<typeof InputBuffer>[0];
let buffer: InputBuffer;
const type = () => buffer.add('key', new Uint8Array(1), 1);
beforeEach(() => {
  vi.useFakeTimers();
  listener = { onOverdue: vi.fn(), onExpired: vi.fn() };
  buffer = new InputBuffer(listener);
});
afterEach(() => vi.useRealTimers());

test('input is kept until it is acknowledged', () => {
  const [first, second] = [type(), type()];
  buffer.acknowledge(first.seq);
  expect(buffer.unexpired()).toEqual([second]);
  buffer.acknowledge(second.seq);
  vi.runAllTimers();
  expect(listener.onExpired).not.toHaveBeenCalled();
});

test('when the oldest input is ten seconds old, all input expires', () => {
  type();
  vi.advanceTimersByTime(9000);
  type();
  expect(listener.onOverdue).toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(buffer.isEmpty).toBe(true);
  expect(listener.onExpired).toHaveBeenCalledOnce();
});

test('input from before a sleep is not sent again, even though no timer has run', () => {
  type();
  vi.setSystemTime(Date.now() + 60_000);
  expect(buffer.unexpired()).toEqual([]);
});
