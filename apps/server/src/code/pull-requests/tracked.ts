// Pure functions that update the stored record of a session's pull requests.

import type { PullRequest } from '@roam/protocol/work';
import type { PullsRecord, TrackedPull } from '../../platform/database/records/code.ts';
import { findLinks, isSameName, type PullAddress, urlOf } from '../github/addresses.ts';
import type { Pull } from '../github/queries.ts';
import { resolvePullStatus, UNKNOWN } from './status.ts';

/** Only this many of the latest links are tracked, because an agent that prints a changelog can name hundreds. */
const MAX_LINKS = 10;
const MAX_DISMISSED = 100;

export const NO_PULLS: PullsRecord = { pulls: [], dismissed: [], unreadRow: 0 };

export const toPullRequest = ({ address, id, head, branch, ...pullRequest }: TrackedPull): PullRequest => pullRequest;

export function withLinks(record: PullsRecord, links: PullAddress[]): PullsRecord {
  const pulls = [...record.pulls];
  const latest = new Map(links.toReversed().map((link) => [urlOf(link).toLowerCase(), link]));
  for (const address of [...latest.values()].slice(0, MAX_LINKS).reverse()) {
    const url = urlOf(address);
    const known = [...record.dismissed, ...pulls.flatMap((pull) => [pull.url, urlOf(pull.address)])];
    if (known.some((other) => isSameName(other, url))) continue;
    pulls.push({
      ...UNKNOWN,
      detail: 'not yet looked up',
      url,
      number: address.number,
      source: 'link',
      title: null,
      address,
    });
  }
  const surplus = pulls.filter(({ source }) => source === 'link').slice(0, -MAX_LINKS);
  return { ...record, pulls: pulls.filter((pull) => !surplus.includes(pull)) };
}

export interface PullUpdate {
  pull: Pull;
  /** The address that roam looked up. It can differ from the pull request's URL if the repository was renamed. */
  requestedAddress?: PullAddress;
  isOwn: boolean;
  /** When the session's work began. */
  since: string;
}

export function withPullUpdate(record: PullsRecord, { pull, requestedAddress, isOwn, since }: PullUpdate): PullsRecord {
  const { id, url, number, title, headRefOid: head, headRefName: branch, closedAt } = pull;
  const isSamePull = (other: TrackedPull) =>
    other.id === id ||
    isSameName(other.url, url) ||
    (requestedAddress && urlOf(other.address) === urlOf(requestedAddress));
  const known = record.pulls.find(isSamePull);
  const address = requestedAddress ?? findLinks(url)[0];
  // GitHub rounds its times down to whole seconds, so one second is added.
  const wasClosedBeforeSession = closedAt !== null && Date.parse(closedAt) + 1000 <= Date.parse(since);
  if (!address || (wasClosedBeforeSession && known?.id === undefined)) {
    const dismissed = known ? [...record.dismissed, known.url].slice(-MAX_DISMISSED) : record.dismissed;
    return { ...record, dismissed, pulls: record.pulls.filter((other) => !isSamePull(other)) };
  }
  const source =
    isOwn || record.pulls.some((other) => isSamePull(other) && other.source === 'branch') ? 'branch' : 'link';
  const tracked: TrackedPull = { ...resolvePullStatus(pull), url, number, source, title, address, id, head, branch };
  const pulls = known
    ? record.pulls.flatMap((other) => (other === known ? tracked : isSamePull(other) ? [] : other))
    : [...record.pulls, tracked];
  return { ...record, pulls };
}

export function withUnknown(record: PullsRecord, address: PullAddress, detail: string): PullsRecord {
  return {
    ...record,
    pulls: record.pulls.map((pull) =>
      urlOf(pull.address) === urlOf(address) ? { ...pull, ...UNKNOWN, detail } : pull,
    ),
  };
}
