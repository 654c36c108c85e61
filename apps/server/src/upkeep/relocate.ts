// The database and git both know worktrees by their whole paths, which a restore elsewhere has to mend.

import { existsSync } from 'node:fs';
import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Git } from '../git/git.ts';
import type { Database } from '../store/database.ts';
import { keyed } from '../store/keyed.ts';
import type { WorktreeRecord } from '../worktrees/worktree.ts';

export interface Move {
  from: string;
  to: string;
}

const PLAIN_COLUMNS = ['sessions.cwd', 'repos.key', 'worktrees.key'];
const JSON_COLUMNS = [
  'sessions.command',
  'sessions.env',
  'repos.value',
  'worktrees.value',
  'places.value',
  'processes.value',
];

const moved = (path: string, { from, to }: Move) => (path.startsWith(`${from}/`) ? to + path.slice(from.length) : path);

/** Only a value that is itself a path in the old home changes. */
export function relocateRecords(database: Database, move: Move): void {
  const movedValue = (_: string, value: unknown) => (typeof value === 'string' ? moved(value, move) : value);
  database.function('moved', (path: string) => moved(path, move));
  database.function('moved_json', (json: string) => JSON.stringify(JSON.parse(json, movedValue)));
  for (const name of [...PLAIN_COLUMNS, ...JSON_COLUMNS]) {
    const [table, column] = name.split('.');
    database.exec(`UPDATE ${table} SET ${column} = ${JSON_COLUMNS.includes(name) ? 'moved_json' : 'moved'}(${column})`);
  }
}

/** Mends the small files by which roam's clones and their worktrees name each other. */
export async function relocateLinks(folder: string, names: string[], move: Move): Promise<void> {
  const links = names.filter((name) => basename(name) === '.git' || /\/\.git\/worktrees\/[^/]+\/gitdir$/.test(name));
  for (const path of links.map((name) => join(folder, name))) {
    if ((await stat(path)).isFile())
      await writeFile(
        path,
        (await readFile(path, 'utf8')).replace(/\/.*/, (named) => moved(named, move)),
      );
  }
}

/** Joins each restored worktree to its repository, where that is outside the home. Tells of those that stay apart. */
export async function rejoinWorktrees(database: Database, { from, to }: Move): Promise<string[]> {
  const notes: string[] = [];
  for (const { path, gitDir, adminDir, mainPath } of keyed<WorktreeRecord>(database, 'worktrees').all()) {
    if (!path.startsWith(`${to}/`)) continue;
    if (!existsSync(path))
      notes.push(`${path} is not in the backup. Its agent can resume only if ${mainPath} has its branch.`);
    if (!existsSync(path) || gitDir.startsWith(`${to}/`)) continue;
    const original = from + path.slice(to.length);
    if (from !== to && existsSync(original)) {
      // Two folders would share one index and one branch.
      await rm(join(path, '.git'), { force: true });
      notes.push(`${path} has its files, but is no worktree, since ${original} still is.`);
    } else if (!existsSync(adminDir)) {
      notes.push(
        `${path} has its files, but its commits are in ${mainPath}. Put that back, and run \`git worktree repair\` in the first.`,
      );
    } else if (from !== to) {
      await new Git(path, process.env as Record<string, string>).attempt(['worktree', 'repair']);
    }
  }
  return notes;
}
