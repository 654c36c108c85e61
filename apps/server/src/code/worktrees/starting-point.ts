// Where a new worktree begins: its commit, its base, and the branch that it takes over, if any.

import { RoamError } from '@roam/protocol/errors';
import type { Placement } from '@roam/protocol/repos';
import { pluralize } from '@roam/protocol/work-text';
import { inOneLine } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import { commitsOf } from '../../host/git/history.ts';
import { type Listing, Remote } from '../../host/git/remote.ts';
import type { WorktreeRecord } from '../../platform/database/records/code.ts';
import { findHead } from '../github/head.ts';

type Base = Pick<WorktreeRecord, 'base' | 'baseCommit' | 'followsRemote'>;

export interface StartingPoint extends Base, Pick<WorktreeRecord, 'start' | 'remote' | 'pullRequest' | 'fork'> {
  /** With none, the branch is named after the task. */
  branch?: string;
  /** It is a pull request from a fork, or one whose origin is not known. */
  isFork?: boolean;
  /** The remote's branches, if it was asked. */
  remoteBranches: string[];
  notes: string[];
}

const isBranchName = async (git: Git, name: string) =>
  (await git.answer('check-ref-format', '--branch', name)) === name;

/** Gives nothing if there is no commit to start from. */
export async function chooseStart(git: Git, gitDir: string, request: Placement): Promise<StartingPoint | undefined> {
  if (request.branch !== undefined && !(await isBranchName(git, request.branch))) {
    const remedy = 'Leave out spaces, "..", and any of ~ ^ : ? * [ \\.';
    throw new RoamError('bad-request', `git does not allow "${request.branch}" as a branch's name.`, remedy);
  }
  const remote = await Remote.of(git, gitDir);
  const finder = new Finder(git, remote, request.repo !== undefined);
  const point = await (request.pr === undefined ? finder.forTask(request) : finder.forPullRequest(request.pr, gitDir));
  const remoteBranches = [...(finder.listing?.branches.keys() ?? [])];
  return point && { ...point, remote: remote?.name ?? null, remoteBranches, notes: finder.notes };
}

class Finder {
  readonly notes: string[] = [];
  listing: Listing | undefined;
  private isOffline = false;
  private readonly git: Git;
  private readonly remote: Remote | undefined;
  /** With --repo the remote is the truth, and from a folder that folder is. */
  private readonly prefersRemote: boolean;

  constructor(git: Git, remote: Remote | undefined, prefersRemote: boolean) {
    this.git = git;
    this.remote = remote;
    this.prefersRemote = prefersRemote;
  }

  async forTask({ base: named, branch }: Placement) {
    const base = named === undefined ? await this.usualBase({ isStart: true }) : await this.namedBase(named);
    const existing = branch === undefined ? undefined : await this.existingBranch(branch);
    if (!base)
      return existing ? { base: null, baseCommit: existing, followsRemote: false, start: existing, branch } : undefined;
    // A branch is not its own base: all its work would count as merged.
    return { ...base, base: base.base === branch ? null : base.base, start: existing ?? base.baseCommit, branch };
  }

  async forPullRequest(number: number, gitDir: string) {
    const head = await findHead(this.git, gitDir, number);
    this.notes.push(...head.notes);
    const base = await this.onRemote(head.base);
    const branch = head.branch ?? `pr-${number}`;
    if (head.branch) await this.onRemote(head.branch);
    const local = await this.git.commitOf(`refs/heads/${branch}`);
    if (local && !(await this.git.isAncestor(head.commit, local)) && !(await this.git.isAncestor(local, head.commit))) {
      const cause = `The branch ${branch} here has diverged from pull request ${number}.`;
      throw new RoamError('refused', cause, `Rename it, or work on it as it is with --branch ${branch}.`);
    }
    const start = local && (await this.git.isAncestor(head.commit, local)) ? local : head.commit;
    const fallback = { base: null, baseCommit: start, followsRemote: false };
    return { ...(base ?? fallback), start, branch, pullRequest: number, fork: head.fork, isFork: head.isFork };
  }

  private async usualBase({ isStart }: { isStart: boolean }): Promise<Base | undefined> {
    const fetched = this.prefersRemote ? await this.onRemote(undefined) : undefined;
    if (fetched) {
      const { length } = await commitsOf(
        this.git,
        [...(await this.git.refs(`refs/heads/${fetched.base}`)).values()],
        [fetched.baseCommit],
      );
      if (isStart && length > 0)
        this.notes.push(
          `It starts without ${pluralize(length, 'unpushed commit')} of ${fetched.base} in ${this.git.folder}.`,
        );
      return fetched;
    }
    const baseCommit = await this.git.commitOf('HEAD');
    if (!baseCommit) return undefined;
    return { base: (await this.git.branch()) ?? (await this.defaultBranch()), baseCommit, followsRemote: false };
  }

  private async namedBase(name: string): Promise<Base> {
    const prefix = `${this.remote?.name}/`;
    const isRemoteName = this.remote !== undefined && name.startsWith(prefix);
    if (this.prefersRemote || isRemoteName || !(await this.git.commitOf(name))) {
      const fetched = await this.onRemote(isRemoteName ? name.slice(prefix.length) : name);
      if (fetched) return fetched;
    }
    const local = await this.git.commitOf(`refs/heads/${name}`);
    if (local) return { base: name, baseCommit: local, followsRemote: false };

    // A tag or a commit. Its work goes where it would otherwise, and that fetch may bring it.
    const usual = await this.usualBase({ isStart: false });
    const baseCommit = await this.git.commitOf(name);
    if (baseCommit) return { base: null, followsRemote: false, ...usual, baseCommit };
    const cause = `The repository has no branch, tag or commit "${name}".`;
    throw new RoamError('unknown-ref', cause, 'Check the spelling, or fetch it first.', this.notes);
  }

  private async existingBranch(name: string): Promise<string | undefined> {
    const local = await this.git.commitOf(`refs/heads/${name}`);
    const fetched = local && !this.prefersRemote ? undefined : (await this.onRemote(name))?.baseCommit;
    return local && !(fetched && (await this.git.isAncestor(local, fetched))) ? local : fetched;
  }

  /** A branch of the remote, or its default one: fresh, or else as it was last fetched. */
  private async onRemote(wanted: string | undefined): Promise<Base | undefined> {
    const { remote } = this;
    if (!remote) return undefined;
    try {
      this.listing = await (this.isOffline ? remote.lastSeen() : remote.list());
      const base = wanted ?? this.listing.defaultBranch ?? '';
      const baseCommit = this.isOffline ? this.listing.branches.get(base) : await remote.fetchBranch(base);
      return baseCommit === undefined ? undefined : { base, baseCommit, followsRemote: true };
    } catch (error) {
      if (this.isOffline) throw error;
      this.isOffline = true;
      this.notes.push(`It starts from what was last fetched, which may be old. ${inOneLine(error)}`);
      return this.onRemote(wanted);
    }
  }

  private async defaultBranch(): Promise<string | null> {
    const known = (await this.remote?.lastSeen())?.defaultBranch;
    const [local] = (await this.git.refs('refs/heads/main', 'refs/heads/master')).keys();
    return known ?? local?.replace('refs/heads/', '') ?? null;
  }
}
