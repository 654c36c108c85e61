import pLimit, { type LimitFunction } from 'p-limit';

const queues = new Map<string, LimitFunction>();

/** git fails, and does not wait, when two commands change one repository's worktrees, refs or settings at once. */
export function inTurnAt<Result>(folder: string, step: () => Promise<Result>): Promise<Result> {
  const queue = queues.get(folder) ?? pLimit(1);
  queues.set(folder, queue);
  return queue(step);
}
