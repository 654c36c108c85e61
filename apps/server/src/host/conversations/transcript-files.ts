// Finds, reads and writes the files of an agent CLI that saves each conversation in a transcript.

import { createReadStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { FileStore } from '@roam/agents/adapter-api/conversation-store';
import { errorCode } from '@roam/protocol/errors';
import { glob } from 'tinyglobby';
import { realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';

export const storeFolderOf = (store: FileStore, { cwd, env }: StorePlace) =>
  resolve(realFolder(cwd), store.folder(env));

/** Returns undefined if there is no regular file at this path. */
export async function statFile(path: string) {
  const stats = await stat(path).catch((error) =>
    errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? undefined : Promise.reject(error),
  );
  return stats?.isFile() ? stats : undefined;
}

/** Returns a conversation's transcripts, largest first. A transcript only grows, so the largest copy has got furthest. */
export async function findTranscripts(store: FileStore, id: string, place: StorePlace): Promise<string[]> {
  const all = await glob(store.pattern, { cwd: storeFolderOf(store, place), absolute: true });
  const paths = all.filter((path) => id.startsWith(store.idInPath(path)));
  const files = await Promise.all(paths.map(async (path) => ({ path, size: (await statFile(path))?.size ?? -1 })));
  return files
    .filter(({ size }) => size >= 0)
    .sort((a, b) => b.size - a.size)
    .map(({ path }) => path);
}

export async function* readLines(path: string): AsyncGenerator<string> {
  const input = createReadStream(path);
  try {
    yield* createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  } finally {
    input.destroy();
  }
}

/** Has `write` fill a temporary file, and then moves that to `path`, so that nobody ever sees half of the file. */
export async function replaceFile(path: string, write: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = `${path}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await write(temporary);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
