// Chooses where a new worktree starts: its commit, its base branch, and the existing branch that it takes over, if any.

import { RoamError } from '@roam/protocol/errors';
import type { Placement } from '@roam/protocol/repos';
import { pluralize } from '@roam/protocol/work-text';
import { formatAsWarning } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import { listCommits } from '../../host/git/history.ts';
import { Remote, type RemoteListing } from '../../host/git/remote.ts';
import type { WorktreeRecord } from '../../platform/database/records/code.ts';
import { fetchPullHead } from '../github/head.ts';

type Base = Pick<WorktreeRecord, 'base' | 'baseCommit' | 'followsRemote'>;

export interface StartingPoint extends Base, Pick<WorktreeRecord, 'start' | 'remote' | 'pullRequest' | 'fork'> {
  /** The branch to work on. If it is not set, a new branch is named after the task. */
  branch?: string;
  /** True for a pull request that comes from a fork, or whose origin is unknown. */
  isFork?: boolean;
  /** The names of the remote's branches. The list is empty if the remote was not contacted. */
  remoteBranches: string[];
  notes: string[];
}

export const isBranchName = async (git: Git, name: string) =>
  (await git.tryText('check-ref-format', '--branch', name)) === name;

/** Returns undefined if the repository has no commit to start from. */
export async function chooseStartingPoint(
  git: Git,
  gitDir: string,
  request: Placement,
): Promise<StartingPoint | undefined> {
  if (request.branch !== undefined && !(await isBranchName(git, request.branch))) {
    const remedy = 'Leave out spaces, "..", and any of ~ ^ : ? * [ \\.';
    throw new RoamError('bad-request', `git does not allow "${request.branch}" as a branch's name.`, remedy);
  }
  const remote = await Remote.of(git, gitDir);
  const finder = new StartFinder(git, remote, request.repo !== undefined);
  const point = await (request.pr === undefined ? finder.forTask(request) : finder.forPullRequest(request.pr, gitDir));
  const remoteBranches = [...(finder.listing?.branches.keys() ?? [])];
  return point && { ...point, remote: remote?.name ?? null, remoteBranches, notes: finder.notes };
}

class StartFinder {
  readonly notes: string[] = [];
  listing: RemoteListing | undefined;
  private isOffline = false;
  private readonly git: Git;
  private readonly remote: Remote | undefined;
  /**
   * True with --repo, where the remote's branches win. A dispatch from a folder prefers that folder's local branches.
   */
  private readonly prefersRemote: boolean;

  constructor(git: Git, remote: Remote | undefined, prefersRemote: boolean) {
    this.git = git;
    this.remote = remote;
    this.prefersRemote = prefersRemote;
  }

  async forTask({ base: named, branch }: Placement) {
    const base =
      named === undefined ? await this.findDefaultBase({ warnsOfUnpushed: true }) : await this.findNamedBase(named);
    const existing = branch === undefined ? undefined : await this.findExistingBranch(branch);
    if (!base)
      return existing ? { base: null, baseCommit: existing, followsRemote: false, start: existing, branch } : undefined;
    // A branch must not be its own base, or all of its work would count as merged.
    return { ...base, base: base.base === branch ? null : base.base, start: existing ?? base.baseCommit, branch };
  }

  async forPullRequest(number: number, gitDir: string) {
    const head = await fetchPullHead(this.git, gitDir, number);
    this.notes.push(...head.notes);
    const base = await this.findOnRemote(head.base);
    const branch = head.branch ?? `pr-${number}`;
    if (head.branch) await this.findOnRemote(head.branch);
    const local = await this.git.commitOf(`refs/heads/${branch}`);
    if (local && !(await this.git.isAncestor(head.commit, local)) && !(await this.git.isAncestor(local, head.commit))) {
      const cause = `The branch ${branch} here has diverged from pull request ${number}.`;
      throw new RoamError('refused', cause, {
        cli: `Rename it, or work on it as it is with --branch ${branch}.`,
        web: `Rename it, or give ${branch} as Branch in Options to work on it as it is.`,
      });
    }
    const start = local && (await this.git.isAncestor(head.commit, local)) ? local : head.commit;
    const fallback = { base: null, baseCommit: start, followsRemote: false };
    return { ...(base ?? fallback), start, branch, pullRequest: number, fork: head.fork, isFork: head.isFork };
  }

  private async findDefaultBase({ warnsOfUnpushed }: { warnsOfUnpushed: boolean }): Promise<Base | undefined> {
    const fetched = this.prefersRemote ? await this.findOnRemote(undefined) : undefined;
    if (fetched) {
      const { length } = await listCommits(
        this.git,
        [...(await this.git.refs(`refs/heads/${fetched.base}`)).values()],
        [fetched.baseCommit],
      );
      if (warnsOfUnpushed && length > 0)
        this.notes.push(
          `The worktree starts without ${pluralize(length, 'unpushed commit')} of ${fetched.base} in ${this.git.folder}.`,
        );
      return fetched;
    }
    const baseCommit = await this.git.commitOf('HEAD');
    if (!baseCommit) return undefined;
    return { base: (await this.git.branch()) ?? (await this.findDefaultBranch()), baseCommit, followsRemote: false };
  }

  private async findNamedBase(name: string): Promise<Base> {
    const prefix = `${this.remote?.name}/`;
    const isRemoteName = this.remote !== undefined && name.startsWith(prefix);
    if (this.prefersRemote || isRemoteName || !(await this.git.commitOf(name))) {
      const fetched = await this.findOnRemote(isRemoteName ? name.slice(prefix.length) : name);
      if (fetched) return fetched;
    }
    const local = await this.git.commitOf(`refs/heads/${name}`);
    if (local) return { base: name, baseCommit: local, followsRemote: false };

    // The name is a tag or a commit, so the work will merge into the default base. Fetching that base may also fetch
    // the commit.
    const defaultBase = await this.findDefaultBase({ warnsOfUnpushed: false });
    const baseCommit = await this.git.commitOf(name);
    if (baseCommit) return { base: null, followsRemote: false, ...defaultBase, baseCommit };
    const cause = `The repository has no branch, tag or commit "${name}".`;
    throw new RoamError('unknown-ref', cause, 'Check the spelling, or fetch it first.', this.notes);
  }

  private async findExistingBranch(name: string): Promise<string | undefined> {
    const local = await this.git.commitOf(`refs/heads/${name}`);
    const fetched = local && !this.prefersRemote ? undefined : (await this.findOnRemote(name))?.baseCommit;
    return local && !(fetched && (await this.git.isAncestor(local, fetched))) ? local : fetched;
  }

  /**
   * Fetches a branch of the remote, or its default branch. If the remote is unreachable, uses what was last fetched.
   */
  private async findOnRemote(wanted: string | undefined): Promise<Base | undefined> {
    const { remote } = this;
    if (!remote) return undefined;
    try {
      this.listing = await (this.isOffline ? remote.listLastFetched() : remote.list());
      const base = wanted ?? this.listing.defaultBranch ?? '';
      const baseCommit = this.isOffline ? this.listing.branches.get(base) : await remote.fetchBranch(base);
      return baseCommit === undefined ? undefined : { base, baseCommit, followsRemote: true };
    } catch (error) {
      if (this.isOffline) throw error;
      this.isOffline = true;
      this.notes.push(`The worktree starts from what was last fetched, which may be old. ${formatAsWarning(error)}`);
      return this.findOnRemote(wanted);
    }
  }

  private async findDefaultBranch(): Promise<string | null> {
    const known = (await this.remote?.listLastFetched())?.defaultBranch;
    const [local] = (await this.git.refs('refs/heads/main', 'refs/heads/master')).keys();
    return known ?? local?.replace('refs/heads/', '') ?? null;
  }
}
