import { existsSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import type { Location } from '../../host/git/locate.ts';
import type { Database } from '../../platform/database/database.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';
import { firstFree } from '../../platform/ids.ts';
import { repoNameFrom } from './names.ts';

/** The repositories that this home knows. */
export class Repos {
  /** Names that are kept for clones under way. */
  readonly reserved = new Set<string>();
  private readonly byGitDir: Map<string, RepoRecord>;
  private readonly table: KeyedTable<RepoRecord>;

  constructor(database: Database) {
    this.table = keyedTable(database, 'repos');
    this.byGitDir = new Map(this.table.all().map((repo) => [repo.gitDir, repo]));
  }

  all(): RepoRecord[] {
    return [...this.byGitDir.values()];
  }

  /** By its name, or the path of its main checkout. */
  find(reference: string): RepoRecord {
    const all = this.all();
    const repo = all.find(({ name }) => name === reference) ?? all.find(({ path }) => path === reference);
    if (repo) return repo;
    if (this.reserved.has(reference)) {
      throw new RoamError(
        'not-ready',
        `"${reference}" is still being cloned.`,
        '`roam repo ls` shows when it is ready.',
      );
    }
    const known = all.length > 0 ? ` The repositories are ${all.map(({ name }) => name).join(', ')}.` : '';
    throw new RoamError('unknown-repo', `No repository is named "${reference}".${known}`, '`roam repo add` adds one.');
  }

  /** The same, for use. */
  open(reference: string): RepoRecord {
    const repo = this.find(reference);
    if (existsSync(repo.gitDir)) return repo;
    throw new RoamError(
      'missing-folder',
      `The repository "${repo.name}" is no longer at ${repo.path}.`,
      'Move it back, or use `roam repo rm` and add it again.',
    );
  }

  /** Gives the repository at a location, which becomes known if it was not. */
  know({ gitDir, mainPath: path }: Location, wanted?: string, isClone = false): RepoRecord {
    const known = this.byGitDir.get(gitDir);
    if (known && (wanted ?? known.name) === known.name) return known;
    if (wanted !== undefined) this.checkNameIsFree(wanted);
    const repo = { path, gitDir, isClone, ...known, name: wanted ?? this.freeName(repoNameFrom(path)) };
    this.table.set(gitDir, repo);
    this.byGitDir.set(gitDir, repo);
    return repo;
  }

  /** What the repository of a worktree goes by, even if it was forgotten. */
  nameOf(gitDir: string): string {
    return this.byGitDir.get(gitDir)?.name ?? repoNameFrom(gitDir);
  }

  forget({ gitDir }: RepoRecord): void {
    this.table.delete(gitDir);
    this.byGitDir.delete(gitDir);
  }

  freeName(stem: string, isAlsoTaken = (_: string) => false): string {
    return firstFree(stem, (name) => this.has(name) || isAlsoTaken(name));
  }

  checkNameIsFree(name: string): void {
    if (!this.has(name)) return;
    throw new RoamError('name-taken', `Another repository is named "${name}".`, 'Choose another name with --name.');
  }

  private has(name: string): boolean {
    return this.reserved.has(name) || this.all().some((repo) => repo.name === name);
  }
}
