// What a restore leaves as it is: whatever is running, with its worktree, and clones that have later commits.

import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Home } from '@roam/home/home';
import { pathIn } from '@roam/server/code/worktrees/worktree';
import { isWithin, realFolder } from '@roam/server/host/folders';
import type { Survivor } from '@roam/server/host/holders/survivors';
import { readRecords } from '@roam/server/ops/recovery/record-copies';
import { findDamage } from '@roam/server/platform/database/damage';
import type { Database } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { firstFree } from '@roam/server/platform/references';
import { gitOn } from './git-access.ts';
import { withDatabase } from './stage.ts';

/** The folder `depth` levels below `parent` that holds the path, if the path is in there. */
function folderBelow(parent: string, depth: number, path: string | undefined): string[] {
  const steps = path && isWithin(path, parent) ? relative(parent, path).split('/').filter(Boolean) : [];
  const folder = join(parent, ...steps.slice(0, depth));
  return steps.length >= depth && existsSync(folder) ? [folder] : [];
}

/** The own folders of what is running, and the worktrees and clones that it works in. */
export function pathsInUse(home: Home, living: Survivor[]): string[] {
  const paths = living.flatMap(({ kind, id, program }) => {
    const cwd = realFolder(`${readRecords(home[kind](id))?.sessions?.cwd ?? program?.env.PWD ?? '/'}`);
    const worktrees = folderBelow(home.worktrees, 2, cwd);
    const adminDirs = worktrees.map((worktree) => pathIn(join(worktree, '.git'), 'gitdir: '));
    const clones = [cwd, ...adminDirs].flatMap((path) => folderBelow(home.clones, 1, path));
    return [home[kind](id), ...worktrees, ...clones];
  });
  return [...new Set(paths)];
}

/** A damaged clone is replaced even so. It is moved aside, like all that a restore replaces. */
async function hasLaterCommits(gitDir: string, savedGitDir: string): Promise<boolean> {
  const present = gitOn(gitDir);
  const tips = await present.answer('rev-list', '--no-walk', '--exclude=refs/remotes/*', '--all');
  if (!tips) return false;
  const found = await gitOn(savedGitDir).answer('rev-list', '--no-walk', '--all');
  const saved = new Set(found?.split('\n'));
  const others = tips.split('\n').filter((tip) => !saved.has(tip));
  const lacking = await gitOn(savedGitDir).attempt(['rev-list', '--max-count=1', '--stdin', '--not', '--all'], {
    input: others.map((tip) => `${tip}\n`).join(''),
  });
  if (lacking.code === 0 && lacking.stdout === '') return false;
  return (await present.attempt(['fsck', '--connectivity-only', '--no-dangling'])).code === 0;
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

/** A column that only numbers the rows gets a new number. */
function copyRows(from: Database, to: Database, table: string, condition: string, value: string): void {
  const columns = from
    .prepare<[string], string>("SELECT name FROM pragma_table_info(?) WHERE NOT (pk AND type = 'INTEGER')")
    .pluck()
    .all(table);
  const insert = to.prepare(`INSERT OR REPLACE INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`);
  const select = from.prepare<[string], unknown[]>(`SELECT ${columns} FROM ${table} WHERE ${condition} ORDER BY rowid`);
  for (const row of select.raw().all(value)) insert.run(row);
}

function copySession(present: Database, restored: Database, id: string): void {
  const name = present.prepare<[string], string>('SELECT name FROM sessions WHERE id = ?').pluck().get(id);
  if (name === undefined) return;
  restored.prepare('DELETE FROM sessions WHERE id = ?').run(id);
  const named = restored.prepare('SELECT 1 FROM sessions WHERE name = ?');
  const freeName = firstFree(`${name}-restored`, (other) => named.get(other) !== undefined);
  restored.prepare('UPDATE sessions SET name = ? WHERE name = ?').run(freeName, name);

  copyRows(present, restored, 'sessions', 'id = ?', id);
  const tables = present.prepare<[], string>(`SELECT DISTINCT owner.name FROM sqlite_schema AS owner,
    pragma_table_info(owner.name) AS field WHERE owner.type = 'table' AND field.name = 'session_id'`);
  for (const table of tables.pluck().all()) copyRows(present, restored, table, 'session_id = ?', id);
}

/** Gives the restored database the present rows of what is kept. If those are lost, the next server rebuilds them. */
export async function carryRowsOver(home: Home, restoredPath: string, living: Survivor[], kept: string[]) {
  if (living.length === 0 || !existsSync(home.database) || findDamage(home.database, MIGRATIONS)) return;
  await withDatabase(home.database, (present) =>
    withDatabase(restoredPath, (restored) => {
      for (const { kind, id } of living) {
        if (kind === 'session') copySession(present, restored, id);
        else copyRows(present, restored, 'processes', 'key = ?', id);
      }
      for (const path of kept) {
        copyRows(present, restored, 'worktrees', 'key = ?', path);
        copyRows(present, restored, 'repos', "key = (SELECT value ->> '$.gitDir' FROM worktrees WHERE key = ?)", path);
      }
    }),
  );
}
