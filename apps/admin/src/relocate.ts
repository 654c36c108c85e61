// The database and git both store absolute paths. A restore into another folder has to rewrite them.

import { lstat, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Database } from '@roam/server/platform/database/database';
import { isWithin } from '@roam/server/platform/folders';
import { pathBytes } from './file-names.ts';

export interface Move {
  from: string;
  to: string;
}

const PLAIN_COLUMNS = ['sessions.cwd', 'repos.key', 'worktrees.key'];
const JSON_COLUMNS = [
  'sessions.command',
  'sessions.env',
  'agents.value',
  'repos.value',
  'worktrees.value',
  'places.value',
  'archives.value',
  'turns.value',
  'rewinds.value',
  'checkpoints.value',
  'processes.value',
  'departures.value',
  'arrivals.value',
];

/** Returns the path after the first move that applies to it. */
export function applyMoves(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => isWithin(path, from));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** Rewrites the stored values that are paths, and the entries of PATH. Paths inside longer text are left alone. */
export function relocateRecords(database: Database, moves: Move[]): void {
  const movedValue = (key: string, value: unknown) => {
    if (typeof value !== 'string') return value;
    return (key === 'PATH' ? value.split(':') : [value]).map((path) => applyMoves(path, moves)).join(':');
  };
  database.function('moved', (path: string) => applyMoves(path, moves));
  // A stored environment starts with spaces as padding, which has to be kept.
  database.function('moved_json', (json: string) =>
    json.replace(/\S.*/s, (text) => JSON.stringify(JSON.parse(text, movedValue))),
  );
  for (const name of [...PLAIN_COLUMNS, ...JSON_COLUMNS]) {
    const [table, column] = name.split('.');
    const mover = JSON_COLUMNS.includes(name) ? 'moved_json' : 'moved';
    database.exec(`UPDATE OR REPLACE ${table} SET ${column} = ${mover}(${column})`);
  }
}

/** Rewrites the `.git` and `gitdir` files by which roam's clones and their worktrees point at each other. */
export async function relocateLinks(folder: string, names: string[], moves: Move[]): Promise<void> {
  const links = names.filter((name) => basename(name) === '.git' || /\/\.git\/worktrees\/[^/]+\/gitdir$/.test(name));
  for (const path of links.map((name) => pathBytes(join(folder, name)))) {
    if (!(await lstat(path)).isFile()) continue;
    const link = await readFile(path, 'utf8');
    await writeFile(
      path,
      link.replace(/\/.*/, (named) => applyMoves(named, moves)),
    );
  }
}
