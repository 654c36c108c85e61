// The stored form of a session, and of the state that dashboards keep about it.

import { STATES } from '@roam/protocol/states';
import * as z from 'zod';

/** A session's pid is not stored, because only a running holder can confirm that a pid still belongs to its program. */
export const sessionRecord = z.object({
  id: z.string(),
  name: z.string(),
  command: z.array(z.string()),
  cwd: z.string(),
  group: z.string().nullable(),
  /** This holds secrets. It is sent to holders and never to clients. */
  env: z.record(z.string(), z.string()),
  /** Counts the session's launches. It is 0 for a queued agent that has not started yet. */
  run: z.int(),
  cols: z.int(),
  rows: z.int(),
  stopRequested: z.boolean(),
  /** Null while the program runs, and also if its holder was lost before it could report the code. */
  exitCode: z.int().nullable(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
  pinned: z.boolean(),
  /** Set while roam itself keeps an agent from running, and will start it again. */
  dormant: z.enum(['idle', 'queued', 'reboot']).nullable(),
  archivedAt: z.string().nullable(),
});
export type SessionRecord = z.infer<typeof sessionRecord>;

/**
 * SQLite erases a deleted row, but an older copy may remain in the unused part of a page that it once rearranged.
 * This much padding pushes the environment into overflow pages, which SQLite never rearranges.
 */
const ENV_PADDING = ' '.repeat(4096);

/** Converts a session to a row of the `sessions` table. */
export function toSessionRow(session: SessionRecord) {
  const { group, stopRequested, exitCode, createdAt, endedAt, archivedAt, ...record } = sessionRecord.parse(session);
  return {
    ...record,
    command: JSON.stringify(record.command),
    env: ENV_PADDING + JSON.stringify(record.env),
    pinned: Number(record.pinned),
    group_name: group,
    stop_requested: Number(stopRequested),
    exit_code: exitCode,
    created_at: createdAt,
    ended_at: endedAt,
    archived_at: archivedAt,
  };
}

/** Converts a row of the `sessions` table to a session. Throws if the row is damaged. */
export function fromSessionRow(row: Record<string, unknown>): SessionRecord {
  return sessionRecord.parse({
    ...row,
    command: JSON.parse(`${row.command}`),
    env: JSON.parse(`${row.env}`),
    pinned: row.pinned === 1,
    group: row.group_name,
    stopRequested: row.stop_requested === 1,
    exitCode: row.exit_code,
    createdAt: row.created_at,
    endedAt: row.ended_at,
    // The rows in a backup or a record copy may be older than this column.
    archivedAt: row.archived_at ?? null,
  });
}

/** The `attention` table: a session's place in the list, and whether a person has seen its latest state. */
export const unreadRecord = z.object({
  position: z.number(),
  /**
   * Identifies the session's last change of state. It tells two completed turns apart, although both have the same
   * state.
   */
  moment: z
    .object({ run: z.int(), state: z.enum(STATES), turn: z.int().optional(), dialog: z.string().optional() })
    .optional(),
  changedAt: z.string(),
  unseen: z.boolean(),
  /** When a client that could type last detached. */
  leftAt: z.string().optional(),
});
export type UnreadRecord = z.infer<typeof unreadRecord>;
