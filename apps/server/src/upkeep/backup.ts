import { lstat, open, readlink, realpath } from 'node:fs/promises';
import { basename, relative } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Home } from '@roam/home/home';
import type { Upkeep } from '@roam/home/upkeep';
import { VERSION } from '@roam/home/version';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import tar from 'tar-stream';
import { readDatabase } from '../store/database.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { BACKUP_FORMAT, MANIFEST, type Manifest, sessionIdsIn } from './archive.ts';
import { type OnUnread, statePaths, unlessGone, workPaths } from './backup-paths.ts';

/** A file up to this size is read at once, so that it cannot shrink between its header and its bytes. */
const WHOLE_BYTES = 32 * MIB;

type Header = Parameters<tar.Pack['entry']>[0];

function put(pack: tar.Pack, header: Header, content: Buffer | Readable = Buffer.alloc(0)): Promise<void> {
  if (content instanceof Readable) return pipeline(content, pack.entry(header) as unknown as Writable);
  return new Promise((resolve, reject) => pack.entry(header, content, (error) => (error ? reject(error) : resolve())));
}

/** Says whether it was still there. */
async function putPath(pack: tar.Pack, path: string, name: string): Promise<boolean> {
  const stats = await unlessGone(lstat(path));
  const header = { name, mode: (stats?.mode ?? 0) & 0o777, mtime: stats?.mtime };
  if (stats?.isDirectory()) await put(pack, { ...header, type: 'directory' });
  if (stats?.isSymbolicLink()) await put(pack, { ...header, type: 'symlink', linkname: await readlink(path) });
  if (!stats?.isFile()) return stats !== undefined;

  const file = await unlessGone(open(path));
  if (!file) return false;
  try {
    const { size } = await file.stat();
    if (size <= WHOLE_BYTES) await put(pack, header, await file.readFile());
    else await put(pack, { ...header, size }, file.createReadStream({ end: size - 1, autoClose: false }));
  } finally {
    await file.close();
  }
  return true;
}

async function* pathsOf(home: Home, ids: string[], withWork: boolean, onUnread: OnUnread): AsyncGenerator<string> {
  for (const id of ids) yield* statePaths(home.session(id));
  yield* statePaths(home.processes);
  if (withWork) for (const folder of [home.clones, home.worktrees]) yield* workPaths(folder, onUnread);
}

/**
 * The database is of one moment, and all else is no older. That is how a home stands after the server has been killed,
 * which the next server always mends.
 */
export const backUp: Upkeep['backUp'] = async (home, to, { withWork }) => {
  const stored = readDatabase(home.database, MIGRATIONS, (database) => ({
    ids: sessionIdsIn(database),
    image: database.serialize(),
  }));
  if (!stored)
    throw new RoamError(
      'not-found',
      `Nothing is stored in ${home.root}.`,
      'Set ROAM_HOME, if your state is elsewhere.',
    );
  const createdAt = new Date().toISOString();
  const manifest: Manifest = { format: BACKUP_FORMAT, version: VERSION, createdAt, root: await realpath(home.root) };
  const made = { sessions: stored.ids.length, files: 0, createdAt, notes: [] as string[] };
  const pack = tar.pack();

  // A container that an agent ran can leave files of root's in a worktree. Without its commits, though, it is no backup.
  const onUnread: OnUnread = (path, error) => {
    const isWork = [home.clones, home.worktrees].some((folder) => path.startsWith(`${folder}/`));
    if (codeOf(error) !== 'EACCES' || !isWork || relative(home.root, path).includes('/.git/')) throw error;
    made.notes.push(`${path} is left out, as you may not read it.`);
  };

  async function fill(image: Buffer, ids: string[]): Promise<void> {
    await put(pack, { name: MANIFEST, mode: 0o600 }, Buffer.from(JSON.stringify(manifest)));
    await put(pack, { name: basename(home.database), mode: 0o600 }, image);
    // The settings may be a link into someone's dotfiles.
    const config = await unlessGone(realpath(home.config));
    if (config) await putPath(pack, config, basename(home.config));
    for await (const path of pathsOf(home, ids, withWork, onUnread)) {
      const name = relative(home.root, path);
      // A journal's segment may have been compressed since it was listed.
      const isThere =
        (await putPath(pack, path, name).catch((error) => onUnread(path, error))) ||
        (path.endsWith('.seg') && (await putPath(pack, `${path}.gz`, `${name}.gz`)));
      if (isThere) made.files++;
      else if (name.includes('\ufffd')) made.notes.push(`${path} is left out, as its name is not UTF-8.`);
    }
    pack.finalize();
  }

  try {
    await Promise.all([pipeline(pack as unknown as Readable, createGzip(), to), fill(stored.image, stored.ids)]);
  } catch (error) {
    pack.destroy();
    throw new RoamError('internal', `The backup failed: ${messageOf(error)}.`, 'Mend that, and try again.');
  }
  return made;
};
