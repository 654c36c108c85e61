// The steps that land a session's work: committing, pushing, opening a pull request, asking for a fix, and merging.

import { errorCode } from '@roam/protocol/errors';
import type { Merge, NewPullRequest } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import type { UnconfirmedCommits } from '@roam/protocol/work-text';
import type { Backend } from './backend.ts';
import type { LandingStep } from './intents.ts';
import { isOpen } from './pull-requests.ts';

export const STEP_LABELS = {
  commit: 'Commit',
  push: 'Push',
  'pull-request': 'Open pull request',
  fix: 'Ask to fix',
  merge: 'Merge',
};

export const openPullRequestOf = ({ pullRequests }: Session) =>
  pullRequests.findLast((pull) => pull.source === 'branch' && isOpen(pull));

/**
 * Returns the steps to offer for a session, in the order in which they are usually done. The server may still refuse a
 * step.
 */
export function stepsFor(session: Session): LandingStep[] {
  const { worktree, changes, merged } = session;
  if (!worktree || !changes || merged || (changes.files === 0 && changes.commits === 0)) return [];
  const open = openPullRequestOf(session);
  const hasCommits = changes.commits > 0;
  const hasBranchToPush = hasCommits && worktree.branch !== null;
  const steps: Record<LandingStep, boolean> = {
    commit: changes.uncommitted > 0,
    push: hasBranchToPush && worktree.canPush,
    'pull-request': hasBranchToPush && worktree.canOpenPullRequest && !open,
    fix: open?.status === 'failing' && session.agent !== null,
    merge: hasCommits && changes.uncommitted === 0,
  };
  return (Object.keys(steps) as LandingStep[]).filter((step) => steps[step]);
}

/**
 * Returns true if a failed step should lead to "Ask to fix". Without a pull request, a conflict is found only by trying
 * to merge.
 */
export const shouldOfferFix = (error: unknown, { agent }: Session) =>
  errorCode(error) === 'conflicts' && agent !== null;

export function mergeTarget(session: Session): string {
  const open = openPullRequestOf(session);
  return open ? `pull request #${open.number}` : `${session.worktree?.branch} into ${session.worktree?.base}`;
}

export type StepChoices = Merge & NewPullRequest & { message?: string };

/** A step that waits for the user to agree to publishing commits that the session did not make. */
export interface UnconfirmedStep {
  step: LandingStep;
  choices: StepChoices;
  others: UnconfirmedCommits;
}

/** Runs a landing step, and returns a sentence that tells the user what was done. */
export async function land(
  { unsent }: Pick<Backend, 'unsent'>,
  id: string,
  step: LandingStep,
  body: StepChoices,
): Promise<string> {
  const result = await unsent.send({ box: id, label: STEP_LABELS[step], intent: { action: step, id, body } });
  if ('summary' in result) return result.summary;
  return `${result.held ? 'Queued a message that asks' : 'Asked'} the agent to fix its conflicts and failing checks.`;
}
