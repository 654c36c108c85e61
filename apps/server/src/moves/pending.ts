import type { Clock } from '../platform/clock.ts';

/** How long a step of a move may keep a request waiting. Proxies end long requests, and a stopping server waits for them. */
export const POLL_MS = 3000;

export const PENDING = { status: 'pending' } as const;

/** Settles as `work` does, or with `PENDING` if that takes too long. The work goes on, for the hub's next request. */
export async function orPending<Result>(clock: Clock, work: Promise<Result>): Promise<Result | typeof PENDING> {
  let result: Result | typeof PENDING = PENDING;
  await clock.waitAtMost(
    POLL_MS,
    work.then((value) => (result = value)),
  );
  return result;
}
