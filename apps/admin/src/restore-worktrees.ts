// After a restore's files are in place: gives every worktree a repository again.

import { existsSync } from 'node:fs';
import { cp, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import type { Home } from '@roam/home/home';
import { messageOf } from '@roam/protocol/errors';
import { pathIn } from '@roam/server/code/worktrees/worktree';
import { isWithin } from '@roam/server/host/folders';
import type { Database } from '@roam/server/platform/database/database';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { keyedTable } from '@roam/server/platform/database/tables';
import { firstFree } from '@roam/server/platform/references';
import { globSync } from 'tinyglobby';
import { REPOSITORIES } from './archive.ts';
import { gitIn, gitOn } from './git-access.ts';
import { rejoin } from './rejoin.ts';
import { moved, relocateRecords } from './relocate.ts';
import type { Staged } from './stage.ts';

/** Worktrees that were moved aside stay worktrees there, and no longer share an index with the restored ones. */
export async function relinkMovedAside(home: Home, aside: string): Promise<void> {
  const toAside = (path: string) => moved(path, [{ from: home.root, to: aside }]);
  for (const name of globSync('*/*/.git', { cwd: toAside(home.worktrees), dot: true })) {
    const link = join(toAside(home.worktrees), name);
    const named = pathIn(link, 'gitdir: ');
    const adminDir = named && [toAside(named), named].find(existsSync);
    if (!adminDir || pathIn(join(adminDir, 'gitdir')) !== join(home.worktrees, name)) continue;
    await writeFile(link, `gitdir: ${adminDir}\n`);
    await writeFile(join(adminDir, 'gitdir'), `${link}\n`);
  }
}

/** Makes one of roam's own clones out of the backup's copy of a repository that is gone. Gives its git folder. */
async function recreateRepository(home: Home, database: Database, record: WorktreeRecord, savedGitDir: string) {
  const repos = keyedTable(database, 'repos');
  const name = repos.all().find(({ gitDir }) => gitDir === record.gitDir)?.name ?? basename(dirname(record.path));
  const path = firstFree(join(home.clones, name), existsSync);
  const gitDir = join(path, '.git');
  const filter = (file: string) => relative(savedGitDir, file) !== 'worktrees';
  await cp(savedGitDir, gitDir, { recursive: true, verbatimSymlinks: true, filter });
  await gitOn(gitDir).text(['config', 'core.bare', 'false']);
  await gitOn(gitDir).attempt(['config', '--unset', 'core.worktree']);
  await gitIn(path).attempt(['reset', '--quiet', '--hard']);

  relocateRecords(database, [{ from: record.gitDir, to: gitDir }]);
  repos.set(gitDir, { name, path, gitDir, isClone: true });
  const worktrees = keyedTable(database, 'worktrees');
  for (const other of worktrees.all())
    if (other.gitDir === gitDir) worktrees.set(other.path, { ...other, mainPath: path });
  return gitDir;
}

/** `kept` are the paths that the restore left as they were. Gives notes for the user. */
export async function restoreWorktrees(home: Home, database: Database, staged: Staged, aside: string, kept: string[]) {
  const { manifest, moves, folder: staging } = staged;
  const table = keyedTable(database, 'worktrees');
  const isKept = (path: string) => kept.some((other) => isWithin(path, other));
  const restored = new Set(staged.names.map((name) => join(home.root, name)));
  const links = [...restored].filter((path) => basename(path) === '.git');
  const savedGitDirs = new Map(
    manifest.repositories.map((gitDir, index) => [moved(gitDir, moves), join(staging, REPOSITORIES, `${index}`)]),
  );
  const latest = database.prepare('SELECT value FROM worktrees WHERE key = ?').pluck();
  const notes: string[] = [];

  async function restoreOne(record: WorktreeRecord): Promise<void> {
    const { path, gitDir, mainPath } = record;
    // A clone that was kept has its copy from the backup still in the staging folder.
    const savedGitDir = savedGitDirs.get(gitDir) ?? moved(gitDir, [{ from: home.root, to: staging }]);
    const isSaved = savedGitDir !== gitDir && existsSync(savedGitDir);
    if (!existsSync(join(gitDir, 'HEAD'))) {
      if (!isSaved) throw new Error(`its commits are in ${mainPath}, which is gone`);
      const recreated = await recreateRepository(home, database, record, savedGitDir);
      savedGitDirs.set(recreated, savedGitDir);
      notes.push(`The repository ${mainPath} is gone, so its copy from the backup is now ${dirname(recreated)}.`);
      return restoreOne({ ...record, gitDir: recreated, mainPath: dirname(recreated) });
    }
    const joined = await rejoin({
      record,
      savedGitDir: isSaved ? savedGitDir : undefined,
      submoduleLinks: links.filter((link) => isWithin(link, path) && dirname(link) !== path),
      earlierPaths: [manifest.root, aside].map((to) => moved(path, [{ from: home.root, to }])),
      backedUpAt: manifest.createdAt,
      scratchFolder: staging,
    });
    table.set(path, joined.record);
    notes.push(...joined.notes);
  }

  for (const { path } of table.all().filter(({ path }) => isWithin(path, home.root) && !isKept(path))) {
    // Recreating a repository changes the records of its other worktrees.
    const record = decodeRecord('worktrees', `${latest.get(path)}`);
    if (!existsSync(path))
      notes.push(`${path} is not in the backup. Its agent can resume only if ${record.mainPath} has its branch.`);
    // A clone and its worktrees that both came from the backup agree already.
    const cameTogether = restored.has(record.gitDir) && !isKept(record.gitDir);
    if (!restored.has(join(path, '.git')) || cameTogether) continue;
    await restoreOne(record).catch(async (error) => {
      // A link to a repository that comes back later would put these files under its later commits.
      await rm(join(path, '.git'), { force: true });
      const cause = messageOf(error).replace(/\.$/, '');
      notes.push(`${path} has its files, but is no worktree: ${cause}. Put the repository back, and restore again.`);
    });
  }
  return notes;
}
