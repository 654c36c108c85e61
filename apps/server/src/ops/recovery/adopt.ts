// Gives the database back the sessions and processes that it lacks: because it was lost, or is older than they are.

import { readdirSync, statSync } from 'node:fs';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { type DetachedKind, findDetached } from '../../host/holders/detached.ts';
import { type CopiedRow, type RecordCopy, readRecordCopy } from '../../host/record-copy.ts';
import type { Database } from '../../platform/database/database.ts';
import { decodeRecord } from '../../platform/database/records/json-tables.ts';
import { firstFree } from '../../platform/ids.ts';
import { inferProcess, inferSession } from './infer-records.ts';

/** The ids that have a folder in `sessions` or `processes`. */
export function idsIn(parent: string): string[] {
  if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) return [];
  const folders = readdirSync(parent, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
}

function insert(database: Database, table: string, row: CopiedRow | undefined, onConflict: 'keep' | 'replace'): void {
  if (!row) return;
  const columns = Object.keys(row);
  // An upsert, since a REPLACE would delete all that refers to the row.
  const action = onConflict === 'keep' ? 'NOTHING' : `UPDATE SET ${columns.map((name) => `"${name}" = :${name}`)}`;
  const names = columns.map((name) => `"${name}"`);
  const values = columns.map((name) => `:${name}`);
  database.prepare(`INSERT INTO ${table} (${names}) VALUES (${values}) ON CONFLICT DO ${action}`).run(row);
}

/** Rows that the database has stay as they are, unless the copy is of a later run. */
function storeSession(database: Database, id: string, { sessions: row, agents, ...others }: RecordCopy): void {
  if (row?.id !== id) return;
  const storedRun = database.prepare<[string], number>('SELECT run FROM sessions WHERE id = ?').pluck().get(id);
  const onConflict = Number(row.run) > (storedRun ?? -1) ? 'replace' : 'keep';
  const namesake = database.prepare('SELECT 1 FROM sessions WHERE name = ? AND id != ?');
  const name = firstFree(`${row.name}`, (other) => namesake.get(other, id) !== undefined);
  insert(database, 'sessions', { ...row, name }, onConflict);
  insert(database, 'agents', agents, onConflict);
  for (const [table, other] of Object.entries(others)) insert(database, table, other, 'keep');
}

/** A living program counts for more than a record of its end. A process whose session is unknown would be killed as an orphan. */
function markAlive(database: Database, kind: DetachedKind, id: string): void {
  const run = (statement: string) => database.prepare(statement).run(id);
  if (kind === 'session') {
    run(`UPDATE sessions SET ended_at = NULL, exit_code = NULL, stop_requested = 0, dormant = NULL
      WHERE id = ? AND ended_at IS NOT NULL`);
  } else {
    run(`UPDATE processes SET value = json_remove(value, '$.exit') WHERE key = ? AND value ->> '$.exit' IS NOT NULL`);
    run(`UPDATE processes SET value = json_set(value, '$.sessionId', NULL)
      WHERE key = ? AND value ->> '$.sessionId' NOT IN (SELECT id FROM sessions)`);
  }
}

export interface Adoption {
  home: Home;
  database: Database;
  profiles: Profile[];
  /** The database may lack any row, and not only whole sessions. */
  isSalvaged: boolean;
}

/** Gives how many sessions and processes were added. */
export async function adoptStrays({ home, database, profiles, isSalvaged }: Adoption): Promise<number> {
  const living = (await findDetached(home)).filter(({ program }) => program);
  const programs = new Map(living.map(({ id, program }) => [id, program]));
  const storedIds = () =>
    new Set(database.prepare<[], string>('SELECT id FROM sessions UNION SELECT key FROM processes').pluck().all());
  const stored = storedIds();

  /** The copies worth reading, oldest first, since a list's order is that of its rows. */
  function candidates(kind: DetachedKind, parent: string) {
    const ids = new Set([...idsIn(parent), ...living.filter((one) => one.kind === kind).map(({ id }) => id)]);
    const found = [...ids]
      .filter((id) => isSalvaged || !stored.has(id) || programs.has(id))
      .map((id) => ({ id, copy: readRecordCopy(home[kind](id)) }));
    const timeOf = ({ copy }: (typeof found)[number]) =>
      `${copy?.sessions?.created_at ?? (copy?.processes && decodeRecord('processes', `${copy.processes.value}`).startedAt)}`;
    return found.sort((a, b) => timeOf(a).localeCompare(timeOf(b)));
  }

  database.transaction(() => {
    for (const { id, copy } of candidates('session', home.sessions)) {
      const isUsable = copy?.sessions !== undefined || stored.has(id);
      const records = isUsable ? copy : inferSession(home, id, programs.get(id), profiles);
      if (records) storeSession(database, id, records);
    }
    for (const { id, copy } of candidates('process', home.processes)) {
      const program = programs.get(id);
      const row = copy?.processes ?? (program && inferProcess(home, id, program).processes);
      insert(database, 'processes', row, 'keep');
    }
    for (const { kind, id } of living) markAlive(database, kind, id);
  })();
  return storedIds().size - stored.size;
}
