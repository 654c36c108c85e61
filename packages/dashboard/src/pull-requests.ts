import type { PullRequest } from '@roam/protocol/work';

export type Tone = 'yellow' | 'green' | 'purple' | 'grey';

/** The colour of each status. The statuses are listed from most to least urgent, and `BY_URGENCY` relies on that. */
const TONES: Record<PullRequest['status'], Tone> = {
  failing: 'yellow',
  waiting: 'yellow',
  ready: 'green',
  draft: 'grey',
  merged: 'purple',
  unknown: 'grey',
  closed: 'grey',
};
const BY_URGENCY = Object.keys(TONES);

export const isOpen = ({ status }: PullRequest) => ['failing', 'waiting', 'ready', 'draft'].includes(status);

export interface PullRequestBadge {
  tone: Tone;
  status: PullRequest['status'];
  /** "#12" for a single pull request, or "3 PRs" for several. */
  label: string;
  url: string;
  /** One line of text for each pull request. */
  detail: string;
}

/** Returns one badge for all of a session's pull requests. The badge links to the most urgent pull request. */
export function pullRequestBadge(all: PullRequest[]): PullRequestBadge | undefined {
  const [first] = all.toReversed().sort((a, b) => BY_URGENCY.indexOf(a.status) - BY_URGENCY.indexOf(b.status));
  if (!first) return undefined;
  const { status, url, number } = first;
  const detail = all.map((each) => `#${each.number}: ${each.detail}`).join('\n');
  return { tone: TONES[status], status, label: all.length > 1 ? `${all.length} PRs` : `#${number}`, url, detail };
}
