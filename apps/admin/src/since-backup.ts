// Keeps a restore from undoing or repeating what has happened since the backup: revoked access, delivered messages, and
// commands that may have finished.

import { existsSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { pluralize } from '@roam/protocol/work-text';
import type { DetachedProcess } from '@roam/server/host/holders/detached';
import { findDamage } from '@roam/server/platform/database/damage';
import type { Database } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { keepPresentMachines, stopPendingDispatches } from './hub-since-backup.ts';
import { stopMovedAgents } from './moves-since-backup.ts';
import { withDatabase } from './stage.ts';

/** Updates the restored database with what is known to have happened since the backup. Returns notes for the owner. */
export function applyWhatHappenedSince(
  home: Home,
  restoredPath: string,
  running: DetachedProcess[],
): Promise<string[]> {
  return withDatabase(restoredPath, async (restored) => {
    const notes = stopPlainPrograms(restored, running);
    if (await attachSameHome(home, restored)) {
      keepDeliveries(restored);
      return [...notes, ...keepRevocations(restored), ...stopMovedAgents(restored, true)];
    }
    return [
      ...notes,
      ...describeAccess(restored),
      ...stopPendingDispatches(restored),
      ...stopMovedAgents(restored, false),
    ];
  });
}

/** Attaches the current database as `present`. Returns whether it is of the same home, that is, has the same signing key. */
async function attachSameHome(home: Home, restored: Database): Promise<boolean> {
  if (!existsSync(home.database) || findDamage(home.database, MIGRATIONS)) return false;
  // Opening the database applies any migrations that it lacks.
  await withDatabase(home.database, () => {});
  restored.prepare('ATTACH ? AS present').run(home.database);
  return restored.prepare('SELECT 1 FROM main.signing_key JOIN present.signing_key USING (key)').get() !== undefined;
}

const queryQuotedNames = (database: Database, query: string) =>
  database
    .prepare<[], string>(query)
    .pluck()
    .all()
    .map((name) => `"${name}"`)
    .join(', ');

/** Marks running commands as stopped. They may have finished since, so `respawn --all` must not run them again. */
function stopPlainPrograms(restored: Database, running: DetachedProcess[]): string[] {
  const stopped = restored
    .prepare(
      `UPDATE sessions SET stop_requested = 1
      WHERE ended_at IS NULL AND NOT stop_requested AND id NOT IN (SELECT session_id FROM agents UNION SELECT value FROM json_each(?))`,
    )
    .run(JSON.stringify(running.map(({ id }) => id))).changes;
  return stopped > 0 ? ['Programs other than agents do not start again by themselves: use `roam respawn ID`.'] : [];
}

/**
 * Keeps messages from being delivered twice. A message that was waiting in the backup gets its current status. If its
 * session has been removed since, it may have been delivered, so it becomes `unconfirmed`.
 */
function keepDeliveries(restored: Database): void {
  restored.exec(`
    UPDATE main.messages SET done = later.done, value = later.value
      FROM present.messages AS later WHERE later.id = messages.id AND NOT messages.done;
    UPDATE main.messages SET done = 1, value = json_set(value, '$.status', 'unconfirmed', '$.done', json('true'))
      WHERE NOT done AND id NOT IN (SELECT id FROM present.messages);`);
}

function keepRevocations(restored: Database): string[] {
  const rowsDeletedSince = (table: string, key = 'id') =>
    `main.${table} WHERE ${key} NOT IN (SELECT ${key} FROM present.${table})`;
  const devices = queryQuotedNames(restored, `SELECT name FROM ${rowsDeletedSince('devices')}`);
  restored.exec(
    `DELETE FROM ${rowsDeletedSince('devices')}; DELETE FROM ${rowsDeletedSince('pairings', 'secret_hash')}`,
  );
  keepPresentMachines(restored);
  const links = restored.prepare(`DELETE FROM ${rowsDeletedSince('shares')}`).run().changes;
  return [
    ...(devices ? [`These devices were revoked or lost since the backup, and stay unpaired: ${devices}.`] : []),
    ...(links > 0 ? [`${pluralize(links, 'share link')} ended since the backup, and will not work again.`] : []),
  ];
}

/** Without a current database, roam cannot know what was revoked since the backup, so it lists who has access. */
function describeAccess(restored: Database): string[] {
  const devices = queryQuotedNames(restored, 'SELECT name FROM main.devices');
  const links = restored.prepare<[], number>('SELECT count(*) FROM main.shares').pluck().get() ?? 0;
  const access = [
    ...(devices ? [`the devices ${devices}`] : []),
    ...(links > 0 ? [pluralize(links, 'share link')] : []),
  ];
  if (access.length === 0) return [];
  return [
    `The backup restores access for ${access.join(' and ')}. If you have revoked any of them since, revoke them again.`,
  ];
}
