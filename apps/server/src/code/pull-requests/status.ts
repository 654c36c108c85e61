import type { PullRequest } from '@roam/protocol/work';
import type { Pull } from '../github/queries.ts';

type Facts = Pick<Pull, 'state' | 'isDraft' | 'mergeable' | 'mergeStateStatus' | 'reviewDecision' | 'commits'>;
type Standing = Pick<PullRequest, 'status' | 'detail' | 'checks' | 'review' | 'conflicts'>;

const CHECKS: Record<string, Standing['checks']> = {
  SUCCESS: 'passing',
  PENDING: 'pending',
  EXPECTED: 'pending',
  FAILURE: 'failing',
  ERROR: 'failing',
};
const REVIEWS: Record<string, Standing['review']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  REVIEW_REQUIRED: 'required',
};

/** Only these mean that GitHub has looked, and would merge it. */
const MERGEABLE_STATES = ['CLEAN', 'HAS_HOOKS'];
const ON_CHECKS = 'waiting on checks';
const UNDECIDED = 'waiting for GitHub to work out whether it can be merged';

export const UNKNOWN = { status: 'unknown', checks: null, review: null, conflicts: false } as const;

export function standingOf({ state, isDraft, mergeable, mergeStateStatus, reviewDecision, commits }: Facts): Standing {
  const checks = CHECKS[commits[0]?.commit.statusCheckRollup?.state ?? ''] ?? null;
  const review = REVIEWS[reviewDecision ?? ''] ?? null;
  const conflicts = state === 'OPEN' && (mergeable === 'CONFLICTING' || mergeStateStatus === 'DIRTY');
  // The first that holds is the one that most needs a person.
  const rules: [holds: boolean, Standing['status'], detail: string][] = [
    [state === 'MERGED', 'merged', 'merged'],
    [state === 'CLOSED', 'closed', 'closed'],
    [isDraft, 'draft', 'a draft'],
    [conflicts, 'failing', 'in conflict with its base'],
    [checks === 'failing', 'failing', 'failing its checks'],
    [review === 'changes-requested', 'failing', 'awaiting changes that a reviewer asked for'],
    [checks === 'pending', 'waiting', ON_CHECKS],
    [review === 'required', 'waiting', 'waiting on review'],
    [mergeStateStatus === 'BEHIND', 'waiting', 'behind its base'],
    [mergeStateStatus === 'BLOCKED', 'waiting', "held by its base's rules"],
    [mergeStateStatus === 'UNSTABLE', 'waiting', ON_CHECKS],
    [mergeable !== 'MERGEABLE' || !MERGEABLE_STATES.includes(mergeStateStatus), 'waiting', UNDECIDED],
  ];
  const [, status = 'ready', detail = 'ready to merge'] = rules.find(([holds]) => holds) ?? [];
  return { status, detail, checks, review, conflicts };
}

/** Whether GitHub is still working on it, so that its status will change within minutes. */
export const isPending = (pull: Standing) =>
  !isOver(pull) && (pull.checks === 'pending' || [ON_CHECKS, UNDECIDED].includes(pull.detail));

export const isOver = ({ status }: Pick<PullRequest, 'status'>) => status === 'merged' || status === 'closed';
