// Unpacks and checks a backup, and makes it fit this home, before anything in the home changes.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { basename, join, relative } from 'node:path';
import type { Readable } from 'node:stream';
import { findHome, type Home } from '@roam/home/home';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { isWithin } from '@roam/server/host/folders';
import { type Database, openDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { BACKUP_FORMAT, MANIFEST, type Manifest, manifestSchema } from './archive.ts';
import { type Move, moved, relocateLinks, relocateRecords } from './relocate.ts';
import { unpack } from './unpack.ts';

export interface Staged {
  folder: string;
  manifest: Manifest;
  /** The paths that were unpacked, from the folder. */
  names: string[];
  moves: Move[];
  sessionCount: number;
  /** The sessions whose folder has another path now. */
  movedIds: Set<string>;
  /** Where the original may still be running, so that this copy's agents were left stopped. */
  original: string | undefined;
}

export async function withDatabase<Result>(
  path: string,
  use: (database: Database) => Result,
): Promise<Awaited<Result>> {
  const database = openDatabase(path, MIGRATIONS);
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

function movesTo(home: Home, { root, userHome }: Manifest): Move[] {
  const hasNewUserHome = userHome !== undefined && !existsSync(userHome);
  return [{ from: root, to: home.root }, ...(hasNewUserHome ? [{ from: userHome, to: homedir() }] : [])];
}

function originalOf(home: Home, manifest: Manifest): string | undefined {
  if (manifest.hostname !== undefined && manifest.hostname !== hostname()) return `on ${manifest.hostname}`;
  const isBeside = manifest.root !== home.root && existsSync(findHome({ ROAM_HOME: manifest.root }).sessions);
  return isBeside ? `in ${manifest.root}` : undefined;
}

/** A stopped agent is not started by a reboot, a schedule or a waiting message. */
function stopEverySession(database: Database): void {
  database.exec(`UPDATE sessions SET stop_requested = 1, dormant = NULL
    WHERE ended_at IS NULL OR dormant NOT NULL OR id IN (SELECT session_id FROM schedules)`);
}

/** Leaves a whole, checked home in `folder`. The home's root must be its real path. */
export async function stage(home: Home, from: Readable, folder: string): Promise<Staged> {
  try {
    const names = await unpack(from, folder);
    const manifest = manifestSchema.parse(JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')));
    if (manifest.format > BACKUP_FORMAT)
      throw new RoamError('unsupported-version', `That backup is from roam ${manifest.version}.`, 'Upgrade roam.');
    if (!names.includes(basename(home.database))) throw new Error('it has no database');
    const moves = movesTo(home, manifest);
    const original = originalOf(home, manifest);

    const sessions = await withDatabase(join(folder, basename(home.database)), (database) => {
      if (database.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('its database is damaged');
      const before = database.prepare<[], { id: string; cwd: string }>('SELECT id, cwd FROM sessions').all();
      relocateRecords(database, moves);
      if (original) stopEverySession(database);
      return before;
    });
    const work = [home.clones, home.worktrees].map((path) => relative(home.root, path));
    await relocateLinks(
      folder,
      names.filter((name) => work.some((top) => isWithin(name, top))),
      moves,
    );
    const movedIds = new Set(sessions.filter(({ cwd }) => moved(cwd, moves) !== cwd).map(({ id }) => id));
    return { folder, manifest, names, moves, sessionCount: sessions.length, movedIds, original };
  } catch (error) {
    if (error instanceof RoamError) throw error;
    throw new RoamError(
      'bad-request',
      `That backup cannot be restored: ${messageOf(error)}.`,
      'Nothing was changed. Give a whole .tar.gz from `roam backup`.',
    );
  }
}
