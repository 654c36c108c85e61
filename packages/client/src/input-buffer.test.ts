import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Outbox } from './input-buffer.ts';

let listener: ConstructorParameters<typeof Outbox>[0];
let outbox: Outbox;
const type = () => outbox.add('key', new Uint8Array(1), 1);
beforeEach(() => {
  vi.useFakeTimers();
  listener = { onDoubt: vi.fn(), onExpired: vi.fn() };
  outbox = new Outbox(listener);
});
afterEach(() => vi.useRealTimers());

test('input is kept until it is acknowledged', () => {
  const [first, second] = [type(), type()];
  outbox.acknowledge(first.seq);
  expect(outbox.unexpired()).toEqual([second]);
  outbox.acknowledge(second.seq);
  vi.runAllTimers();
  expect(listener.onExpired).not.toHaveBeenCalled();
});

test('when the oldest input is ten seconds old, all input expires', () => {
  type();
  vi.advanceTimersByTime(9000);
  type();
  expect(listener.onDoubt).toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(outbox.isEmpty).toBe(true);
  expect(listener.onExpired).toHaveBeenCalledOnce();
});

test('input from before a sleep is not sent again, even though no timer has run', () => {
  type();
  vi.setSystemTime(Date.now() + 60_000);
  expect(outbox.unexpired()).toEqual([]);
});
