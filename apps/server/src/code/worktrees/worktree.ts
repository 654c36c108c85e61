import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RoamError } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import { Git } from '../../host/git/git.ts';
import { findMergeCommit } from '../../host/git/merging.ts';
import type { Variables } from '../../host/git/program.ts';
import { Remote } from '../../host/git/remote.ts';
import type { MergeRecord, WorktreeRecord } from '../../platform/database/records/code.ts';

/** Reads one of git's files that hold a single path, such as `.git`, `gitdir` or `commondir`. */
export function readPathFile(file: string, prefix = ''): string | undefined {
  try {
    return resolve(dirname(file), readFileSync(file, 'utf8').replace(prefix, '').trim());
  } catch {
    return undefined;
  }
}

/** Records from roam 0.1.0 have no flag. There, a branch named `pr-N` means a pull request that is, or may be, from a fork. */
export const isUntrusted = ({ isUntrusted: flag, pullRequest, branch }: WorktreeRecord) =>
  flag ?? (pullRequest !== undefined && branch === `pr-${pullRequest}`);

export class Worktree {
  record: WorktreeRecord;
  /** True while the worktree is being created or removed. Nothing else may use or delete it during that time. */
  isBusy = false;
  /**
   * True once roam has dropped the record. Queued actions must then leave the path alone, since a new worktree may have
   * it.
   */
  isForgotten = false;
  /** Whether the remote is on GitHub. It is undefined until someone reviews the changes. */
  isOnGitHub: boolean | undefined;
  /** Runs commits, pushes, merges and removal of this worktree one at a time. */
  readonly withLock = pLimit(1);
  private readonly persist: (record: WorktreeRecord) => void;

  constructor(record: WorktreeRecord, persist: (record: WorktreeRecord) => void) {
    this.record = record;
    this.persist = persist;
  }

  get path(): string {
    return this.record.path;
  }

  get branch(): string | null {
    return this.record.seen ? this.record.seen.branch : this.record.branch;
  }

  get isUntrusted(): boolean {
    return isUntrusted(this.record);
  }

  /**
   * Whether the folder is still linked to its repository. If the repository was moved and the link repaired, this
   * updates the record.
   */
  isIntact(): boolean {
    if (this.isForgotten) return false;
    const adminDir = readPathFile(join(this.path, '.git'), 'gitdir: ');
    const gitDir = adminDir && readPathFile(join(adminDir, 'commondir'));
    if (!adminDir || !gitDir || adminDir.startsWith(`${this.path}/`)) return false;
    if (!existsSync(this.record.adminDir)) {
      const moved = gitDir !== this.record.gitDir && {
        gitDir,
        mainPath: basename(gitDir) === '.git' ? dirname(gitDir) : gitDir,
      };
      this.update({ adminDir, ...moved });
    }
    return adminDir === this.record.adminDir;
  }

  update(change: Partial<WorktreeRecord>): void {
    const record = { ...this.record, ...change };
    if (isDeepStrictEqual(record, this.record)) return;
    if (!this.isForgotten) this.persist(record);
    this.record = record;
  }

  get mergedTips(): string[] {
    return this.record.merges.map(({ tip }) => tip);
  }

  recordMerge(merge: MergeRecord): void {
    const { merges } = this.record;
    if (merge.at && merges.some(({ tip }) => tip === merge.tip)) return;
    this.update({ merges: [...merges.filter(({ tip }) => tip !== merge.tip), merge] });
  }

  /** Forgets the merges that are no longer in the base branch, because someone has reset it. */
  async dropUndoneMerges(git: Git, targets: string[]): Promise<void> {
    for (let last = this.record.merges.at(-1); last?.at && targets.length > 0; last = this.record.merges.at(-1)) {
      for (const target of targets) if (await git.isAncestor(last.at, target)) return;
      this.update({ merges: this.record.merges.filter((merge) => merge !== last) });
    }
  }

  /**
   * Returns a record of how `tip` was merged into one of the base's tips (`targets`), or undefined if it is not merged.
   */
  async findMerge(git: Git, tip: string, targets: string[]): Promise<MergeRecord | undefined> {
    for (const merge of this.record.merges) if (await git.isAncestor(tip, merge.tip)) return { ...merge, tip };
    for (const target of targets) {
      const at = await findMergeCommit(git, tip, target, this.mergedTips);
      if (at) return { tip, at };
    }
    return undefined;
  }

  git(env: Variables): Git {
    // Without the ceiling, git would treat a folder that has lost its `.git` link as part of any repository above it.
    if (this.isIntact())
      return new Git(this.path, env, { GIT_CEILING_DIRECTORIES: dirname(this.path) }).guardedIf(this.isUntrusted);
    if (!existsSync(this.path))
      throw new RoamError('missing-folder', `The worktree ${this.path} was deleted.`, {
        cli: '`roam respawn` checks it out again, if its branch still exists.',
        web: 'Choose Respawn in its menu to check it out again, if its branch still exists.',
      });
    throw new RoamError(
      'missing-folder',
      `The worktree ${this.path} has lost its repository at ${this.record.mainPath}.`,
      'If the repository was moved, run `git worktree repair` in it.',
    );
  }

  /**
   * Returns a `Git` for the refs and objects that all checkouts share. It works even if the worktree's folder is gone.
   */
  sharedGit(env: Variables): Git {
    return new Git(this.record.gitDir, env, { GIT_DIR: this.record.gitDir });
  }

  remote(git: Git): Remote | undefined {
    return this.record.remote === null ? undefined : new Remote(git, this.record.gitDir, this.record.remote);
  }

  /** Fetches a pull request's commit if it is not here. Someone else, such as a formatting bot, may have pushed it. */
  async fetchIfMissing(git: Git, pullRequest: number, commit: string): Promise<void> {
    if (!(await git.commitOf(commit)))
      await this.remote(git)
        ?.fetchPullRequest(pullRequest)
        .catch(() => {});
  }

  /** Returns the tips of the base branch: the local one, and the remote one as it was last fetched. */
  async baseTips(git: Git, base = this.record.base): Promise<{ local?: string; remote?: string; all: string[] }> {
    if (base === null) return { all: [] };
    const names = [`refs/heads/${base}`, this.remote(git)?.trackingRef(base) ?? []].flat();
    const refs = await git.refs(...names);
    const [local, remote] = names.map((name) => refs.get(name));
    return { local, remote, all: [...new Set([local, remote])].filter((tip) => tip !== undefined) };
  }
}
