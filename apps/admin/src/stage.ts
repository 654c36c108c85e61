// Unpacks and checks a backup, and adapts it to this home, before anything in the home is changed.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { basename, join, relative } from 'node:path';
import type { Readable } from 'node:stream';
import { findHome, type Home } from '@roam/home/home';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { type Database, openDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { isWithin } from '@roam/server/platform/folders';
import { BACKUP_FORMAT, listSessionIds, MANIFEST, type Manifest, manifestSchema } from './archive.ts';
import { type Move, relocateLinks, relocateRecords } from './relocate.ts';
import { unpack } from './unpack.ts';

export interface Staged {
  folder: string;
  manifest: Manifest;
  /** The paths that were unpacked, relative to `folder`. */
  names: string[];
  moves: Move[];
  sessionCount: number;
  /** Where the backed-up home may still be running, such as "on HOST". If this is set, the agents are left stopped. */
  originalLocation: string | undefined;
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

function planMoves(home: Home, { root, userHome }: Manifest): Move[] {
  const hasNewUserHome = userHome !== undefined && !existsSync(userHome);
  return [{ from: root, to: home.root }, ...(hasNewUserHome ? [{ from: userHome, to: homedir() }] : [])];
}

function findOriginalHome(home: Home, manifest: Manifest): string | undefined {
  if (manifest.hostname !== undefined && manifest.hostname !== hostname()) return `on ${manifest.hostname}`;
  const isBeside = manifest.root !== home.root && existsSync(findHome({ ROAM_HOME: manifest.root }).sessions);
  return isBeside ? `in ${manifest.root}` : undefined;
}

/** Once an agent is marked as stopped, no reboot, schedule or waiting message will start it. */
function stopEverySession(database: Database): void {
  database.exec(`UPDATE sessions SET stop_requested = 1, dormant = NULL
    WHERE ended_at IS NULL OR dormant NOT NULL OR id IN (SELECT session_id FROM schedules)`);
}

/** Unpacks a complete, checked home into `folder`. `home.root` must be a real path, with no symbolic links. */
export async function stage(home: Home, from: Readable, folder: string): Promise<Staged> {
  try {
    const names = await unpack(from, folder);
    const manifest = manifestSchema.parse(JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')));
    if (manifest.format > BACKUP_FORMAT)
      throw new RoamError('unsupported-version', `That backup is from roam ${manifest.version}.`, 'Upgrade roam.');
    if (!names.includes(basename(home.database))) throw new Error('it has no database');
    const moves = planMoves(home, manifest);
    const originalLocation = findOriginalHome(home, manifest);

    const sessionCount = await withDatabase(join(folder, basename(home.database)), (database) => {
      if (database.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('its database is damaged');
      relocateRecords(database, moves);
      if (originalLocation) stopEverySession(database);
      return listSessionIds(database).length;
    });
    const work = [home.clones, home.worktrees].map((path) => relative(home.root, path));
    await relocateLinks(
      folder,
      names.filter((name) => work.some((top) => isWithin(name, top))),
      moves,
    );
    return { folder, manifest, names, moves, sessionCount, originalLocation };
  } catch (error) {
    if (error instanceof RoamError) throw error;
    throw new RoamError(
      'bad-request',
      `That backup cannot be restored: ${errorMessage(error)}.`,
      'Nothing was changed. Use a complete .tar.gz file from `roam backup`.',
    );
  }
}
