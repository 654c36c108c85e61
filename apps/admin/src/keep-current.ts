// Finds what a restore must leave untouched: whatever is running, with its worktree, and clones that have newer commits.

import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Home } from '@roam/home/home';
import { checkpointRef } from '@roam/server/code/checkpoints/format';
import { readPathFile } from '@roam/server/code/worktrees/worktree';
import type { DetachedProcess } from '@roam/server/host/holders/detached';
import { readRecordCopy } from '@roam/server/host/record-copy';
import { findDamage } from '@roam/server/platform/database/damage';
import type { Database } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { isWithin, realFolder } from '@roam/server/platform/folders';
import { firstFree } from '@roam/server/platform/ids';
import { gitOnGitDir } from './git-access.ts';
import { withDatabase } from './stage.ts';

/** Returns the folder that is `depth` levels below `parent` and contains `path`, as a list of one or none. */
function folderBelow(parent: string, depth: number, path: string | undefined): string[] {
  const steps = path && isWithin(path, parent) ? relative(parent, path).split('/').filter(Boolean) : [];
  const folder = join(parent, ...steps.slice(0, depth));
  return steps.length >= depth && existsSync(folder) ? [folder] : [];
}

/** Returns the folders of running sessions and processes, and the worktrees and clones that they work in. */
export function pathsInUse(home: Home, running: DetachedProcess[]): string[] {
  const paths = running.flatMap(({ kind, id, program }) => {
    const cwd = realFolder(`${readRecordCopy(home[kind](id))?.sessions?.cwd ?? program?.env.PWD ?? '/'}`);
    const worktrees = folderBelow(home.worktrees, 2, cwd);
    const adminDirs = worktrees.map((worktree) => readPathFile(join(worktree, '.git'), 'gitdir: '));
    const clones = [cwd, ...adminDirs].flatMap((path) => folderBelow(home.clones, 1, path));
    return [home[kind](id), ...worktrees, ...clones];
  });
  return [...new Set(paths)];
}

/** Returns false for a damaged clone even if it has newer commits, so that it is replaced. It is moved aside, not deleted. */
async function hasLaterCommits(gitDir: string, savedGitDir: string): Promise<boolean> {
  const current = gitOnGitDir(gitDir);
  // A checkpoint is not the user's commit, and merely looking at a session's changes takes one.
  const excluded = ['--exclude=refs/remotes/*', `--exclude=${checkpointRef('*')}`];
  const tips = await current.tryText('rev-list', '--no-walk', ...excluded, '--all');
  if (!tips) return false;
  const found = await gitOnGitDir(savedGitDir).tryText('rev-list', '--no-walk', '--all');
  const saved = new Set(found?.split('\n'));
  const others = tips.split('\n').filter((tip) => !saved.has(tip));
  const lacking = await gitOnGitDir(savedGitDir).attempt(['rev-list', '--max-count=1', '--stdin', '--not', '--all'], {
    input: others.map((tip) => `${tip}\n`).join(''),
  });
  if (lacking.code === 0 && lacking.stdout === '') return false;
  return (await current.attempt(['fsck', '--connectivity-only', '--no-dangling'])).code === 0;
}

export async function clonesWithLaterCommits(home: Home, staging: string): Promise<string[]> {
  const saved = join(staging, relative(home.root, home.clones));
  const clones: string[] = [];
  for (const name of existsSync(saved) ? readdirSync(saved) : []) {
    const [gitDir, savedGitDir] = [join(home.clones, name, '.git'), join(saved, name, '.git')];
    if (existsSync(gitDir) && (await hasLaterCommits(gitDir, savedGitDir))) clones.push(join(home.clones, name));
  }
  return clones;
}

/** Copies the rows that match. A primary key that is one integer is left out, so that each row gets a new number. */
function copyRows(from: Database, to: Database, table: string, condition: string, value: string): void {
  const columns = from
    .prepare<[string], string>(`WITH fields AS (SELECT * FROM pragma_table_info(?))
      SELECT name FROM fields WHERE NOT (pk AND type = 'INTEGER' AND (SELECT max(pk) FROM fields) = 1)`)
    .pluck()
    .all(table);
  const insert = to.prepare(`INSERT OR REPLACE INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`);
  const select = from.prepare<[string], unknown[]>(`SELECT ${columns} FROM ${table} WHERE ${condition} ORDER BY rowid`);
  for (const row of select.raw().all(value)) insert.run(row);
}

/** Copies all of a session's rows. If a restored session has the same name, that one is renamed. */
function copySession(current: Database, restored: Database, id: string): void {
  const name = current.prepare<[string], string>('SELECT name FROM sessions WHERE id = ?').pluck().get(id);
  if (name === undefined) return;
  restored.prepare('DELETE FROM sessions WHERE id = ?').run(id);
  const named = restored.prepare('SELECT 1 FROM sessions WHERE name = ?');
  const freeName = firstFree(`${name}-restored`, (other) => named.get(other) !== undefined);
  restored.prepare('UPDATE sessions SET name = ? WHERE name = ?').run(freeName, name);

  copyRows(current, restored, 'sessions', 'id = ?', id);
  const tables = current.prepare<[], string>(`SELECT DISTINCT owner.name FROM sqlite_schema AS owner,
    pragma_table_info(owner.name) AS field WHERE owner.type = 'table' AND field.name = 'session_id'`);
  for (const table of tables.pluck().all()) copyRows(current, restored, table, 'session_id = ?', id);
}

/**
 * Copies the current rows of whatever is left untouched into the restored database. If the current database is missing
 * or damaged, the next server rebuilds those rows.
 */
export async function copyCurrentRows(home: Home, restoredPath: string, running: DetachedProcess[], kept: string[]) {
  if (running.length === 0 || !existsSync(home.database) || findDamage(home.database, MIGRATIONS)) return;
  await withDatabase(home.database, (current) =>
    withDatabase(restoredPath, (restored) => {
      for (const { kind, id } of running) {
        if (kind === 'session') copySession(current, restored, id);
        else copyRows(current, restored, 'processes', 'key = ?', id);
      }
      for (const path of kept) {
        copyRows(current, restored, 'worktrees', 'key = ?', path);
        copyRows(current, restored, 'repos', "key = (SELECT value ->> '$.gitDir' FROM worktrees WHERE key = ?)", path);
      }
    }),
  );
}
