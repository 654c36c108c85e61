import pLimit, { type LimitFunction } from 'p-limit';

const queues = new Map<string, LimitFunction>();

/**
 * Runs one step at a time for each repository. When two commands change a repository's worktrees, refs or settings at
 * once, git fails one of them and does not wait.
 */
export function inTurnAt<Result>(folder: string, step: () => Promise<Result>): Promise<Result> {
  const queue = queues.get(folder) ?? pLimit(1);
  queues.set(folder, queue);
  return queue(step);
}
