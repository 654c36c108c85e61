// Most tables keep each record as JSON in one column. This file says which schema each table's records have.
// The schemas are the stored format: to change or remove a field, add a migration that rewrites the old rows.

import { auditEntrySchema, proposalSchema } from '@roam/protocol/sharing';
import { ticketSchema } from '@roam/protocol/teams';
import type * as z from 'zod';
import { shareRecord } from './access.ts';
import { addressRecord } from './address.ts';
import { agentRecord, messageRecord, scheduleRecord } from './agent.ts';
import { archiveRecord, pullsRecord, repoRecord, workdirRecord, worktreeRecord } from './code.ts';
import * as machine from './machine.ts';
import { arrivalRecord, departureRecord, moveRecord } from './move.ts';
import { notifiedRecord, retryRecord, subscriberRecord } from './notification.ts';
import { fromSessionRow, unreadRecord } from './session.ts';
import { askRecord, processRecord } from './team.ts';
import { checkpointsRecord, rewindRecord, turnRecord } from './turn.ts';

// Table names are part of the stored format, so some differ from the code's words. Each schema's name says what it holds.
export const JSON_TABLES = {
  address: addressRecord,
  agents: agentRecord,
  archives: archiveRecord,
  arrivals: arrivalRecord,
  asks: askRecord,
  attention: unreadRecord,
  audit: auditEntrySchema,
  checkpoints: checkpointsRecord,
  departures: departureRecord,
  join_tokens: machine.joinTokenRecord,
  joined_hub: machine.joinedHubRecord,
  machines: machine.machineRecord,
  messages: messageRecord,
  moves: moveRecord,
  notice_retries: retryRecord,
  notices: notifiedRecord,
  outbox: machine.outboxRecord,
  pending_dispatches: machine.pendingDispatchRecord,
  places: workdirRecord,
  processes: processRecord,
  proposals: proposalSchema,
  pulls: pullsRecord,
  push_subscriptions: subscriberRecord,
  remote_marks: machine.remoteMarkRecord,
  remote_shares: machine.remoteShareRecord,
  repos: repoRecord,
  rewinds: rewindRecord,
  schedules: scheduleRecord,
  shares: shareRecord,
  tickets: ticketSchema,
  turns: turnRecord,
  worktrees: worktreeRecord,
};

export type JsonTable = keyof typeof JSON_TABLES;
export type RecordIn<Table extends JsonTable> = z.infer<(typeof JSON_TABLES)[Table]>;

/** Throws if the text is not a record of this table. */
export function decodeRecord<Table extends JsonTable>(table: Table, json: string): RecordIn<Table> {
  return JSON_TABLES[table].parse(JSON.parse(json)) as RecordIn<Table>;
}

/** Checks the record too, so that the server never writes a row that it could not read back. */
export function encodeRecord<Table extends JsonTable>(table: Table, record: RecordIn<Table>): string {
  return JSON.stringify(JSON_TABLES[table].parse(record));
}

/** Whether a whole row of any table fits its schema. SQLite itself checks the tables that hold no JSON. */
export function isValidRow(table: string, row: Record<string, unknown>): boolean {
  try {
    if (table === 'sessions') fromSessionRow(row);
    else if (table in JSON_TABLES) decodeRecord(table as JsonTable, `${row.value ?? row.remembered}`);
    return true;
  } catch {
    return false;
  }
}
