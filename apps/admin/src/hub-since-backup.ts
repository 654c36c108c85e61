// Keeps a restore from undoing what has happened between a hub and its machines since the backup.

import { pluralize } from '@roam/protocol/work-text';
import type { Database } from '@roam/server/platform/database/database';
import { keyedTable } from '@roam/server/platform/database/tables';

/** These say what is true of other servers, which the restore does not put back. So the current rows are the right ones. */
const HUB_TABLES = [
  'machines',
  'remote_sessions',
  'join_tokens',
  'remote_marks',
  'remote_shares',
  'outbox',
  'pending_dispatches',
];

/** The current database must be attached as `present`, and the devices that were revoked must be gone. */
export function keepPresentMachines(restored: Database): void {
  for (const table of HUB_TABLES) restored.exec(`DELETE FROM main.${table}`);
  for (const table of HUB_TABLES)
    restored.exec(`INSERT INTO main.${table} SELECT * FROM present.${table} ORDER BY rowid`);
  restored.exec("DELETE FROM main.joined_hub WHERE value ->> 'deviceId' NOT IN (SELECT id FROM main.devices)");
}

/** Without a current database, nothing tells which of the waiting dispatches have started since. Returns notes for the owner. */
export function stopPendingDispatches(restored: Database): string[] {
  const table = keyedTable(restored, 'pending_dispatches');
  const waiting = table.all().filter(({ failure, machineId }) => !failure && machineId === undefined);
  const text = 'It was waiting for a machine at the time of the backup, and may have run since.';
  for (const record of waiting)
    table.set(record.id, { ...record, failure: { time: new Date().toISOString(), text, isStop: true } });
  const names = keyedTable(restored, 'machines')
    .all()
    .map(({ name }) => `"${name}"`);
  return [
    ...(names.length > 0
      ? [`The backup restores the machines ${names.join(', ')}. If you have removed any since, remove it again.`]
      : []),
    ...(waiting.length > 0
      ? [
          `${pluralize(waiting.length, 'agent')} that waited for a machine stayed stopped. \`roam ls m:auto\` lists them.`,
        ]
      : []),
  ];
}
