// Reads the old or the new version of a changed image.

import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { imageTypeOf } from '@roam/protocol/image-types';
import { MIB } from '@roam/protocol/limits';
import { type Comparison, listFiles } from './changes.ts';

const MAX_IMAGE_BYTES = 10 * MIB;

const noImageError = (path: string) =>
  new RoamError('not-found', `"${path}" is not an image among the changes.`, 'Load the changes again.');

/** Only a file that the diff lists is read, and never through a symbolic link, which could lead out of the worktree. */
export async function readImage(comparison: Comparison, path: string, version: 'old' | 'new') {
  const { git, base, target } = comparison;
  const findAmong = async (paths: string[]) =>
    (await listFiles({ ...comparison, paths })).find((changed) => changed.path === path);
  let file = await findAmong([path]);
  // git finds a rename only if it compares all files.
  if (version === 'old' && file?.status === 'added') file = await findAmong([]);
  const name = (version === 'old' && file?.from) || path;
  const kind = version === 'old' ? file?.oldKind : file?.kind;
  const type = imageTypeOf(name);
  if (!type || (kind !== 'file' && kind !== 'executable')) throw noImageError(path);

  // `--filters` gives the file as a checkout would have it, so an image in Git LFS is not just its pointer.
  const tree = version === 'old' ? base : target;
  const source = tree
    ? git.stream(['cat-file', '--filters', `${tree}:${name}`], `read the ${version} ${name}`)
    : readWithoutLinks(git.folder, name);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > MAX_IMAGE_BYTES)
      throw new RoamError(
        'too-large',
        `This image is larger than ${MAX_IMAGE_BYTES / MIB} MiB.`,
        'Look at it on the machine where roam runs.',
      );
    chunks.push(chunk);
  }
  return { type, base64: Buffer.concat(chunks).toString('base64') };
}

/** The agent may have replaced the file or one of its folders since git listed it, so this checks for itself. */
async function* readWithoutLinks(folder: string, name: string): AsyncGenerator<Uint8Array> {
  const path = join(await realpath(folder), name);
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    () => undefined,
  );
  try {
    if (!file || !(await file.stat()).isFile() || (await realpath(path)) !== path) throw noImageError(name);
    yield* file.createReadStream({ autoClose: false });
  } finally {
    await file?.close();
  }
}
