// The small indicators that are shown beside a session wherever it is listed.

import { pullRequestBadge } from '@roam/dashboard/pull-requests';
import type { PullRequest } from '@roam/protocol/work';
import {
  Activity,
  Clock,
  GitMerge,
  GitPullRequest,
  GitPullRequestArrow,
  GitPullRequestClosed,
  GitPullRequestDraft,
  TriangleAlert,
} from 'lucide-react';

/** Each status has its own icon, so that colour is not the only difference. */
const PULL_ICONS = {
  failing: TriangleAlert,
  waiting: Clock,
  ready: GitPullRequestArrow,
  merged: GitMerge,
  draft: GitPullRequestDraft,
  closed: GitPullRequestClosed,
  unknown: GitPullRequest,
};

export function PullRequestLink({ pullRequests, tabIndex }: { pullRequests: PullRequest[]; tabIndex?: number }) {
  const badge = pullRequestBadge(pullRequests);
  if (!badge) return null;
  const Icon = PULL_ICONS[badge.status] ?? GitPullRequest;
  return (
    <a
      className={`pull-request-link ${badge.tone}`}
      href={badge.url}
      target="_blank"
      rel="noreferrer"
      title={badge.detail}
      aria-label={`${badge.label}: ${badge.status}`}
      tabIndex={tabIndex}
    >
      <Icon />
      {badge.label}
    </a>
  );
}

export const UnseenMark = () => <span className="unseen" role="img" aria-label="Unseen" title="Unseen" />;

export const ProcessMark = () => <Activity role="img" aria-label="Has a process running" aria-hidden={false} />;

export function LineCounts({ insertions, deletions }: { insertions: number; deletions: number }) {
  return (
    <span className="line-counts">
      <span className="added">+{insertions}</span> <span className="deleted">−{deletions}</span>
    </span>
  );
}
