import { existsSync } from 'node:fs';
import { lstat, open, readlink, realpath } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { AdminTasks } from '@roam/home/admin';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { exportConversations } from '@roam/server/host/conversations/conversation-exports';
import { ConversationFinder } from '@roam/server/host/conversations/conversation-files';
import { findDamage } from '@roam/server/platform/database/damage';
import { DAMAGE_REMEDY, readDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { keyedTable } from '@roam/server/platform/database/tables';
import { isWithin } from '@roam/server/platform/folders';
import tar from 'tar-stream';
import {
  BACKUP_FORMAT,
  CONVERSATION_EXPORTS,
  CONVERSATIONS,
  listSessionIds,
  MANIFEST,
  type Manifest,
  REPOSITORIES,
} from './archive.ts';
import { listArchivedWorktrees } from './archived-worktrees.ts';
import { allPaths, gitPaths, ignoreMissing, type OnUnreadable, statePaths, workPaths } from './backup-paths.ts';
import { decodePath, pathBytes, RAW_LINK, RAW_NAME, readablePath } from './file-names.ts';
import { listStoredAgents } from './stored-agents.ts';
import { copyStore, isStoreFile } from './stored-conversations.ts';

/** A file up to this size is read in one go, so that it cannot shrink after its size is written in the tar header. */
const MAX_BUFFERED_BYTES = 32 * MIB;

type Header = Parameters<tar.Pack['entry']>[0];

function addEntry(pack: tar.Pack, header: Header, content: Buffer | Readable = Buffer.alloc(0)): Promise<void> {
  if (content instanceof Readable) return pipeline(content, pack.entry(header) as unknown as Writable);
  return new Promise((resolve, reject) => pack.entry(header, content, (error) => (error ? reject(error) : resolve())));
}

/** Returns a tar header's fields for a name and a link's target, which need not be UTF-8. See `file-names.ts`. */
function nameFields(name: string, linkname?: string) {
  const raw = (field: string, path = '') =>
    readablePath(path) === path ? [] : [[field, pathBytes(path).toString('base64')]];
  const fields = [...raw(RAW_NAME, name), ...raw(RAW_LINK, linkname)];
  const pax = fields.length > 0 ? Object.fromEntries(fields) : undefined;
  return { name: readablePath(name), linkname: linkname && readablePath(linkname), pax };
}

/** Adds a file, a folder or a link to the archive. Returns false if it has disappeared. */
async function addPath(pack: tar.Pack, path: string, name: string): Promise<boolean> {
  const source = pathBytes(path);
  const stats = await ignoreMissing(lstat(source));
  const linkname = stats?.isSymbolicLink() ? decodePath(await readlink(source, 'buffer')) : undefined;
  const header = { ...nameFields(name, linkname), mode: (stats?.mode ?? 0) & 0o777, mtime: stats?.mtime };
  if (stats?.isDirectory()) await addEntry(pack, { ...header, type: 'directory' });
  if (stats?.isSymbolicLink()) await addEntry(pack, { ...header, type: 'symlink' });
  if (!stats?.isFile()) return stats !== undefined;

  const file = await ignoreMissing(open(source));
  if (!file) return false;
  try {
    const { size } = await file.stat();
    if (size <= MAX_BUFFERED_BYTES) await addEntry(pack, header, await file.readFile());
    else await addEntry(pack, { ...header, size }, file.createReadStream({ end: size - 1, autoClose: false }));
  } finally {
    await file.close();
  }
  return true;
}

/** Returns the git folders outside the home that hold the commits of roam's worktrees, present or archived. */
function outsideRepositories(root: string, worktrees: WorktreeRecord[], archived: WorktreeRecord[]): string[] {
  const present = worktrees.filter(({ path }) => isWithin(path, root) && existsSync(path));
  const gitDirs = [...present, ...archived].map(({ gitDir }) => gitDir);
  return [...new Set(gitDirs)].filter((gitDir) => !isWithin(gitDir, root) && existsSync(gitDir));
}

/** Yields each path to back up, with its name in the archive. */
async function* listArchiveEntries(
  home: Home,
  manifest: Manifest,
  ids: string[],
  withWork: boolean,
  onUnreadable: OnUnreadable,
) {
  async function* under(paths: AsyncIterable<string>, from = home.root, to = '') {
    for await (const path of paths) yield { path, name: join(to, relative(from, path)) };
  }
  for (const folder of [...ids.map(home.session), home.processes]) yield* under(statePaths(folder));
  // An upload with a second hard link has been given to a session, and is backed up in that session's folder.
  for await (const entry of under(statePaths(home.uploads)))
    if ((await ignoreMissing(lstat(entry.path)))?.nlink === 1) yield entry;
  for (const [index, path] of manifest.conversations.entries()) yield { path, name: join(CONVERSATIONS, `${index}`) };
  if (!withWork) return;
  for (const [index, gitDir] of manifest.repositories.entries())
    yield* under(gitPaths(gitDir), gitDir, join(REPOSITORIES, `${index}`));
  for (const folder of [home.clones, home.worktrees]) yield* under(workPaths(folder, onUnreadable));
  yield* under(allPaths(home.trash, onUnreadable));
}

/**
 * Backs up a home while the server and the sessions keep running. The database is copied at one instant, and every other
 * file is at least as new. A killed server leaves a home in the same condition, so the next server can always repair it.
 */
export const backUp: AdminTasks['backUp'] = async (home, to, { withWork }) => {
  const damage = findDamage(home.database, MIGRATIONS);
  if (damage) throw new RoamError('bad-config', `${home.database} is damaged: ${damage}.`, DAMAGE_REMEDY);
  const stored = readDatabase(home.database, MIGRATIONS, (database) => ({
    ids: listSessionIds(database),
    agents: listStoredAgents(database),
    worktrees: keyedTable(database, 'worktrees').all(),
    archived: listArchivedWorktrees(database).map(({ worktree }) => worktree),
    image: database.serialize(),
  }));
  if (!stored)
    throw new RoamError(
      'not-found',
      `Nothing is stored in ${home.root}.`,
      'Set ROAM_HOME, if your state is elsewhere. If its database was deleted, `roam up` rebuilds it.',
    );
  const { ids, agents, worktrees, archived, image } = stored;
  const createdAt = new Date().toISOString();
  const root = await realpath(home.root);
  const result = { sessions: ids.length, files: 0, createdAt, notes: [] as string[] };
  const pack = tar.pack();

  // A container that an agent ran can leave files in a worktree that belong to root. Those are skipped with a note. An
  // unreadable file in a git folder fails the backup, because a backup without the commits would be useless.
  const onUnreadable: OnUnreadable = (path, error) => {
    const isWork = [home.clones, home.worktrees, home.trash].some((folder) => path.startsWith(`${folder}/`));
    if (errorCode(error) !== 'EACCES' || !isWork || relative(home.root, path).includes('/.git/')) throw error;
    result.notes.push(`${readablePath(path)} was left out: you do not have permission to read it.`);
  };

  async function writeEntries(): Promise<void> {
    const finder = new ConversationFinder();
    const conversations = new Set<string>();
    for (const agent of agents) for (const path of await finder.findAllFiles(agent)) conversations.add(path);
    const manifest: Manifest = {
      format: BACKUP_FORMAT,
      version: VERSION,
      createdAt,
      root,
      hostname: hostname(),
      userHome: homedir(),
      repositories: withWork ? outsideRepositories(root, worktrees, archived) : [],
      conversations: [...conversations],
    };
    await addEntry(pack, { name: MANIFEST, mode: 0o600 }, Buffer.from(JSON.stringify(manifest)));
    await addEntry(pack, { name: basename(home.database), mode: 0o600 }, image);
    // config.toml may be a symbolic link into the user's dotfiles.
    const config = await ignoreMissing(realpath(home.config));
    if (config) await addPath(pack, config, basename(home.config));
    for (const agent of agents) {
      const onFailure = (which: string, error: unknown) =>
        result.notes.push(`The conversation ${which} was left out. ${errorMessage(error)}`);
      for await (const { name, text } of exportConversations(agent, onFailure)) {
        await addEntry(pack, { name: join(CONVERSATION_EXPORTS, agent.id, name), mode: 0o600 }, Buffer.from(text));
        result.files++;
      }
    }
    for await (const { path, name } of listArchiveEntries(home, manifest, ids, withWork, onUnreadable)) {
      if (isStoreFile(home, path)) {
        const add = (copy: Buffer | string) =>
          typeof copy === 'string' ? addPath(pack, copy, name) : addEntry(pack, { name, mode: 0o600 }, copy);
        if (await copyStore(path, add)) result.files++;
        continue;
      }
      // A journal's segment may have been compressed since it was listed.
      const wasAdded =
        (await addPath(pack, path, name).catch((error) => onUnreadable(path, error))) ||
        (path.endsWith('.seg') && (await addPath(pack, `${path}.gz`, `${name}.gz`)));
      if (wasAdded) {
        result.files++;
      } else if (/\/objects\/pack\/pack-\w+\.pack$/.test(path)) {
        // git has moved this pack's objects into a new pack, which the backup may have missed.
        throw new Error(`git repacked ${dirname(path)} during the backup`);
      }
    }
    pack.finalize();
  }

  try {
    await Promise.all([pipeline(pack as unknown as Readable, createGzip(), to), writeEntries()]);
  } catch (error) {
    pack.destroy();
    throw new RoamError('internal', `The backup failed: ${errorMessage(error)}.`, 'Fix that, and try again.');
  }
  return result;
};
