import type { PullRequest } from '@roam/protocol/work';
import type { Pull } from '../github/queries.ts';

type PullFacts = Pick<Pull, 'state' | 'isDraft' | 'mergeable' | 'mergeStateStatus' | 'reviewDecision' | 'commits'>;
type PullStatus = Pick<PullRequest, 'status' | 'detail' | 'checks' | 'review' | 'conflicts'>;

const CHECKS: Record<string, PullStatus['checks']> = {
  SUCCESS: 'passing',
  PENDING: 'pending',
  EXPECTED: 'pending',
  FAILURE: 'failing',
  ERROR: 'failing',
};
const REVIEWS: Record<string, PullStatus['review']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  REVIEW_REQUIRED: 'required',
};

/** Only these states mean that GitHub has evaluated the pull request and would merge it. */
const MERGEABLE_STATES = ['CLEAN', 'HAS_HOOKS'];
const WAITING_ON_CHECKS = 'waiting on checks';
const WAITING_ON_GITHUB = 'waiting for GitHub to work out whether it can be merged';

export const UNKNOWN = { status: 'unknown', checks: null, review: null, conflicts: false } as const;

export function resolvePullStatus({
  state,
  isDraft,
  mergeable,
  mergeStateStatus,
  reviewDecision,
  commits,
}: PullFacts): PullStatus {
  const checks = CHECKS[commits[0]?.commit.statusCheckRollup?.state ?? ''] ?? null;
  const review = REVIEWS[reviewDecision ?? ''] ?? null;
  const conflicts = state === 'OPEN' && (mergeable === 'CONFLICTING' || mergeStateStatus === 'DIRTY');
  // The first rule that applies wins. The rules are ordered by how much they need the user's attention.
  const rules: [holds: boolean, PullStatus['status'], detail: string][] = [
    [state === 'MERGED', 'merged', 'merged'],
    [state === 'CLOSED', 'closed', 'closed'],
    [isDraft, 'draft', 'a draft'],
    [conflicts, 'failing', 'in conflict with its base'],
    [checks === 'failing', 'failing', 'failing its checks'],
    [review === 'changes-requested', 'failing', 'awaiting changes that a reviewer asked for'],
    [checks === 'pending', 'waiting', WAITING_ON_CHECKS],
    [review === 'required', 'waiting', 'waiting on review'],
    [mergeStateStatus === 'BEHIND', 'waiting', 'behind its base'],
    [mergeStateStatus === 'BLOCKED', 'waiting', "blocked by its base branch's rules"],
    [mergeStateStatus === 'UNSTABLE', 'waiting', WAITING_ON_CHECKS],
    [mergeable !== 'MERGEABLE' || !MERGEABLE_STATES.includes(mergeStateStatus), 'waiting', WAITING_ON_GITHUB],
  ];
  const [, status = 'ready', detail = 'ready to merge'] = rules.find(([applies]) => applies) ?? [];
  return { status, detail, checks, review, conflicts };
}

/** Whether checks or GitHub's own evaluation are still running, so that the status will change within minutes. */
export const isPending = (pull: PullStatus) =>
  !isClosedOrMerged(pull) &&
  (pull.checks === 'pending' || [WAITING_ON_CHECKS, WAITING_ON_GITHUB].includes(pull.detail));

export const isClosedOrMerged = ({ status }: Pick<PullRequest, 'status'>) => status === 'merged' || status === 'closed';
