// Checks that this installation of roam can run. `roam doctor` uses these, and so does a server before it upgrades.

import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { computeBuildId, storedBuildId } from '@roam/home/build-id';
import { readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { findDamage } from '@roam/server/platform/database/damage';
import { rehearseMigrations } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';

const REINSTALL = 'Install roam again with this version of Node, giving npm `--allow-scripts=better-sqlite3,node-pty`.';

/** Opening a database is what makes better-sqlite3 load its binary. node-pty loads its own on import. */
export function checkNativeModules(): void {
  const load = createRequire(import.meta.url);
  try {
    new (load('better-sqlite3'))(':memory:').close();
    load('node-pty');
  } catch (error) {
    throw new RoamError(
      'launch-failed',
      `A native module does not load: ${errorMessage(error).split('\n')[0]}`,
      REINSTALL,
    );
  }
}

export function checkFiles(): void {
  const folder = fileURLToPath(new URL('.', import.meta.url));
  if (computeBuildId(folder) !== storedBuildId(folder))
    throw new RoamError('launch-failed', `Files in ${folder} are missing or changed.`, REINSTALL);
}

export async function checkReady(home: Home): Promise<void> {
  checkFiles();
  checkNativeModules();
  readConfig(home);
  await import(new URL('server.mjs', import.meta.url).href);
  // Damage does not count as a failure, because the server rebuilds a damaged database when it starts.
  if (!findDamage(home.database, MIGRATIONS)) rehearseMigrations(home.database, MIGRATIONS);
}
