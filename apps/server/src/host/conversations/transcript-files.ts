// Finds, reads and writes the files of an agent CLI that saves each conversation in a transcript.

import { createReadStream, createWriteStream, existsSync, type Stats } from 'node:fs';
import { lstat, mkdir, open, readdir, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import type { FileStore } from '@roam/agents/adapter-api/conversation-store';
import { fieldsOf } from '@roam/agents/adapter-api/cutting';
import { tryParseJson } from '@roam/agents/adapter-api/lenient';
import { errorCode } from '@roam/protocol/errors';
import { KIB } from '@roam/protocol/limits';
import { glob } from 'tinyglobby';
import { realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';

const COMPARED_BYTES = 64 * KIB;

export const unlessMissing = (error: unknown) =>
  errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? undefined : Promise.reject(error);

export const storeFolderOf = (store: FileStore, { cwd, env }: StorePlace) =>
  resolve(realFolder(cwd), store.folder(env));

/** Returns undefined if there is no regular file at this path. */
export async function statFile(path: string) {
  const stats = await stat(path).catch(unlessMissing);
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

export async function readFirstLine(path: string): Promise<string> {
  for await (const line of readLines(path)) return line;
  return '';
}

/** Returns the time of a transcript's first record that has one, or else infinity. */
export async function readStartTime({ cutting }: FileStore, path: string): Promise<number> {
  for await (const line of readLines(path)) {
    const time = cutting?.timeOf(fieldsOf(tryParseJson(line)));
    if (time !== undefined) return time;
  }
  return Number.POSITIVE_INFINITY;
}

/** Returns the transcript that a conversation was being saved in at this time, or else its first. */
export async function findTranscriptAt(store: FileStore, id: string, place: StorePlace, time: number) {
  const paths = await findTranscripts(store, id, place);
  const files = await Promise.all(paths.map(async (path) => ({ path, start: await readStartTime(store, path) })));
  const start = Math.max(...files.map((file) => file.start).filter((start) => start <= time));
  // Copies of one transcript start at the same time, and the largest of them comes first.
  return (files.find((file) => file.start === start) ?? files.sort((a, b) => a.start - b.start)[0])?.path;
}

/** A file's bytes from `start` on. */
export interface FilePart {
  path: string;
  start: number;
  length: number;
}

async function readBytes(path: string, position: number, length: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Whether `part` is the start of `whole`. Records have ids and times, so it is enough to compare the last few. */
export async function isStartOf(part: FilePart, whole: FilePart): Promise<boolean> {
  if (part.length > whole.length) return false;
  const length = Math.min(part.length, COMPARED_BYTES);
  const readEnd = ({ path, start }: FilePart) => readBytes(path, start + part.length - length, length);
  return (await readEnd(part)).equals(await readEnd(whole));
}

export const appendFrom = (from: string, start: number, to: string) =>
  pipeline(createReadStream(from, { start }), createWriteStream(to, { flags: 'a', mode: 0o600 }));

/** Has `write` fill a temporary file, and then moves that to `path`, so that nobody ever sees half of the file. */
export async function replaceFile(path: string, write: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = join(dirname(path), `${basename(path).replace(/\W/g, '_')}.partial`);
  try {
    await writeFile(temporary, '', { mode: 0o600 });
    await write(temporary);
    const file = await open(temporary, 'r+');
    await file.sync().finally(() => file.close());
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

export const makeFolders = (path: string) => mkdir(path, { recursive: true, mode: 0o700 });

/** Makes only the last folder of the path. So it cannot bring back the folder of a session that was just removed. */
export const makeOneFolder = (path: string) =>
  mkdir(path, 0o700).catch((error) => (errorCode(error) === 'EEXIST' ? undefined : Promise.reject(error)));

/**
 * Copies the files that `to` lacks or has an older version of, and keeps their times. The parent of `to` must exist. Links
 * are left out.
 */
export async function copyNewerFiles(from: string, to: string, isWanted = (_path: string, _stats: Stats) => true) {
  // An agent that is running may delete a file at any moment.
  const stats = await lstat(from).catch(unlessMissing);
  if (!stats || from === to || !isWanted(from, stats)) return;
  if (stats.isDirectory()) {
    await makeOneFolder(to);
    for (const name of (await readdir(from).catch(unlessMissing)) ?? [])
      await copyNewerFiles(join(from, name), join(to, name), isWanted);
  } else if (stats.isFile() && stats.mtimeMs > ((await statFile(to))?.mtimeMs ?? 0) + 1) {
    await replaceFile(to, async (temporary) => {
      await appendFrom(from, 0, temporary);
      await utimes(temporary, stats.atime, stats.mtime);
    }).catch(unlessMissing);
  }
}

/** Copies each of a conversation's companion folders to the folder with the same index. */
export async function copyCompanions(from: string[], to: string[], isWanted?: (path: string, stats: Stats) => boolean) {
  for (const [index, folder] of from.entries()) {
    const target = to[index];
    if (!target || !existsSync(folder)) continue;
    await makeFolders(dirname(target));
    await copyNewerFiles(folder, target, isWanted);
  }
}
