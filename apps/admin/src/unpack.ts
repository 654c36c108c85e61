import { createWriteStream } from 'node:fs';
import { chmod, mkdir, realpath, symlink, utimes } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import tar from 'tar-stream';
import { MANIFEST } from './archive.ts';
import { decodePath, pathBytes, RAW_LINK, RAW_NAME } from './file-names.ts';

/** Unpacks a backup into an empty folder, and returns the paths that it created. It never writes outside that folder. */
export async function unpack(from: Readable, into: string): Promise<string[]> {
  const root = await realpath(into);
  const extract = tar.extract();
  const names: string[] = [];
  const links = new Set<string>();
  const isBehindLink = (path: string): boolean => path !== root && (links.has(path) || isBehindLink(dirname(path)));

  async function writeEntries(): Promise<void> {
    for await (const entry of extract) {
      const { type, mode = 0o600, mtime } = entry.header;
      const { pax } = entry.header as { pax?: Record<string, string> };
      const raw = (field: string) => pax?.[field] && decodePath(Buffer.from(pax[field], 'base64'));
      const name = (raw(RAW_NAME) || entry.header.name).replace(/\/$/, '');
      const path = resolve(root, name);
      if (names.length === 0 && name !== MANIFEST) throw new Error('it is not from `roam backup`');
      if (!path.startsWith(join(root, '/')) || isBehindLink(path))
        throw new Error(`its entry "${name}" leads outside the backup`);
      const target = pathBytes(path);
      await mkdir(pathBytes(type === 'directory' ? path : dirname(path)), { recursive: true, mode: 0o700 });
      // The user must be able to write to each folder, to fill it and to delete it if the restore fails.
      if (type === 'directory') await chmod(target, (mode & 0o777) | 0o700);
      if (type === 'symlink') {
        await symlink(pathBytes(raw(RAW_LINK) || entry.header.linkname || ''), target);
        links.add(path);
      }
      if (type === 'file') {
        // Overwriting is allowed: a segment appears twice if it was compressed during the backup.
        await pipeline(entry as unknown as Readable, createWriteStream(target, { mode: 0o600 }));
        await chmod(target, mode & 0o777);
        if (mtime) await utimes(target, mtime, mtime);
      } else {
        entry.resume();
      }
      names.push(name);
    }
  }
  await Promise.all([pipeline(from, createGunzip(), extract as unknown as Writable), writeEntries()]);
  return names;
}
