// A package is a compressed tar file. The names in it are raw paths (see code/worktrees/trash/files.ts).

import { createReadStream, createWriteStream } from 'node:fs';
import { lstat, mkdir, open, readlink, symlink, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import tar from 'tar-stream';
import { foldersAbove } from '../../code/checkpoints/format.ts';
import { lstatIfExists, readFolder, toBytes, toRaw } from '../../code/worktrees/trash/files.ts';
import { badPackageError } from '../errors.ts';

/** A file or a link to put in a package. Both paths are raw. */
export interface Entry {
  name: string;
  path: string;
}

/** Yields the regular files at or below a raw path, without following links. */
export async function* filesUnder(
  { name, path }: Entry,
  isWanted = (_path: string, _isFile: boolean) => true,
): AsyncGenerator<Entry> {
  const stats = await lstatIfExists(path);
  if (!stats || !isWanted(path, stats.isFile())) return;
  if (stats.isFile()) yield { name, path };
  for (const inner of (stats.isDirectory() && (await readFolder(path))) || [])
    yield* filesUnder({ name: join(name, inner.name), path: join(path, inner.name) }, isWanted);
}

async function add(pack: tar.Pack, { name, path }: Entry): Promise<void> {
  const source = toBytes(path);
  const stats = await lstat(source);
  const header = { name, mode: stats.mode & 0o777, mtime: stats.mtime };
  if (stats.isSymbolicLink()) pack.entry({ ...header, type: 'symlink', linkname: await readlink(source, 'latin1') });
  if (!stats.isFile()) return;
  const file = await open(source);
  try {
    const { size } = await file.stat();
    const content = size > 0 ? file.createReadStream({ end: size - 1, autoClose: false }) : [];
    await pipeline(content, pack.entry({ ...header, size }));
  } finally {
    await file.close();
  }
}

export async function writePackage(file: string, entries: AsyncIterable<Entry>, signal: AbortSignal): Promise<void> {
  const pack = tar.pack();
  const gzip = createGzip({ level: constants.Z_BEST_SPEED });
  const written = pipeline(pack, gzip, createWriteStream(file, { mode: 0o600 }), { signal });
  const fill = async () => {
    for await (const entry of entries) await add(pack, entry);
    pack.finalize();
  };
  await Promise.all([written, fill().catch((error) => pack.destroy(error))]);
}

/** Makes the folders above a name, and returns its path. Throws if the name leads anywhere but into the folder. */
async function makeRoom(folder: string, name: string): Promise<Buffer> {
  if (/[^\x01-\xff]/.test(name) || name.split('/').some((part) => /^(|\.\.?|\.git)$/i.test(part)))
    throw badPackageError(`it has a file named ${JSON.stringify(name)}`);
  for (const above of foldersAbove(name)) {
    const existing = await lstatIfExists(join(folder, above));
    if (!existing) await mkdir(toBytes(join(folder, above)));
    else if (!existing.isDirectory()) throw badPackageError(`${JSON.stringify(name)} is behind a link or a file`);
  }
  return toBytes(join(folder, name));
}

/** Unpacks into an empty folder. Links may be only below `linksFolder`, and no file is ever written twice. */
export async function unpack(file: string, to: string, linksFolder: string, signal: AbortSignal): Promise<void> {
  const extract = tar.extract();
  const read = pipeline(createReadStream(file), createGunzip(), extract, { signal });
  const write = async () => {
    for await (const entry of extract) {
      const { name, type, linkname, mode = 0o600, mtime = new Date() } = entry.header;
      const path = await makeRoom(toRaw(to), name);
      if (type === 'symlink' && linkname && name.startsWith(`${linksFolder}/`)) {
        await symlink(toBytes(linkname), path);
        entry.resume();
      } else if (type === 'file') {
        await pipeline(entry, createWriteStream(path, { flags: 'wx', mode: mode & 0o777, flush: true }));
        await utimes(path, mtime, mtime);
      } else {
        throw badPackageError(`${JSON.stringify(name)} is not a regular file`);
      }
    }
  };
  // A failure to write also ends the reading, whose own error says less.
  for (const result of await Promise.allSettled([write(), read])) if (result.status === 'rejected') throw result.reason;
}
