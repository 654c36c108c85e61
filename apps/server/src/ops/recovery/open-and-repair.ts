import { chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import {
  databaseFiles,
  deleteOrphanRows,
  findDamage,
  moveDatabaseAside,
  salvageDatabase,
} from '../../platform/database/damage.ts';
import { type Database, needsMigration, openDatabase } from '../../platform/database/database.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';
import { tempPathOf } from './database-guard.ts';
import { clearDamageMarker, scopeAtStart } from './late-check.ts';
import { listFolderIds, restoreMissingRows } from './restore-missing-rows.ts';

const MAY_BE_MISSING = 'Paired devices, share links and messages may be missing; `roam pair` lets a device in again.';

/**
 * Deletes the session folders that hold only uploads. A dispatch saves its uploads before its session, so an
 * interrupted dispatch leaves such a folder.
 */
function deleteUnstoredUploads(home: Home, database: Database): void {
  const stored = new Set(database.prepare<[], string>('SELECT id FROM sessions').pluck().all());
  for (const folder of listFolderIds(home.sessions)
    .filter((id) => !stored.has(id))
    .map(home.session))
    if (readdirSync(folder).join() === 'uploads') rmSync(folder, { recursive: true, force: true });
}

/** Resets the database files' mode to 0600, and deletes the temporary file that a killed server may have left. */
function resetDatabaseFiles(path: string): void {
  rmSync(tempPathOf(path), { force: true });
  for (const file of databaseFiles(path)) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.uid === process.getuid?.() && (stats.mode & 0o777) !== 0o600) chmodSync(file, 0o600);
  }
}

/** The records of an older database can be checked against their schemas only once they are in the latest format. */
function findDamageAfterMigrating(path: string): string | undefined {
  if (!needsMigration(path, MIGRATIONS)) return undefined;
  openDatabase(path, MIGRATIONS).close();
  return findDamage(path, MIGRATIONS);
}

/**
 * Opens the home's database, and rebuilds it if it is damaged or lacks sessions or processes. The caller must hold the
 * home's lock. `notice` tells the owner what was rebuilt.
 */
export async function openAndRepairDatabase(
  home: Home,
  profiles: Profile[],
): Promise<{ database: Database; notice?: string }> {
  resetDatabaseFiles(home.database);
  const damage =
    findDamage(home.database, MIGRATIONS, scopeAtStart(home.database)) ?? findDamageAfterMigrating(home.database);
  const damagedFolder = damage && moveDatabaseAside(home.database);
  if (damagedFolder) salvageDatabase(join(damagedFolder, basename(home.database)), home.database, MIGRATIONS);
  clearDamageMarker(home.database);
  const database = openDatabase(home.database, MIGRATIONS);
  const count = await restoreMissingRows({ home, database, profiles, isSalvaged: damagedFolder !== undefined });
  if (damagedFolder) deleteOrphanRows(database);
  else if (count === 0) deleteUnstoredUploads(home, database);

  const cause = damagedFolder
    ? `The database was damaged (${damage}), and is kept in ${damagedFolder}. roam rebuilt it from what it could read there and in the sessions' folders.`
    : count > 0 && `The database was lost or out of date. roam recovered ${count} of its sessions and processes.`;
  return { database, notice: cause ? `${cause} ${MAY_BE_MISSING}` : undefined };
}
