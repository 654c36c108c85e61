import type { Clock } from './clock.ts';

interface ChangeSource {
  on(event: 'changed', listener: () => void): unknown;
  off(event: 'changed', listener: () => void): unknown;
}

/** Checks `isDone` now and after each `changed` event. Resolves with true once it holds, or with false after the timeout. */
export function waitUntil(
  clock: Clock,
  source: ChangeSource,
  timeoutMs: number,
  isDone: () => boolean,
): Promise<boolean> {
  if (isDone()) return Promise.resolve(true);
  return new Promise((resolve) => {
    const finish = (result: boolean) => {
      timer.cancel();
      source.off('changed', check);
      resolve(result);
    };
    const check = () => {
      if (isDone()) finish(true);
    };
    // After a stall of the server, timers run before sockets are read. So read them once more before giving up.
    const timer = clock.after(timeoutMs, () => clock.soon(() => finish(isDone())));
    source.on('changed', check);
  });
}
