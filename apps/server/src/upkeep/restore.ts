import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { createHome, type Home } from '@roam/home/home';
import { isListening } from '@roam/home/unix-socket';
import type { Upkeep } from '@roam/home/upkeep';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { HOLDER_SOCKET } from '@roam/protocol/holder';
import { RUNNER_SOCKET } from '@roam/protocol/runner';
import { type Database, openDatabase } from '../store/database.ts';
import { lockHome } from '../store/lock.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { BACKUP_FORMAT, MANIFEST, manifestSchema, sessionIdsIn } from './archive.ts';
import { unlessGone } from './backup-paths.ts';
import { rejoinWorktrees, relocateLinks, relocateRecords } from './relocate.ts';
import { unpack } from './unpack.ts';

const STOP_FIRST = 'Run `roam up` if need be, and then `roam down --stop-sessions`.';

const namesIn = async (folder: string) => (await unlessGone(readdir(folder))) ?? [];

async function withDatabase<Result>(path: string, use: (database: Database) => Result): Promise<Awaited<Result>> {
  const database = openDatabase(path, MIGRATIONS);
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

function lockOrRefuse(home: Home) {
  try {
    return lockHome(home);
  } catch (error) {
    if (codeOf(error) !== 'already-running') throw error;
    throw new RoamError('already-running', 'The server is running.', 'Run `roam down --stop-sessions` first.');
  }
}

async function checkReplaceable(home: Home, force: boolean): Promise<void> {
  for (const [folder, socket] of [
    [home.sessions, HOLDER_SOCKET],
    [home.processes, RUNNER_SOCKET],
  ] as const) {
    for (const id of await namesIn(folder)) {
      if (await isListening(join(folder, id), socket))
        throw new RoamError('session-alive', 'Sessions or processes are still running here.', STOP_FIRST);
    }
  }
  const held = await Promise.all([home.sessions, home.clones, home.worktrees].map(namesIn));
  if (!force && held.flat().length > 0)
    throw new RoamError(
      'refused',
      `${home.root} has sessions or repositories.`,
      '`--force` moves them aside; or set ROAM_HOME to a new folder.',
    );
}

/** Leaves a whole, checked home in `staging`. */
async function stage(home: Home, from: Readable, staging: string) {
  const to = await realpath(home.root);
  try {
    const names = await unpack(from, staging);
    const { format, version, root, createdAt } = manifestSchema.parse(
      JSON.parse(await readFile(join(staging, MANIFEST), 'utf8')),
    );
    if (format > BACKUP_FORMAT)
      throw new RoamError('unsupported-version', `That backup is from roam ${version}.`, 'Upgrade roam.');
    const move = { from: root, to };
    if (!names.includes(basename(home.database))) throw new Error('it has no database');
    const sessions = await withDatabase(join(staging, basename(home.database)), (database) => {
      if (database.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('its database is damaged');
      relocateRecords(database, move);
      return sessionIdsIn(database).length;
    });
    await relocateLinks(staging, names, move);
    await rm(join(staging, MANIFEST));
    return { move, sessions, createdAt, files: names.filter((name) => name.includes('/')).length };
  } catch (error) {
    if (error instanceof RoamError) throw error;
    throw new RoamError(
      'bad-request',
      `That backup cannot be restored: ${messageOf(error)}.`,
      'Nothing was changed. Give a whole .tar.gz from `roam backup`.',
    );
  }
}

/** Nothing is deleted. Gives the folder that it all went to, if there was anything. */
async function moveAside(home: Home, incoming: string[]): Promise<string | undefined> {
  const aside = join(home.root, `before-restore-${new Date().toISOString().replace(/\D/g, '')}`);
  const database = ['', '-wal', '-shm'].map((suffix) => basename(home.database) + suffix);
  // Clones and worktrees stay if the backup has none, since its sessions may be in them.
  const names = new Set([...database, basename(home.sessions), basename(home.processes), ...incoming]);
  const present = [...names].filter((name) => existsSync(join(home.root, name)));
  if (present.length === 0) return undefined;
  await mkdir(aside);
  for (const name of present) await rename(join(home.root, name), join(aside, name));
  return aside;
}

export const restore: Upkeep['restore'] = async (home, from, { force }) => {
  createHome(home);
  const lock = lockOrRefuse(home);
  const staging = join(home.root, '.restoring');
  try {
    await checkReplaceable(home, force);
    await rm(staging, { recursive: true, force: true });
    await mkdir(staging, { mode: 0o700 });
    const { move, ...restored } = await stage(home, from, staging);

    const incoming = await namesIn(staging);
    const aside = await moveAside(home, incoming);
    for (const name of incoming) await rename(join(staging, name), join(home.root, name));
    const notes = await withDatabase(home.database, (database) => rejoinWorktrees(database, move));
    if (move.from !== move.to && existsSync(join(move.from, basename(home.database))))
      notes.push(`${move.from} is still there. A server in both would run each agent twice.`);
    return { ...restored, notes: aside ? [`What was here is now in ${aside}.`, ...notes] : notes };
  } finally {
    await rm(staging, { recursive: true, force: true });
    lock.release();
  }
};
