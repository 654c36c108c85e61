import pLimit, { type LimitFunction } from 'p-limit';

const queues = new Map<string, LimitFunction>();

/**
 * Runs one action at a time for each key, which is usually a repository's git folder. When two commands change a
 * repository's worktrees, refs or settings at once, git fails one of them instead of waiting.
 */
export function withRepoLock<Result>(key: string, action: () => Promise<Result>): Promise<Result> {
  const queue = queues.get(key) ?? pLimit(1);
  queues.set(key, queue);
  return queue(action);
}
