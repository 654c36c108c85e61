// The folder of each session and each background process holds a copy of its main database rows.
// If the database is lost, the server rebuilds it from these copies.

import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isValidRow } from '../platform/database/records/json-tables.ts';

export const RECORD_COPY_FILE = 'records.json';

const rowSchema = z.record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.null()]));

/** At most one row of each table. The session's row comes first, since the other rows refer to it. */
const copySchema = z
  .object({
    sessions: rowSchema,
    agents: rowSchema,
    places: rowSchema,
    schedules: rowSchema,
    archives: rowSchema,
    departures: rowSchema,
    worktrees: rowSchema,
    repos: rowSchema,
    processes: rowSchema,
  })
  .partial();

export type CopiedRow = z.infer<typeof rowSchema>;
export type RecordCopy = z.infer<typeof copySchema>;

/** Returns undefined if the file is missing or unreadable. A row that does not fit its schema is left out. */
export function readRecordCopy(folder: string): RecordCopy | undefined {
  try {
    const copy = copySchema.parse(JSON.parse(readFileSync(join(folder, RECORD_COPY_FILE), 'utf8')));
    return Object.fromEntries(Object.entries(copy).filter(([table, row]) => isValidRow(table, row)));
  } catch {
    return undefined;
  }
}

export function writeRecordCopy(folder: string, copy: RecordCopy): void {
  const path = join(folder, RECORD_COPY_FILE);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, JSON.stringify(copy), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}
