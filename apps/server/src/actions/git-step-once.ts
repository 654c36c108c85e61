// Makes a commit, a push or a merge take effect once. git's changes cannot share a transaction with the request's key,
// so the key is stored twice: before git runs, and after.

import { RoamError } from '@roam/protocol/errors';
import { ACTION_LIFETIME_MS } from '@roam/protocol/limits';
import type { Work } from '../code/merge/work.ts';
import type { RequestKey } from './request-key.ts';

export interface GitStep {
  /** Does the step, and returns a summary of what it did. */
  run(work: Work): Promise<string>;
  /**
   * A step that is not safe to run twice has this. It returns the summary if an earlier try, which a restart cut off, did
   * get through. `head` is the commit that was checked out when that try began.
   */
  findEarlierResult?(work: Work, head: string): Promise<string | undefined>;
}

/** These begin the two effects that are stored with the key. */
const BEGUN = 'begun at ';
const DONE = 'done: ';

const textAfter = (prefix: string, effect = '') =>
  effect.startsWith(prefix) ? effect.slice(prefix.length) : undefined;

/** The step's summary, if an earlier try of this request finished the step. */
export const earlierSummary = (key: RequestKey) => textAfter(DONE, key.earlier);

export async function runStepOnce(key: RequestKey, work: Work, step: GitStep): Promise<string> {
  const earlierHead = textAfter(BEGUN, key.earlier);
  const findEarlierResult = async () =>
    earlierHead === undefined ? undefined : step.findEarlierResult?.(work, earlierHead);

  function run(): Promise<string> {
    if (key.isOlderThan(ACTION_LIFETIME_MS)) throw tooLateError(earlierHead !== undefined);
    if (earlierHead === undefined) {
      key.storeBestEffort(BEGUN + (work.head ?? ''), work.session.id);
      return step.run(work);
    }
    // The git process of a killed server keeps running, and may finish first. This try then fails, so look again.
    return step.run(work).catch(async () => (await findEarlierResult()) ?? step.run(work));
  }

  const summary = (await findEarlierResult()) ?? (await run());
  key.storeBestEffort(DONE + summary, work.session.id);
  return summary;
}

function tooLateError(wasBegun: boolean): RoamError {
  const remedy = 'Look at the work as it is now, and take the step again if you still want it.';
  return wasBegun
    ? new RoamError(
        'maybe-done',
        'The server stopped in the middle of that step, and it is now too late to finish it.',
        remedy,
      )
    : new RoamError('expired', 'That step reached the server too late, so it was not taken.', remedy);
}

/** Committing is not safe to do twice: the second commit would take in whatever the agent has changed since the first. */
export async function findEarlierCommit({ git }: Work, head: string): Promise<string | undefined> {
  const tip = await git.commitOf('HEAD');
  if (!tip || tip === head) return undefined;
  const since = head ? [`^${head}`] : [];
  const commits = await git.text(['log', '--reverse', '--no-show-signature', '--format=%h %s', tip, ...since, '--']);
  return commits ? `Committed: ${commits.split('\n')[0]}` : undefined;
}
