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

export function relocateRecords(database: Database, { from, to }: Move): void {
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  for (const name of [...PLAIN_COLUMNS, ...JSON_COLUMNS]) {
    const [table, column] = name.split('.');
    const paths = [`${from}/`, `${to}/`].map((path) => (JSON_COLUMNS.includes(name) ? inJson(path) : path));
    database.prepare(`UPDATE ${table} SET ${column} = replace(${column}, ?, ?)`).run(paths);
  }
}

/** Mends the small files by which roam's clones and their worktrees name each other. */
export async function relocateLinks(folder: string, names: string[], { from, to }: Move): Promise<void> {
  const links = names.filter((name) => basename(name) === '.git' || /\/\.git\/worktrees\/[^/]+\/gitdir$/.test(name));
  for (const path of links.map((name) => join(folder, name))) {
    if ((await stat(path)).isFile())
      await writeFile(path, (await readFile(path, 'utf8')).split(`${from}/`).join(`${to}/`));
  }
}

/** Joins each restored worktree to its repository, where that is outside the home. Tells of those that stay apart. */
export async function rejoinWorktrees(database: Database, { from, to }: Move): Promise<string[]> {
  const notes: string[] = [];
  for (const { path, gitDir, adminDir, mainPath } of keyed<WorktreeRecord>(database, 'worktrees').all()) {
    if (!path.startsWith(`${to}/`) || !existsSync(path) || gitDir.startsWith(`${to}/`)) continue;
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
