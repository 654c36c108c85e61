import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { Counts } from '@roam/protocol/work';
import pLimit from 'p-limit';
import { Git } from '../git/git.ts';
import type { Variables } from '../git/program.ts';
import { Remote } from '../git/remote.ts';

export interface WorktreeRecord {
  path: string;
  /** Its repository's, and its own within that. The second is empty until git has made it. */
  gitDir: string;
  adminDir: string;
  mainPath: string;
  /** roam made it. It never removes one that it only found an agent in. */
  isOwn: boolean;
  /** The branch that it began on, and whether roam made that too. */
  branch: string | null;
  ownsBranch: boolean;
  /** The commit that it began at, and the base's at that time. */
  start: string;
  baseCommit: string;
  /** The branch that its work goes into. */
  base: string | null;
  remote: string | null;
  /** It began from the remote's copy of the base, and not the local one. */
  followsRemote: boolean;
  pullRequest?: number;
  /** Where the branch of a pull request from a fork is pushed. */
  fork?: { url: string; branch: string; pushed?: string };
  /** The session that runs the set-up command. */
  madeFor?: string;
  /** Commits known to be merged, which the history of the base may not show. */
  mergedTips: string[];
  createdAt: string;
  seen?: Seen;
}

/** What the last look at it found. */
export interface Seen {
  branch: string | null;
  head: string | null;
  counts: Counts | null;
  isMerged: boolean;
}

export class Worktree {
  record: WorktreeRecord;
  /** While it is being made or removed, nothing else may take it or delete it. */
  isInFlux = false;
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

  get isIntact(): boolean {
    return existsSync(join(this.path, '.git')) && existsSync(this.record.adminDir);
  }

  update(change: Partial<WorktreeRecord>): void {
    const record = { ...this.record, ...change };
    if (JSON.stringify(record) === JSON.stringify(this.record)) return;
    this.store(record);
    this.record = record;
  }

  noteMerged(tip: string): void {
    this.update({ mergedTips: [...new Set([...this.record.mergedTips, tip])] });
  }

  git(env: Variables): Git {
    // Otherwise git would take a folder that has lost its link for part of whatever repository lies above.
    if (this.isIntact) return new Git(this.path, env, { GIT_CEILING_DIRECTORIES: dirname(this.path) });
    throw new RoamError(
      'missing-folder',
      `The worktree ${this.path} is gone, or has lost its repository at ${this.record.mainPath}.`,
      'If the repository was moved, move it back. Otherwise `roam rm` removes the session.',
    );
  }

  /** A git for what all of the repository's checkouts share. */
  shared(env: Variables): Git {
    return new Git(this.record.gitDir, env, { GIT_DIR: this.record.gitDir });
  }

  remote(git: Git): Remote | undefined {
    return this.record.remote === null ? undefined : new Remote(git, this.record.gitDir, this.record.remote);
  }

  /** The commits of the base branch: here, and on the remote as it was last fetched. */
  async baseTips(git: Git): Promise<{ local?: string; remote?: string; all: string[] }> {
    const { base } = this.record;
    if (base === null) return { all: [] };
    const names = [`refs/heads/${base}`, this.remote(git)?.trackingRef(base) ?? []].flat();
    const refs = await git.refs(...names);
    const [local, remote] = names.map((name) => refs.get(name));
    return { local, remote, all: [...new Set([local, remote])].filter((tip) => tip !== undefined) };
  }
}
