import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RoamError } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import { Git } from '../../host/git/git.ts';
import { landingOf } from '../../host/git/merging.ts';
import type { Variables } from '../../host/git/program.ts';
import { Remote } from '../../host/git/remote.ts';
import type { MergeRecord, WorktreeRecord } from '../../platform/database/records/code.ts';

/** The path that one of git's small files holds. */
export function pathIn(file: string, prefix = ''): string | undefined {
  try {
    return resolve(dirname(file), readFileSync(file, 'utf8').replace(prefix, '').trim());
  } catch {
    return undefined;
  }
}

export class Worktree {
  record: WorktreeRecord;
  /** While it is being made or removed, nothing else may take it or delete it. */
  isInFlux = false;
  /** Whatever was waiting its turn must leave the path alone, which may be another's by then. */
  isForgotten = false;
  /** Landing and removal happen one at a time. */
  readonly inTurn = pLimit(1);
  private readonly store: (record: WorktreeRecord) => void;

  constructor(record: WorktreeRecord, store: (record: WorktreeRecord) => void) {
    this.record = record;
    this.store = store;
  }

  get path(): string {
    return this.record.path;
  }

  get branch(): string | null {
    return this.record.seen ? this.record.seen.branch : this.record.branch;
  }

  get isUntrusted(): boolean {
    const { isUntrusted, pullRequest, branch } = this.record;
    // Only a pull request that is from a fork, or may be, gets this branch.
    return isUntrusted ?? (pullRequest !== undefined && branch === `pr-${pullRequest}`);
  }

  /** Whether its folder is linked to its repository. It follows one that was moved, once git has mended the link. */
  isIntact(): boolean {
    if (this.isForgotten) return false;
    const adminDir = pathIn(join(this.path, '.git'), 'gitdir: ');
    const gitDir = adminDir && pathIn(join(adminDir, 'commondir'));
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
    if (!this.isForgotten) this.store(record);
    this.record = record;
  }

  get mergedTips(): string[] {
    return this.record.merges.map(({ tip }) => tip);
  }

  noteMerged(merge: MergeRecord): void {
    const { merges } = this.record;
    if (merge.at && merges.some(({ tip }) => tip === merge.tip)) return;
    this.update({ merges: [...merges.filter(({ tip }) => tip !== merge.tip), merge] });
  }

  /** Forgets the merges that someone has reset the base from. */
  async dropUndoneMerges(git: Git, targets: string[]): Promise<void> {
    for (let last = this.record.merges.at(-1); last?.at && targets.length > 0; last = this.record.merges.at(-1)) {
      for (const target of targets) if (await git.isAncestor(last.at, target)) return;
      this.update({ merges: this.record.merges.filter((merge) => merge !== last) });
    }
  }

  /** How a commit is merged into one of the base's tips, if it is. */
  async mergeOf(git: Git, tip: string, targets: string[]): Promise<MergeRecord | undefined> {
    for (const merge of this.record.merges) if (await git.isAncestor(tip, merge.tip)) return { ...merge, tip };
    for (const target of targets) {
      const at = await landingOf(git, tip, target, this.mergedTips);
      if (at) return { tip, at };
    }
    return undefined;
  }

  git(env: Variables): Git {
    // Otherwise git would take a folder that has lost its link for part of whatever repository lies above.
    if (this.isIntact())
      return new Git(this.path, env, { GIT_CEILING_DIRECTORIES: dirname(this.path) }).guarded(this.isUntrusted);
    if (!existsSync(this.path))
      throw new RoamError(
        'missing-folder',
        `The worktree ${this.path} was deleted.`,
        '`roam respawn` checks it out again, if its branch is left.',
      );
    throw new RoamError(
      'missing-folder',
      `The worktree ${this.path} has lost its repository at ${this.record.mainPath}.`,
      'If that was moved, run `git worktree repair` in it.',
    );
  }

  /** A git for what all of the repository's checkouts share. */
  shared(env: Variables): Git {
    return new Git(this.record.gitDir, env, { GIT_DIR: this.record.gitDir });
  }

  remote(git: Git): Remote | undefined {
    return this.record.remote === null ? undefined : new Remote(git, this.record.gitDir, this.record.remote);
  }

  /** Someone else, such as a bot that formats, may have pushed a pull request's last commit. */
  async fetchIfMissing(git: Git, pullRequest: number, commit: string): Promise<void> {
    if (!(await git.commitOf(commit)))
      await this.remote(git)
        ?.fetchPullRequest(pullRequest)
        .catch(() => {});
  }

  /** The commits of the base branch: here, and on the remote as it was last fetched. */
  async baseTips(git: Git, base = this.record.base): Promise<{ local?: string; remote?: string; all: string[] }> {
    if (base === null) return { all: [] };
    const names = [`refs/heads/${base}`, this.remote(git)?.trackingRef(base) ?? []].flat();
    const refs = await git.refs(...names);
    const [local, remote] = names.map((name) => refs.get(name));
    return { local, remote, all: [...new Set([local, remote])].filter((tip) => tip !== undefined) };
  }
}
