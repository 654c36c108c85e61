import type { PullRequest } from '@roam/protocol/work';

export type Tone = 'yellow' | 'green' | 'purple' | 'grey';

/** The most urgent first. */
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

export interface Dot {
  tone: Tone;
  status: PullRequest['status'];
  /** "#12", or with several "3 PRs". */
  label: string;
  url: string;
  /** A line for each. */
  detail: string;
}

/** One mark for all of a session's pull requests, which leads to the most urgent. */
export function dotOf(all: PullRequest[]): Dot | undefined {
  const [first] = all.toReversed().sort((a, b) => BY_URGENCY.indexOf(a.status) - BY_URGENCY.indexOf(b.status));
  if (!first) return undefined;
  const { status, url, number } = first;
  const detail = all.map((each) => `#${each.number}: ${each.detail}`).join('\n');
  return { tone: TONES[status], status, label: all.length > 1 ? `${all.length} PRs` : `#${number}`, url, detail };
}
