import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findHome, type Home } from '@roam/home/home';
import { RECORD_COPY_FILE } from '../../host/record-copy.ts';
import { openSqlite } from '../../platform/database/database.ts';
import type { OnError } from '../../platform/log.ts';
import { BEFORE_RESTORE_PREFIX } from './unfinished-restore.ts';

/**
 * Erases a removed or archived session's environment from the old homes that `roam restore` moved aside. The session's
 * history stays there.
 */
export function eraseEnvironmentFromOldHomes(home: Home, id: string, onError: OnError): void {
  for (const name of readdirSync(home.root).filter((name) => name.startsWith(BEFORE_RESTORE_PREFIX))) {
    const old = findHome({ ROAM_HOME: join(home.root, name) });
    try {
      rmSync(join(old.session(id), RECORD_COPY_FILE), { force: true });
      if (existsSync(old.database)) eraseFrom(old.database, id);
    } catch (error) {
      onError(error);
    }
  }
}

function eraseFrom(path: string, id: string): void {
  const database = openSqlite(path);
  try {
    database.pragma('secure_delete = ON');
    database.prepare("UPDATE sessions SET env = '{}' WHERE id = ?").run(id);
  } finally {
    database.close();
  }
}
