// Some agent CLIs tie a conversation to the folder that it began in. After an adoption into a worktree, or a restore into
// another folder, such a CLI would not find the conversation, or would go on working in the old folder.

import { existsSync, statSync } from 'node:fs';
import { cp, mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { companionFoldersOf, type FileStore } from '@roam/agents/adapter-api/conversation-store';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { errorCode } from '@roam/protocol/errors';
import { glob } from 'tinyglobby';
import { realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';

/**
 * Makes sure that a resume of this conversation continues it in `place.cwd`. Does nothing if that is so already. The
 * original transcript stays where it is, so that the CLI still lists it in the old folder.
 */
export async function bringConversationToFolder(profile: Profile, id: string, place: StorePlace): Promise<void> {
  const store = findAdapter(profile)?.conversations;
  if (store?.type !== 'files' || !store.prepareProjectFolder) return;
  const { env } = place;
  const cwd = realFolder(place.cwd);
  const folder = resolve(cwd, store.folder(env));
  const all = await glob(store.pattern, { cwd: folder, absolute: true });
  const paths = all.filter((path) => id.startsWith(store.idInPath(path)));
  const files = await Promise.all(paths.map(async (path) => ({ path, size: (await stat(path)).size })));
  // A transcript only grows, so of its copies the largest has got furthest. That is the one that stays in the map.
  const largestByName = new Map(files.sort((a, b) => a.size - b.size).map(({ path }) => [basename(path), path]));
  for (const [name, path] of largestByName) {
    const copy = join(store.prepareProjectFolder(folder, cwd, env), name);
    await copyTranscript(store, path, copy, cwd);
    await copyNewerFiles(companionFoldersOf(store, path, id), companionFoldersOf(store, copy, id));
  }
}

/** A folder is always entered, because its own time says nothing about the files in it. */
function isNewer(from: string, to: string): boolean {
  const existing = statSync(to, { throwIfNoEntry: false });
  return !existing?.isFile() || statSync(from).mtimeMs > existing.mtimeMs;
}

async function copyNewerFiles(fromFolders: string[], toFolders: string[]): Promise<void> {
  for (const [index, from] of fromFolders.entries()) {
    const to = toFolders[index];
    if (to && to !== from && existsSync(from))
      await cp(from, to, { recursive: true, preserveTimestamps: true, filter: isNewer });
  }
}

async function readHeaderAndTurns(path: string) {
  const bytes = await readFile(path);
  const headerLength = Math.max(bytes.indexOf('\n'), 0);
  return { header: bytes.toString('utf8', 0, headerLength), turns: bytes.subarray(headerLength) };
}

/** A copy that is already there keeps its turns, unless the source has the same turns and more. */
async function copyTranscript({ withWorkingFolder }: FileStore, from: string, to: string, cwd: string) {
  if (from === to && !withWorkingFolder) return;
  const existing = await readHeaderAndTurns(to).catch((error) =>
    errorCode(error) === 'ENOENT' ? undefined : Promise.reject(error),
  );
  const source = from === to && existing ? existing : await readHeaderAndTurns(from);
  const hasOwnTurns = existing && !source.turns.subarray(0, existing.turns.length).equals(existing.turns);
  const { header: oldHeader, turns } = hasOwnTurns ? existing : source;
  const header = withWorkingFolder?.(oldHeader, cwd) ?? oldHeader;
  if (header === existing?.header && turns.length === existing.turns.length) return;

  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  await writeFile(`${to}.partial`, [header, turns], { mode: 0o600 });
  await rename(`${to}.partial`, to);
}
