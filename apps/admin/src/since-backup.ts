// What a restore must not undo or repeat: revocations, delivered messages, and commands that may have finished.

import { existsSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { counted } from '@roam/protocol/work-view';
import type { Survivor } from '@roam/server/host/holders/survivors';
import { findDamage } from '@roam/server/platform/database/damage';
import type { Database } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { withDatabase } from './stage.ts';

/** Brings the restored database up to date with what is known to have happened since, and gives notes for the owner. */
export function applyWhatHappenedSince(home: Home, restoredPath: string, living: Survivor[]): Promise<string[]> {
  return withDatabase(restoredPath, async (restored) => {
    const notes = stopPlainPrograms(restored, living);
    if (await attachSameHome(home, restored)) {
      keepDeliveries(restored);
      return [...notes, ...keepRevocations(restored)];
    }
    return [...notes, ...describeAccess(restored)];
  });
}

/** Attaches the home's present database as `present`. Two databases are of the same home if they sign tokens with one key. */
async function attachSameHome(home: Home, restored: Database): Promise<boolean> {
  if (!existsSync(home.database) || findDamage(home.database, MIGRATIONS)) return false;
  // Opening it applies the migrations that it lacks.
  await withDatabase(home.database, () => {});
  restored.prepare('ATTACH ? AS present').run(home.database);
  return restored.prepare('SELECT 1 FROM main.signing_key JOIN present.signing_key USING (key)').get() !== undefined;
}

const names = (database: Database, query: string) =>
  database
    .prepare<[], string>(query)
    .pluck()
    .all()
    .map((name) => `"${name}"`)
    .join(', ');

/** A command that was running may have finished since, so `respawn --all` must not take it for one that was cut off. */
function stopPlainPrograms(restored: Database, living: Survivor[]): string[] {
  const stopped = restored
    .prepare(
      `UPDATE sessions SET stop_requested = 1
      WHERE ended_at IS NULL AND NOT stop_requested AND id NOT IN (SELECT session_id FROM agents UNION SELECT value FROM json_each(?))`,
    )
    .run(JSON.stringify(living.map(({ id }) => id))).changes;
  return stopped > 0 ? ['Programs that are no agents do not start again by themselves: use `roam respawn ID`.'] : [];
}

/** A message that was waiting gets its present receipt. If its session was removed since, it may have been delivered first. */
function keepDeliveries(restored: Database): void {
  restored.exec(`
    UPDATE main.messages SET done = later.done, value = later.value
      FROM present.messages AS later WHERE later.id = messages.id AND NOT messages.done;
    UPDATE main.messages SET done = 1, value = json_set(value, '$.status', 'unconfirmed', '$.done', json('true'))
      WHERE NOT done AND id NOT IN (SELECT id FROM present.messages);`);
}

function keepRevocations(restored: Database): string[] {
  const isGone = (table: string, key = 'id') =>
    `main.${table} WHERE ${key} NOT IN (SELECT ${key} FROM present.${table})`;
  const devices = names(restored, `SELECT name FROM ${isGone('devices')}`);
  restored.exec(`DELETE FROM ${isGone('devices')}; DELETE FROM ${isGone('pairings', 'secret_hash')}`);
  const links = restored.prepare(`DELETE FROM ${isGone('shares')}`).run().changes;
  return [
    ...(devices ? [`These devices were revoked or lost since the backup, and stay unpaired: ${devices}.`] : []),
    ...(links > 0 ? [`${counted(links, 'share link')} ended since the backup, and will not work again.`] : []),
  ];
}

/** With no present database to ask, nothing tells what was revoked since. */
function describeAccess(restored: Database): string[] {
  const devices = names(restored, 'SELECT name FROM main.devices');
  const links = restored.prepare<[], number>('SELECT count(*) FROM main.shares').pluck().get() ?? 0;
  const access = [...(devices ? [`the devices ${devices}`] : []), ...(links > 0 ? [counted(links, 'share link')] : [])];
  if (access.length === 0) return [];
  return [`The backup lets in ${access.join(' and ')}. If you have revoked any of them since, revoke them again.`];
}
