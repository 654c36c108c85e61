import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { UnsentStorage } from '@roam/dashboard/unsent';
import type { Server } from '../../server/connect.ts';
import { agentToken } from '../../server/identity.ts';

const SUFFIX = '.json';

/**
 * Stores each unsent request in its own file. The folder depends on the credential, so only a dashboard with the same
 * server and credential sends the request later.
 */
export function unsentStorage({ home, login }: Server): UnsentStorage {
  const sender = createHash('sha256')
    .update(login?.token ?? agentToken(home) ?? 'owner')
    .digest('hex')
    .slice(0, 16);
  const folder = join(home.root, 'unsent', sender);
  const filePath = (key: string) => join(folder, key + SUFFIX);
  return {
    keys: () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(SUFFIX))
        .map((name) => name.slice(0, -SUFFIX.length)),
    read(key) {
      try {
        return readFileSync(filePath(key), 'utf8');
      } catch {
        return undefined;
      }
    },
    write(key, text) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(`${filePath(key)}.new`, text, { mode: 0o600 });
      renameSync(`${filePath(key)}.new`, filePath(key));
    },
    delete(key) {
      for (const path of [filePath(key), `${filePath(key)}.new`]) rmSync(path, { force: true });
    },
  };
}
