// Makes a landing step take effect once, though git's changes cannot share a transaction with the request's key.

import { RoamError } from '@roam/protocol/errors';
import { STEP_LIFETIME_MS } from '@roam/protocol/limits';
import type { Work } from '../code/merge/work.ts';
import type { RequestKey } from './request-keys.ts';

export interface Step {
  /** Does it, and says what was done. */
  take(work: Work): Promise<string>;
  /**
   * For a step that is not safe to take twice: says what was done, if a try that a restart cut off got through.
   * `head` is the commit that was checked out when that try began.
   */
  findDone?(work: Work, head: string): Promise<string | undefined>;
}

/** What is stored with the key: the first before git runs, and the second after. */
const BEGUN = 'begun at ';
const DONE = 'done: ';

const after = (prefix: string, effect = '') => (effect.startsWith(prefix) ? effect.slice(prefix.length) : undefined);

/** What the step did, if an earlier try of this request finished it. */
export const earlierSummary = (key: RequestKey) => after(DONE, key.earlier);

export async function takeOnce(key: RequestKey, work: Work, step: Step): Promise<string> {
  const earlierHead = after(BEGUN, key.earlier);
  const findDone = async () => (earlierHead === undefined ? undefined : step.findDone?.(work, earlierHead));

  function take(): Promise<string> {
    if (key.isOlderThan(STEP_LIFETIME_MS)) throw tooLate(earlierHead !== undefined);
    if (earlierHead === undefined) {
      key.storeIfPossible(BEGUN + (work.head ?? ''), work.session.id);
      return step.take(work);
    }
    // The git of a killed server runs on, and may get there first. This try then fails, and the next finds it done.
    return step.take(work).catch(async () => (await findDone()) ?? step.take(work));
  }

  const summary = (await findDone()) ?? (await take());
  key.storeIfPossible(DONE + summary, work.session.id);
  return summary;
}

function tooLate(wasBegun: boolean): RoamError {
  const remedy = 'Look at the work as it is now, and take the step again if you still want it.';
  return wasBegun
    ? new RoamError('maybe-done', 'The server stopped in the middle of that step, too long ago to go on.', remedy)
    : new RoamError('expired', 'That step reached the server too late, so it was not taken.', remedy);
}

/** A second `commit` would take in whatever the agent has changed since the first. */
export async function findCommit({ git }: Work, head: string): Promise<string | undefined> {
  const tip = await git.commitOf('HEAD');
  if (!tip || tip === head) return undefined;
  const since = head ? [`^${head}`] : [];
  const made = await git.text(['log', '--reverse', '--no-show-signature', '--format=%h %s', tip, ...since, '--']);
  return made ? `Committed: ${made.split('\n')[0]}` : undefined;
}
