// Reads files on this machine and uploads them, so that a message can refer to them even if the server is remote.

import { createReadStream } from 'node:fs';
import { homedir } from 'node:os';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Api } from '@roam/client/api';
import { expandTilde } from '@roam/home/home';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { MAX_UPLOAD_BYTES, MAX_UPLOADS, MIB } from '@roam/protocol/limits';

export interface LocalFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

function unreadableError(path: string, error: unknown): RoamError {
  const code = errorCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new RoamError('not-found', `There is no file "${path}" on this machine.`, 'Check the path.');
  if (code === 'EISDIR')
    return new RoamError('bad-request', `"${path}" is a folder.`, 'Name the files in it, or put it in an archive.');
  return new RoamError(
    'bad-request',
    `"${path}" could not be read (${errorMessage(error)}).`,
    'Check that it is a file which you may read.',
  );
}

async function readLocalFile(path: string): Promise<LocalFile> {
  // A pipe has no size to check beforehand, so read one byte more than the limit. `end` is inclusive.
  const read = async () => buffer(createReadStream(expandTilde(path, homedir()), { end: MAX_UPLOAD_BYTES }));
  const bytes = await read().catch((error) => Promise.reject(unreadableError(path, error)));
  if (bytes.length <= MAX_UPLOAD_BYTES) return { name: basename(path), bytes };
  throw new RoamError(
    'too-large',
    `"${path}" is larger than ${MAX_UPLOAD_BYTES / MIB} MiB.`,
    "Copy it to the server's machine, and mention its path there in the text.",
  );
}

/** Reads the files for one message, or throws for the first file that cannot be sent. */
export async function readLocalFiles(paths: string[]): Promise<LocalFile[]> {
  if (paths.length > MAX_UPLOADS)
    throw new RoamError(
      'too-large',
      `At most ${MAX_UPLOADS} files go with one message.`,
      'Give fewer, or put them in an archive.',
    );
  const files: LocalFile[] = [];
  for (const path of paths) files.push(await readLocalFile(path));
  return files;
}

/** Returns the value for the `files` field of a dispatch or a message: the uploads' ids, or undefined for no files. */
export async function uploadFiles(api: Api, files: LocalFile[]): Promise<string[] | undefined> {
  const ids: string[] = [];
  for (const { name, bytes } of files)
    ids.push((await api('POST /uploads', { query: { name }, body: bytes, mayTakeLong: true })).id);
  return ids.length > 0 ? ids : undefined;
}

/** A message can go to a shell, so a file's name must not bring quotes, `$` or a new line into it. */
const plainName = ({ name }: { name: string }) => name.replace(/[^\p{L}\p{M}\p{N} ._-]+/gu, '-');

/** The text of a message for which the user gave only files. The server adds their paths below it. */
export const textForFiles = (files: { name: string }[]) =>
  files.length > 0 ? `Attached: ${files.map(plainName).join(', ')}` : undefined;
