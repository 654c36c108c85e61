import { createWriteStream } from 'node:fs';
import { mkdir, realpath, symlink, utimes } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import tar from 'tar-stream';
import { MANIFEST } from './archive.ts';

/** Unpacks a backup into an empty folder, and gives the paths that it made there. Nothing is written outside it. */
export async function unpack(from: Readable, into: string): Promise<string[]> {
  const root = await realpath(into);
  const extract = tar.extract();
  const names: string[] = [];
  const links = new Set<string>();
  const isBehindLink = (path: string): boolean => path !== root && (links.has(path) || isBehindLink(dirname(path)));

  async function take(): Promise<void> {
    for await (const entry of extract) {
      const { name, type, mode, mtime, linkname } = entry.header;
      const path = resolve(root, name);
      if (names.length === 0 && name !== MANIFEST) throw new Error('it is not from `roam backup`');
      if (!path.startsWith(join(root, '/')) || isBehindLink(path)) throw new Error(`"${name}" leads out of it`);
      await mkdir(type === 'directory' ? path : dirname(path), { recursive: true });
      if (type === 'symlink') {
        await symlink(linkname ?? '', path);
        links.add(path);
      }
      if (type === 'file') {
        // The same segment can come twice, if it was compressed meanwhile.
        await pipeline(entry as unknown as Readable, createWriteStream(path, { mode }));
        if (mtime) await utimes(path, mtime, mtime);
      } else {
        entry.resume();
      }
      names.push(name);
    }
  }
  await Promise.all([pipeline(from, createGunzip(), extract as unknown as Writable), take()]);
  return names;
}
