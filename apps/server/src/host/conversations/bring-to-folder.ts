// Some agent CLIs tie a conversation to the folder that it began in. After an adoption into a worktree, or a restore into
// another folder, such a CLI would not find the conversation, or would go on working in the old folder.

import { stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { companionFoldersOf, type FileStore } from '@roam/agents/adapter-api/conversation-store';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';
import {
  appendFrom,
  copyCompanions,
  findTranscripts,
  isStartOf,
  makeFolders,
  readFirstLine,
  replaceFile,
  statFile,
  storeFolderOf,
} from './transcript-files.ts';

/**
 * Makes sure that a resume of this conversation continues it in `place.cwd`. Does nothing if that is so already. The
 * original transcript stays where it is, so that the CLI still lists it in the old folder.
 */
export async function bringConversationToFolder(profile: Profile, id: string, place: StorePlace): Promise<void> {
  const store = findAdapter(profile)?.conversations;
  if (store?.type !== 'files' || !store.prepareProjectFolder) return;
  const cwd = realFolder(place.cwd);
  // Of the copies with one name, the largest is the one that stays in the map.
  const paths = (await findTranscripts(store, id, place)).reverse();
  for (const [name, path] of new Map(paths.map((path) => [basename(path), path]))) {
    const copy = join(store.prepareProjectFolder(storeFolderOf(store, place), cwd, place.env), name);
    await copyTranscript(store, path, copy, cwd);
    await copyCompanions(companionFoldersOf(store, path, id), companionFoldersOf(store, copy, id));
  }
}

/** Returns a transcript's first line, and where the rest is. */
export async function locateTurns(path: string) {
  const header = await readFirstLine(path);
  const start = Buffer.byteLength(header);
  return { header, path, start, length: Math.max((await stat(path)).size - start, 0) };
}

/** A copy that is already there keeps its turns, unless the source has the same turns and more. */
async function copyTranscript({ withWorkingFolder }: FileStore, from: string, to: string, cwd: string) {
  if (from === to && !withWorkingFolder) return;
  const existing = (await statFile(to)) && (await locateTurns(to));
  const source = await locateTurns(from);
  const turns = existing && !(await isStartOf(existing, source)) ? existing : source;
  const header = withWorkingFolder?.(turns.header, cwd) ?? turns.header;
  if (header === existing?.header && turns.length === existing.length) return;

  await makeFolders(dirname(to));
  await replaceFile(to, async (temporary) => {
    await writeFile(temporary, header);
    await appendFrom(turns.path, turns.start, temporary);
  });
}
