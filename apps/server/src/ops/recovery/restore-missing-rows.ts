// Restores the rows of sessions and processes that the database lacks, because it was lost or is out of date. The rows
// come from the record copies in their folders, or are inferred from their running programs.

import { readdirSync, statSync } from 'node:fs';
import type { Profile } from '@roam/agents/profile/schema';
import type { Home } from '@roam/home/home';
import { type DetachedKind, findDetached } from '../../host/holders/detached.ts';
import { type CopiedRow, type RecordCopy, readRecordCopy } from '../../host/record-copy.ts';
import type { Database } from '../../platform/database/database.ts';
import { decodeRecord } from '../../platform/database/records/json-tables.ts';
import { keyedTable } from '../../platform/database/tables.ts';
import { firstFree } from '../../platform/ids.ts';
import { inferProcess, inferSession } from './infer-records.ts';

/** Lists the ids that have a folder in the home's `sessions` or `processes` folder. */
export function listFolderIds(parent: string): string[] {
  if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) return [];
  const folders = readdirSync(parent, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
}

function insert(database: Database, table: string, row: CopiedRow | undefined, onConflict: 'keep' | 'replace'): void {
  if (!row) return;
  const columns = Object.keys(row);
  // This is an upsert, because REPLACE would delete every row that refers to this one.
  const action = onConflict === 'keep' ? 'NOTHING' : `UPDATE SET ${columns.map((name) => `"${name}" = :${name}`)}`;
  const names = columns.map((name) => `"${name}"`);
  const values = columns.map((name) => `:${name}`);
  database.prepare(`INSERT INTO ${table} (${names}) VALUES (${values}) ON CONFLICT DO ${action}`).run(row);
}

/** Stores a session's copied rows. Existing rows are kept, unless the copy is from a later run of the session. */
function storeSession(database: Database, id: string, { sessions: row, agents, ...others }: RecordCopy): void {
  if (row?.id !== id) return;
  const storedRun = database.prepare<[string], number>('SELECT run FROM sessions WHERE id = ?').pluck().get(id);
  const onConflict = Number(row.run) > (storedRun ?? -1) ? 'replace' : 'keep';
  const findSameName = database.prepare('SELECT 1 FROM sessions WHERE name = ? AND id != ?');
  const name = firstFree(`${row.name}`, (other) => findSameName.get(other, id) !== undefined);
  insert(database, 'sessions', { ...row, name }, onConflict);
  insert(database, 'agents', agents, onConflict);
  for (const [table, other] of Object.entries(others)) insert(database, table, other, 'keep');
}

/**
 * Clears the recorded exit of a program that is in fact running. A background process whose session is unknown also
 * loses its owner, or it would be killed as an orphan.
 */
function markAlive(database: Database, kind: DetachedKind, id: string): void {
  const run = (statement: string) => database.prepare(statement).run(id);
  if (kind === 'session') {
    run(`UPDATE sessions SET ended_at = NULL, exit_code = NULL, stop_requested = 0, dormant = NULL, archived_at = NULL
      WHERE id = ? AND ended_at IS NOT NULL`);
  } else {
    run(`UPDATE processes SET value = json_remove(value, '$.exit') WHERE key = ? AND value ->> '$.exit' IS NOT NULL`);
    run(`UPDATE processes SET value = json_set(value, '$.sessionId', NULL)
      WHERE key = ? AND value ->> '$.sessionId' NOT IN (SELECT id FROM sessions)`);
  }
}

export interface RestoreRowsOptions {
  home: Home;
  database: Database;
  profiles: Profile[];
  /**
   * True if the database was rebuilt from a damaged file. Any single row may then be missing, so every copy is read.
   */
  isSalvaged: boolean;
}

/** Returns how many sessions and processes were added. */
export async function restoreMissingRows({
  home,
  database,
  profiles,
  isSalvaged,
}: RestoreRowsOptions): Promise<number> {
  const running = (await findDetached(home)).filter(({ program }) => program);
  const programs = new Map(running.map(({ id, program }) => [id, program]));
  const storedIds = () =>
    new Set(database.prepare<[], string>('SELECT id FROM sessions UNION SELECT key FROM processes').pluck().all());
  const stored = storedIds();
  // A move puts a session's folder in place just before its rows are stored, and deletes it if they never are.
  const arriving = keyedTable(database, 'arrivals')
    .all()
    .flatMap(({ sessionId, notes }) => (notes ? [] : sessionId));

  /**
   * Reads the copies that may be needed. They are sorted oldest first, because roam lists items in the order of their
   * rows.
   */
  function readCopies(kind: DetachedKind, parent: string) {
    const ids = new Set([
      ...listFolderIds(parent),
      ...running.filter((detached) => detached.kind === kind).map(({ id }) => id),
    ]);
    const found = [...ids]
      .filter((id) => isSalvaged || !(stored.has(id) || arriving.includes(id)) || programs.has(id))
      .map((id) => ({ id, copy: readRecordCopy(home[kind](id)) }));
    const timeOf = ({ copy }: (typeof found)[number]) =>
      `${copy?.sessions?.created_at ?? (copy?.processes && decodeRecord('processes', `${copy.processes.value}`).startedAt)}`;
    return found.sort((a, b) => timeOf(a).localeCompare(timeOf(b)));
  }

  database.transaction(() => {
    for (const { id, copy } of readCopies('session', home.sessions)) {
      const isUsable = copy?.sessions !== undefined || stored.has(id);
      const records = isUsable ? copy : inferSession(home, id, programs.get(id), profiles);
      if (records) storeSession(database, id, records);
    }
    for (const { id, copy } of readCopies('process', home.processes)) {
      const program = programs.get(id);
      const row = copy?.processes ?? (program && inferProcess(home, id, program).processes);
      insert(database, 'processes', row, 'keep');
    }
    for (const { kind, id } of running) markAlive(database, kind, id);
  })();
  return storedIds().size - stored.size;
}
