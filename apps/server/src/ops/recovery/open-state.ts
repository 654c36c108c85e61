import { chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { databaseFiles, deleteOrphanRows, findDamage, salvage, setAside } from '../../platform/database/damage.ts';
import { type Database, needsMigration, openDatabase } from '../../platform/database/database.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';
import { adoptStrays, idsIn } from './adopt.ts';
import { imagePathOf } from './guard-database.ts';

const MAY_BE_MISSING = 'Paired devices, share links and messages may be missing; `roam pair` lets a device in again.';

/** A dispatch hands its files over before it stores its session, so one that was cut off leaves a folder with only those. */
function deleteUnstoredUploads(home: Home, database: Database): void {
  const stored = new Set(database.prepare<[], string>('SELECT id FROM sessions').pluck().all());
  for (const folder of idsIn(home.sessions)
    .filter((id) => !stored.has(id))
    .map(home.session))
    if (readdirSync(folder).join() === 'uploads') rmSync(folder, { recursive: true, force: true });
}

/** Undoes a wrong mode, and deletes the image that a killed server was writing. */
function resetDatabaseFiles(path: string): void {
  rmSync(imagePathOf(path), { force: true });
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
 * Opens the home's database with every session and process in it, whatever has happened to the file. Hold the home's
 * lock. The notice tells the owner what had to be rebuilt.
 */
export async function openState(home: Home, profiles: Profile[]): Promise<{ database: Database; notice?: string }> {
  resetDatabaseFiles(home.database);
  const damage = findDamage(home.database, MIGRATIONS) ?? findDamageAfterMigrating(home.database);
  const aside = damage && setAside(home.database);
  if (aside) salvage(join(aside, basename(home.database)), home.database, MIGRATIONS);
  const database = openDatabase(home.database, MIGRATIONS);
  const count = await adoptStrays({ home, database, profiles, isSalvaged: aside !== undefined });
  if (aside) deleteOrphanRows(database);
  else if (count === 0) deleteUnstoredUploads(home, database);

  const cause = aside
    ? `The database was damaged (${damage}), and is kept in ${aside}. roam rebuilt it from what it could read there and in the sessions' folders.`
    : count > 0 && `The database was lost or out of date. roam found ${count} of its sessions and processes again.`;
  return { database, notice: cause ? `${cause} ${MAY_BE_MISSING}` : undefined };
}
