import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { UnsentStorage } from '@roam/dashboard/unsent';
import type { Server } from '../server/connect.ts';
import { agentToken } from '../server/identity.ts';

const SUFFIX = '.json';

/** A file for each request. A request is taken up only by a dashboard that has the same server and the same credential. */
export function unsentStorage({ home, login }: Server): UnsentStorage {
  const sender = createHash('sha256')
    .update(login?.token ?? agentToken(home) ?? 'owner')
    .digest('hex')
    .slice(0, 16);
  const folder = join(home.root, 'unsent', sender);
  const pathOf = (key: string) => join(folder, key + SUFFIX);
  return {
    keys: () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(SUFFIX))
        .map((name) => name.slice(0, -SUFFIX.length)),
    read(key) {
      try {
        return readFileSync(pathOf(key), 'utf8');
      } catch {
        return undefined;
      }
    },
    write(key, text) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(`${pathOf(key)}.new`, text, { mode: 0o600 });
      renameSync(`${pathOf(key)}.new`, pathOf(key));
    },
    delete(key) {
      for (const path of [pathOf(key), `${pathOf(key)}.new`]) rmSync(path, { force: true });
    },
  };
}
