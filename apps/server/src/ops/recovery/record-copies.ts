// Each session's and each process's folder has a copy of its main rows, from which a lost database is rebuilt.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '@roam/home/home';
import * as z from 'zod';
import { realFolder } from '../../host/folders.ts';
import type { Database } from '../../platform/database/database.ts';
import { decodeRecord, isValidRow } from '../../platform/database/records/json-tables.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';

export const RECORDS_FILE = 'records.json';

const rowSchema = z.record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.null()]));

/** A row for each table that has one. The session's comes first, since the others refer to it. */
const recordsSchema = z
  .object({
    sessions: rowSchema,
    agents: rowSchema,
    places: rowSchema,
    schedules: rowSchema,
    worktrees: rowSchema,
    repos: rowSchema,
    processes: rowSchema,
  })
  .partial();

export type Row = z.infer<typeof rowSchema>;
export type Records = z.infer<typeof recordsSchema>;

/** Returns undefined if the file is missing or unreadable. A row that does not fit its schema is left out. */
export function readRecords(folder: string): Records | undefined {
  try {
    const copy = recordsSchema.parse(JSON.parse(readFileSync(join(folder, RECORDS_FILE), 'utf8')));
    return Object.fromEntries(Object.entries(copy).filter(([table, row]) => isValidRow(table, row)));
  } catch {
    return undefined;
  }
}

export function writeRecords(folder: string, records: Records): void {
  const path = join(folder, RECORDS_FILE);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, JSON.stringify(records), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

function recordsReader(database: Database): (session: Supervised) => Records {
  const selector = (from: string) => database.prepare<[string], Row>(`SELECT * FROM ${from}`);
  const sessions = selector('sessions WHERE id = ?');
  const agents = selector('agents WHERE session_id = ?');
  const places = selector('places WHERE session_id = ?');
  const schedules = selector('schedules WHERE session_id = ?');
  const worktrees = selector('worktrees WHERE key = ?');
  const repos = selector('repos WHERE key = ?');
  return ({ id, record }) => {
    const place = places.get(id);
    const { checkout = realFolder(record.cwd), gitDir = '' } = place ? decodeRecord('places', `${place.value}`) : {};
    return {
      sessions: sessions.get(id),
      agents: agents.get(id),
      places: place,
      schedules: schedules.get(id),
      worktrees: worktrees.get(checkout),
      repos: repos.get(gitDir),
    };
  };
}

/** Keeps the sessions' copies up to date. The function that it gives puts back those that living sessions have lost. */
export function keepRecordCopies(
  { home, database, sessions }: { home: Home; database: Database; sessions: Sessions },
  onFault: (error: unknown) => void,
): () => void {
  const recordsOf = recordsReader(database);
  const written = new WeakMap<Supervised, string>();
  const due = new Set<Supervised>();
  const hasCopy = ({ id }: Supervised) => existsSync(join(home.session(id), RECORDS_FILE));

  function write(session: Supervised): void {
    // A copy holds the environment, which must not outlast the session.
    if (session.isLeaving || !database.open) return;
    try {
      const records = recordsOf(session);
      const text = JSON.stringify(records);
      if (text === written.get(session) && hasCopy(session)) return;
      writeRecords(home.session(session.id), records);
      written.set(session, text);
    } catch (error) {
      onFault(error);
    }
  }

  sessions.onEach((session) => {
    if (session.isAlive || !hasCopy(session)) write(session);
  });
  // The rows of other tables change just after the session's own, so the copy waits for the end of the tick.
  sessions.on('changed', (session) => {
    if (due.has(session)) return;
    due.add(session);
    setImmediate(() => due.delete(session) && write(session));
  });
  return () => {
    for (const session of sessions.all()) if (session.isAlive && !hasCopy(session)) write(session);
  };
}
