// Fetches the current state of the pull requests of many sessions, in as few requests to GitHub as possible.

import { RoamError } from '@roam/protocol/errors';
import type { Variables } from '../../host/git/program.ts';
import type { PullsRecord } from '../../platform/database/records/code.ts';
import { isGitHub } from '../github/client.ts';
import { findProject, isFromOwnRemote, type Project } from '../github/project.ts';
import { type Account, type Lookup, lookUpPulls, type Pull } from '../github/queries.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { withPullUpdate, withUnknown } from './tracked.ts';

/** A request is kept small, because GitHub aborts one that takes more than ten seconds. */
const MAX_LOOKUPS_PER_REQUEST = 25;

/**
 * These variables select the gh program and its account. Sessions share a request only if they agree on all of them.
 */
const ACCOUNT_VARIABLE = /^(GH_\w+|GITHUB_\w*TOKEN|XDG_CONFIG_HOME|HOME|PATH)$/;

export interface RefreshInput {
  record: PullsRecord;
  worktree: Worktree | undefined;
  env: Variables;
  createdAt: string;
}

export interface RefreshResult {
  /** Each function applies one of GitHub's responses to the session's record. */
  changes: ((record: PullsRecord) => PullsRecord)[];
  hasQueried: boolean;
  failure?: RoamError;
}

interface PendingLookup {
  lookup: Lookup;
  account: Account;
  result: RefreshResult;
  onResponse(pulls: Pull[] | undefined): void;
}

const accountKey = ({ host, env }: Account) =>
  JSON.stringify([
    host,
    Object.entries(env)
      .filter(([name]) => ACCOUNT_VARIABLE.test(name))
      .sort(),
  ]);

function getOrCreate<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** Where each repository is on GitHub, by its git folder. Finding that out takes several git processes. */
export type ProjectCache = Map<string, Promise<Project | undefined>>;

export async function refreshPulls(inputs: RefreshInput[], projects: ProjectCache): Promise<RefreshResult[]> {
  const hosts = new Map<string, Promise<boolean>>();
  const batches = new Map<string, PendingLookup[]>();
  const results: RefreshResult[] = [];

  for (const input of inputs) {
    const { worktree, env } = input;
    const result: RefreshResult = { changes: [], hasQueried: false };
    results.push(result);
    const gitDir = worktree?.record.gitDir ?? '';
    const project =
      worktree &&
      (await getOrCreate(projects, gitDir, () => findProject(worktree.sharedGit(env), gitDir).catch(() => undefined)));
    for (const pendingLookup of planLookups(input, project, result)) {
      const { account, lookup } = pendingLookup;
      const key = accountKey(account);
      if (await getOrCreate(hosts, key, () => isGitHub(account.host, env)))
        getOrCreate(batches, key, () => []).push(pendingLookup);
      else if ('number' in lookup)
        result.changes.push((record) =>
          withUnknown(record, lookup, `on ${account.host}, which gh is not signed in to`),
        );
    }
  }
  await Promise.all([...batches.values()].map(sendLookups));
  return results;
}

async function sendLookups(pending: PendingLookup[]): Promise<void> {
  for (const { result } of pending) result.hasQueried = true;
  for (let start = 0; start < pending.length; start += MAX_LOOKUPS_PER_REQUEST) {
    const batch = pending.slice(start, start + MAX_LOOKUPS_PER_REQUEST) as [PendingLookup, ...PendingLookup[]];
    try {
      const responses = await lookUpPulls(
        batch[0].account,
        batch.map(({ lookup }) => lookup),
      );
      for (const [index, { onResponse }] of batch.entries()) onResponse(responses[index]);
    } catch (error) {
      if (!(error instanceof RoamError)) throw error;
      for (const { result } of pending.slice(start)) result.failure = error;
      return;
    }
  }
}

function planLookups(
  { record, worktree, env, createdAt }: RefreshInput,
  project: Project | undefined,
  result: RefreshResult,
): PendingLookup[] {
  const { branch, pullRequest: number, createdAt: since = createdAt } = worktree?.record ?? {};
  const branches = [...new Set([branch, worktree?.branch])].filter((name) => typeof name === 'string');
  const pendingLookup = (lookup: Lookup, onResponse: PendingLookup['onResponse']) => ({
    lookup,
    account: { host: lookup.host, env },
    result,
    onResponse,
  });

  const pending = record.pulls
    .filter(({ status }) => status !== 'merged')
    .map(({ address }) =>
      pendingLookup(address, ([pull] = []) =>
        result.changes.push((before) =>
          pull
            ? withPullUpdate(before, { pull, requestedAddress: address, isOwn: false, since })
            : withUnknown(before, address, 'not found, or hidden from this account'),
        ),
      ),
    );
  if (!project) return pending;

  const { base } = project;
  const recordOwnPulls = (pulls: Pull[] | undefined, from: string) => {
    result.failure ??= pulls
      ? undefined
      : new RoamError(
          'github-failed',
          `gh cannot see ${base.owner}/${base.name}.`,
          'Check the account with `gh auth status`.',
        );
    for (const pull of pulls ?? [])
      result.changes.push((before) => withPullUpdate(before, { pull, isOwn: true, since: from }));
  };
  const lookups = branches
    .filter((name) => name !== worktree?.record.base)
    .map((name) =>
      pendingLookup({ ...base, branch: name }, (pulls) =>
        recordOwnPulls(
          pulls?.filter((pull) => isFromOwnRemote(project, pull)),
          since,
        ),
      ),
    );
  const dispatched =
    number === undefined
      ? []
      : [pendingLookup({ ...base, number }, (pulls) => recordOwnPulls(pulls, new Date(0).toISOString()))];
  return [...pending, ...lookups, ...dispatched];
}
