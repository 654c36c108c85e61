// The step of a restore that links every worktree to a repository again, once the files are in place.

import { existsSync } from 'node:fs';
import { cp, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import type { Home } from '@roam/home/home';
import { errorMessage } from '@roam/protocol/errors';
import { checkpointRef } from '@roam/server/code/checkpoints/format';
import { readPathFile } from '@roam/server/code/worktrees/worktree';
import type { Database } from '@roam/server/platform/database/database';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { keyedTable } from '@roam/server/platform/database/tables';
import { isWithin } from '@roam/server/platform/folders';
import { firstFree } from '@roam/server/platform/ids';
import { globSync } from 'tinyglobby';
import { listSessionIds, REPOSITORIES } from './archive.ts';
import { listArchivedWorktrees } from './archived-worktrees.ts';
import { gitInCheckout, gitOnGitDir } from './git-access.ts';
import { relinkWorktree } from './relink-worktree.ts';
import { applyMoves, relocateRecords } from './relocate.ts';
import { restoreRefs } from './restore-refs.ts';
import type { Staged } from './stage.ts';

/** Relinks the worktrees that were moved aside, so that they still work and do not share an index with the restored ones. */
export async function relinkMovedAside(home: Home, aside: string): Promise<void> {
  const toAside = (path: string) => applyMoves(path, [{ from: home.root, to: aside }]);
  for (const name of globSync('*/*/.git', { cwd: toAside(home.worktrees), dot: true })) {
    const link = join(toAside(home.worktrees), name);
    const named = readPathFile(link, 'gitdir: ');
    const adminDir = named && [toAside(named), named].find(existsSync);
    if (!adminDir || readPathFile(join(adminDir, 'gitdir')) !== join(home.worktrees, name)) continue;
    await writeFile(link, `gitdir: ${adminDir}\n`);
    await writeFile(join(adminDir, 'gitdir'), `${link}\n`);
  }
}

/** Turns the backup's copy of a missing repository into one of roam's own clones. Returns the clone's git folder. */
async function recreateRepository(home: Home, database: Database, record: WorktreeRecord, savedGitDir: string) {
  const repos = keyedTable(database, 'repos');
  const name = repos.all().find(({ gitDir }) => gitDir === record.gitDir)?.name ?? basename(dirname(record.path));
  const path = firstFree(join(home.clones, name), existsSync);
  const gitDir = join(path, '.git');
  const filter = (file: string) => relative(savedGitDir, file) !== 'worktrees';
  await cp(savedGitDir, gitDir, { recursive: true, verbatimSymlinks: true, filter });
  await gitOnGitDir(gitDir).text(['config', 'core.bare', 'false']);
  await gitOnGitDir(gitDir).attempt(['config', '--unset', 'core.worktree']);
  await gitInCheckout(path).attempt(['reset', '--quiet', '--hard']);

  relocateRecords(database, [{ from: record.gitDir, to: gitDir }]);
  repos.set(gitDir, { name, path, gitDir, isClone: true });
  const worktrees = keyedTable(database, 'worktrees');
  for (const other of worktrees.all())
    if (other.gitDir === gitDir) worktrees.set(other.path, { ...other, mainPath: path });
  database
    .prepare(
      `UPDATE archives SET value = json_set(value, '$.worktree.mainPath', ?) WHERE value ->> '$.worktree.gitDir' = ?`,
    )
    .run(path, gitDir);
  return gitDir;
}

/** `kept` are the paths that the restore left untouched. Returns notes for the user. */
export async function restoreWorktrees(home: Home, database: Database, staged: Staged, aside: string, kept: string[]) {
  const { manifest, moves, folder: staging } = staged;
  const table = keyedTable(database, 'worktrees');
  const isKept = (path: string) => kept.some((other) => isWithin(path, other));
  const restored = new Set(staged.names.map((name) => join(home.root, name)));
  const links = [...restored].filter((path) => basename(path) === '.git');
  const savedGitDirs = new Map(
    manifest.repositories.map((gitDir, index) => [applyMoves(gitDir, moves), join(staging, REPOSITORIES, `${index}`)]),
  );
  const latest = database.prepare('SELECT value FROM worktrees WHERE key = ?').pluck();
  const notes: string[] = [];

  /** Returns where the record's repository is now, and the backup's copy of it, if there is one. */
  async function findRepository(record: WorktreeRecord): Promise<{ gitDir: string; saved: string | undefined }> {
    const { gitDir, mainPath } = record;
    // If a clone was left untouched, the backup's copy of it is still in the staging folder.
    const savedGitDir = savedGitDirs.get(gitDir) ?? applyMoves(gitDir, [{ from: home.root, to: staging }]);
    const isSaved = savedGitDir !== gitDir && existsSync(savedGitDir);
    if (existsSync(join(gitDir, 'HEAD'))) return { gitDir, saved: isSaved ? savedGitDir : undefined };
    if (!isSaved) throw new Error(`its commits are in ${mainPath}, which is gone`);
    const recreated = await recreateRepository(home, database, record, savedGitDir);
    savedGitDirs.set(recreated, savedGitDir);
    notes.push(`The repository ${mainPath} is gone, so its copy from the backup is now ${dirname(recreated)}.`);
    return { gitDir: recreated, saved: savedGitDir };
  }

  async function restoreOne(record: WorktreeRecord): Promise<void> {
    const { path } = record;
    const { gitDir, saved } = await findRepository(record);
    const joined = await relinkWorktree({
      record: gitDir === record.gitDir ? record : { ...record, gitDir, mainPath: dirname(gitDir) },
      savedGitDir: saved,
      submoduleLinks: links.filter((link) => isWithin(link, path) && dirname(link) !== path),
      earlierPaths: [manifest.root, aside].map((to) => applyMoves(path, [{ from: home.root, to }])),
      backedUpAt: manifest.createdAt,
      scratchFolder: staging,
    });
    table.set(path, joined.record);
    notes.push(...joined.notes);
  }

  for (const { path } of table.all().filter(({ path }) => isWithin(path, home.root) && !isKept(path))) {
    // The record is read again, because recreating a repository changes the records of all its worktrees.
    const record = decodeRecord('worktrees', `${latest.get(path)}`);
    if (!existsSync(path))
      notes.push(`${path} is not in the backup. Its agent can resume only if ${record.mainPath} has its branch.`);
    // If the clone and the worktree both came from the backup, they are consistent already.
    const cameTogether = restored.has(record.gitDir) && !isKept(record.gitDir);
    if (!restored.has(join(path, '.git')) || cameTogether) continue;
    await restoreOne(record).catch(async (error) => {
      // The link is removed. If the repository came back later, these old files would seem to undo its newer commits.
      await rm(join(path, '.git'), { force: true });
      const cause = errorMessage(error).replace(/\.$/, '');
      notes.push(
        `${path} has its files, but is no longer a git worktree: ${cause}. Put the repository back, and restore again.`,
      );
    });
  }

  const archived = listArchivedWorktrees(database);
  const refs = [...listSessionIds(database).map(checkpointRef), ...archived.flatMap(({ rescueRefs }) => rescueRefs)];
  const withRepository = table.all().filter(({ gitDir }) => existsSync(join(gitDir, 'HEAD')));
  const records = [...withRepository, ...archived.map(({ worktree }) => worktree)];
  for (const record of new Map(records.map((each) => [each.gitDir, each])).values()) {
    try {
      const { gitDir, saved } = await findRepository(record);
      if (saved) await restoreRefs(saved, gitDir, refs);
    } catch (error) {
      const cause = errorMessage(error).replace(/\.$/, '');
      notes.push(`The checkpoints of ${record.mainPath} are not back: ${cause}. Rewinding and unarchiving need them.`);
    }
  }
  return notes;
}
