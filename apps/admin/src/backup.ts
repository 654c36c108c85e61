import { existsSync } from 'node:fs';
import { lstat, open, readlink, realpath } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Home } from '@roam/home/home';
import type { Upkeep } from '@roam/home/upkeep';
import { VERSION } from '@roam/home/version';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { isWithin } from '@roam/server/host/folders';
import { findDamage } from '@roam/server/platform/database/damage';
import { DAMAGE_REMEDY, readDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { keyedTable } from '@roam/server/platform/database/tables';
import tar from 'tar-stream';
import { BACKUP_FORMAT, CONVERSATIONS, MANIFEST, type Manifest, REPOSITORIES, sessionIdsIn } from './archive.ts';
import { allPaths, gitPaths, type OnUnread, statePaths, unlessGone, workPaths } from './backup-paths.ts';
import { ConversationFinder, storedAgents } from './conversation-files.ts';
import { decodePath, pathBytes, RAW_LINK, RAW_NAME, readablePath } from './file-names.ts';

/** A file up to this size is read at once, so that it cannot shrink between its header and its bytes. */
const WHOLE_BYTES = 32 * MIB;

type Header = Parameters<tar.Pack['entry']>[0];

function put(pack: tar.Pack, header: Header, content: Buffer | Readable = Buffer.alloc(0)): Promise<void> {
  if (content instanceof Readable) return pipeline(content, pack.entry(header) as unknown as Writable);
  return new Promise((resolve, reject) => pack.entry(header, content, (error) => (error ? reject(error) : resolve())));
}

/** The header's fields for a name and a link's target, which may be any bytes. */
function naming(name: string, linkname?: string) {
  const raw = (field: string, path = '') =>
    readablePath(path) === path ? [] : [[field, pathBytes(path).toString('base64')]];
  const fields = [...raw(RAW_NAME, name), ...raw(RAW_LINK, linkname)];
  const pax = fields.length > 0 ? Object.fromEntries(fields) : undefined;
  return { name: readablePath(name), linkname: linkname && readablePath(linkname), pax };
}

/** Says whether it was still there. */
async function putPath(pack: tar.Pack, path: string, name: string): Promise<boolean> {
  const source = pathBytes(path);
  const stats = await unlessGone(lstat(source));
  const linkname = stats?.isSymbolicLink() ? decodePath(await readlink(source, 'buffer')) : undefined;
  const header = { ...naming(name, linkname), mode: (stats?.mode ?? 0) & 0o777, mtime: stats?.mtime };
  if (stats?.isDirectory()) await put(pack, { ...header, type: 'directory' });
  if (stats?.isSymbolicLink()) await put(pack, { ...header, type: 'symlink' });
  if (!stats?.isFile()) return stats !== undefined;

  const file = await unlessGone(open(source));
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

/** The git folders outside the home that have the commits and the indexes of roam's worktrees. */
function outsideRepositories(root: string, worktrees: WorktreeRecord[]): string[] {
  const gitDirs = worktrees.filter(({ path }) => isWithin(path, root) && existsSync(path)).map(({ gitDir }) => gitDir);
  return [...new Set(gitDirs)].filter((gitDir) => !isWithin(gitDir, root) && existsSync(gitDir));
}

/** Each path, with its name in the archive. */
async function* entriesOf(home: Home, manifest: Manifest, ids: string[], withWork: boolean, onUnread: OnUnread) {
  async function* under(paths: AsyncIterable<string>, from = home.root, to = '') {
    for await (const path of paths) yield { path, name: join(to, relative(from, path)) };
  }
  for (const folder of [...ids.map(home.session), home.processes]) yield* under(statePaths(folder));
  // An upload with a second link has been handed to a session, and goes with that.
  for await (const entry of under(statePaths(home.uploads)))
    if ((await unlessGone(lstat(entry.path)))?.nlink === 1) yield entry;
  for (const [index, path] of manifest.conversations.entries()) yield { path, name: join(CONVERSATIONS, `${index}`) };
  if (!withWork) return;
  for (const [index, gitDir] of manifest.repositories.entries())
    yield* under(gitPaths(gitDir), gitDir, join(REPOSITORIES, `${index}`));
  for (const folder of [home.clones, home.worktrees]) yield* under(workPaths(folder, onUnread));
  yield* under(allPaths(home.trash, onUnread));
}

/**
 * The database is of one moment, and all else is no older. That is how a home stands after the server has been killed,
 * which the next server always mends.
 */
export const backUp: Upkeep['backUp'] = async (home, to, { withWork }) => {
  const damage = findDamage(home.database, MIGRATIONS);
  if (damage) throw new RoamError('bad-config', `${home.database} is damaged: ${damage}.`, DAMAGE_REMEDY);
  const stored = readDatabase(home.database, MIGRATIONS, (database) => ({
    ids: sessionIdsIn(database),
    agents: storedAgents(database),
    worktrees: keyedTable(database, 'worktrees').all(),
    image: database.serialize(),
  }));
  if (!stored)
    throw new RoamError(
      'not-found',
      `Nothing is stored in ${home.root}.`,
      'Set ROAM_HOME, if your state is elsewhere. If its database was deleted, `roam up` rebuilds it.',
    );
  const { ids, agents, worktrees, image } = stored;
  const createdAt = new Date().toISOString();
  const root = await realpath(home.root);
  const made = { sessions: ids.length, files: 0, createdAt, notes: [] as string[] };
  const pack = tar.pack();

  // A container that an agent ran can leave files of root's in a worktree. Without its commits, though, it is no backup.
  const onUnread: OnUnread = (path, error) => {
    const isWork = [home.clones, home.worktrees, home.trash].some((folder) => path.startsWith(`${folder}/`));
    if (codeOf(error) !== 'EACCES' || !isWork || relative(home.root, path).includes('/.git/')) throw error;
    made.notes.push(`${readablePath(path)} is left out, as you may not read it.`);
  };

  async function fill(): Promise<void> {
    const finder = new ConversationFinder();
    const conversations = new Set<string>();
    for (const agent of agents) for (const path of await finder.filesOf(agent)) conversations.add(path);
    const manifest: Manifest = {
      ...{ format: BACKUP_FORMAT, version: VERSION, createdAt, root, hostname: hostname(), userHome: homedir() },
      repositories: withWork ? outsideRepositories(root, worktrees) : [],
      conversations: [...conversations],
    };
    await put(pack, { name: MANIFEST, mode: 0o600 }, Buffer.from(JSON.stringify(manifest)));
    await put(pack, { name: basename(home.database), mode: 0o600 }, image);
    // The settings may be a link into someone's dotfiles.
    const config = await unlessGone(realpath(home.config));
    if (config) await putPath(pack, config, basename(home.config));
    for await (const { path, name } of entriesOf(home, manifest, ids, withWork, onUnread)) {
      // A journal's segment may have been compressed since it was listed.
      const isThere =
        (await putPath(pack, path, name).catch((error) => onUnread(path, error))) ||
        (path.endsWith('.seg') && (await putPath(pack, `${path}.gz`, `${name}.gz`)));
      if (isThere) made.files++;
      // Its objects have gone into a pack that the backup may have passed.
      else if (/\/objects\/pack\/pack-\w+\.pack$/.test(path))
        throw new Error(`git repacked ${dirname(path)} meanwhile`);
    }
    pack.finalize();
  }

  try {
    await Promise.all([pipeline(pack as unknown as Readable, createGzip(), to), fill()]);
  } catch (error) {
    pack.destroy();
    throw new RoamError('internal', `The backup failed: ${messageOf(error)}.`, 'Mend that, and try again.');
  }
  return made;
};
