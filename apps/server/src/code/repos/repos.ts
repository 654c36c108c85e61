import { existsSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import { didYouMean } from '@roam/protocol/near-match';
import type { RepoLocation } from '../../host/git/locate.ts';
import type { Database } from '../../platform/database/database.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';
import { firstFree } from '../../platform/ids.ts';
import { repoNameFrom } from './names.ts';

/** The registry of known repositories. */
export class Repos {
  /** The names that are reserved for clones in progress. */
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

  /** Finds a repository by its name or by the path of its main checkout. Throws if there is none. */
  find(reference: string): RepoRecord {
    const all = this.all();
    const repo = all.find(({ name }) => name === reference) ?? all.find(({ path }) => path === reference);
    if (repo) return repo;
    if (this.reserved.has(reference)) {
      throw new RoamError('not-ready', `"${reference}" is still being cloned.`, {
        cli: '`roam repo ls` shows when it is ready.',
        web: 'Wait until the clone has finished.',
      });
    }
    const names = all.map(({ name }) => name);
    const known = names.length > 0 ? ` The repositories are ${names.join(', ')}.` : '';
    const remedy = {
      cli: `${didYouMean(reference, names)}\`roam repo add\` adds one.`,
      web: 'Choose another repository, or add this one in the menu of repositories.',
    };
    throw new RoamError('unknown-repo', `No repository is named "${reference}".${known}`, remedy);
  }

  /** Like `find`, but also throws if the repository's folder no longer exists. */
  requireOnDisk(reference: string): RepoRecord {
    const repo = this.find(reference);
    if (existsSync(repo.gitDir)) return repo;
    throw new RoamError('missing-folder', `The repository "${repo.name}" is no longer at ${repo.path}.`, {
      cli: 'Move it back, or use `roam repo rm` and add it again.',
      web: 'Move it back, or choose another repository.',
    });
  }

  /** Returns the repository at a location, and registers it first if it is new. */
  register({ gitDir, mainPath: path }: RepoLocation, requestedName?: string, isClone = false): RepoRecord {
    const known = this.byGitDir.get(gitDir);
    if (known && (requestedName ?? known.name) === known.name) return known;
    if (requestedName !== undefined) this.checkNameIsFree(requestedName);
    const repo = { path, gitDir, isClone, ...known, name: requestedName ?? this.freeName(repoNameFrom(path)) };
    this.table.set(gitDir, repo);
    this.byGitDir.set(gitDir, repo);
    return repo;
  }

  /** Returns a repository's name. If it is no longer registered, the name is derived from its folder. */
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
    throw new RoamError('name-taken', `Another repository is named "${name}".`, {
      cli: 'Choose another name with --name.',
      web: 'Choose another name.',
    });
  }

  private has(name: string): boolean {
    return this.reserved.has(name) || this.all().some((repo) => repo.name === name);
  }
}
