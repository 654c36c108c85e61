// roam's own copy of a session's conversation: one SQLite file in the session's folder. docs/conversations.md describes it.

import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { EntryContent } from '@roam/protocol/conversation';
import { RoamError } from '@roam/protocol/errors';
import type Sqlite from 'better-sqlite3';
import { type Database, openSqlite } from '../../platform/database/database.ts';
import { initialState, type StoreState, stateSchema } from './state.ts';
import { shortened } from './text.ts';

export const CONVERSATION_FILE = 'conversation.db';
const FORMAT = 1;

// Rows of `entries` are never deleted, so that whoever has an older revision can learn what has gone since.
const SCHEMA = `
  CREATE TABLE state (value TEXT NOT NULL) STRICT;
  CREATE TABLE entries (
    position INTEGER PRIMARY KEY, revision INTEGER NOT NULL, status TEXT NOT NULL, source TEXT NOT NULL,
    type TEXT NOT NULL, key TEXT, digest INTEGER NOT NULL, time INTEGER NOT NULL, latestTime INTEGER NOT NULL,
    turnStart INTEGER NOT NULL, knownSince INTEGER NOT NULL, promptTime INTEGER NOT NULL, reportTime INTEGER,
    short TEXT NOT NULL, whole TEXT) STRICT;
  CREATE INDEX entries_by_revision ON entries (revision);
  CREATE INDEX entries_by_status ON entries (status);
  CREATE INDEX entries_by_key ON entries (key);
  CREATE INDEX entries_by_digest ON entries (digest, time);
  CREATE INDEX entries_by_time ON entries (latestTime);
  CREATE TABLE transcripts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE hooks (number INTEGER PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE reports (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, text TEXT NOT NULL, position INTEGER) STRICT;
  CREATE INDEX reports_by_time ON reports (time);
  CREATE TABLE messages (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, matchKey TEXT, isListed INTEGER NOT NULL, position INTEGER,
    value TEXT NOT NULL) STRICT;
  CREATE INDEX messages_by_text ON messages (matchKey) WHERE matchKey IS NOT NULL;
  CREATE INDEX messages_to_list ON messages (isListed) WHERE isListed = 0;`;

export type Source = StoreState['source'];

/** What is known about an entry, apart from its text. Times are in milliseconds since 1970. */
export interface Row {
  position: number;
  /** The store's revision at the entry's last change. */
  revision: number;
  /** `undone` by a rewind, or `replaced` by the same turn from a better source. */
  status: 'shown' | 'undone' | 'replaced';
  source: Source;
  type: EntryContent['type'];
  /** The entry's name in its source, by which a later record changes it. */
  key: string | null;
  /** A hash of the text that the source gave. */
  digest: number;
  time: number;
  /** When the entry's turn began, which decides whether a rewind has undone it. */
  turnStart: number;
  /** The last three decide which guests see the entry. See `GUEST_MAY_SEE` in read.ts. */
  knownSince: number;
  promptTime: number;
  reportTime: number | null;
}

export type NewRow = Omit<Row, 'position' | 'revision' | 'status'>;

export const ROW_COLUMNS =
  'position, revision, status, source, type, key, digest, time, turnStart, knownSince, promptTime, reportTime';

/** A page needs only `short`, so it never reads a long output. */
function textColumns(entry: EntryContent) {
  const [short, whole] = [shortened(entry), entry].map((form) => JSON.stringify(form));
  return { short, whole: whole === short ? null : whole };
}

/** Use a store only within `read` or `write`, which load its state. */
export class ConversationStore {
  state: StoreState = initialState('');
  private readonly database: Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(database: Database) {
    this.database = database;
  }

  /** Returns undefined if nothing has been stored yet. */
  read<Result>(use: () => Result): Result | undefined {
    return this.database.transaction(() => (this.loadState() ? use() : undefined))();
  }

  /** Makes all of the changes or none, including those to `state`. Nothing is written if nothing changes. */
  write<Result>(change: () => Result): Result {
    const transaction = this.database.transaction(() => {
      const before = this.loadState() ?? this.createTables();
      const result = change();
      const after = JSON.stringify(this.state);
      if (after !== before) this.run('UPDATE state SET value = ?', after);
      return result;
    });
    return transaction.immediate();
  }

  close(): void {
    this.database.close();
  }

  run(sql: string, ...parameters: unknown[]): Sqlite.RunResult {
    return this.prepare(sql).run(...parameters);
  }

  get<Result>(sql: string, ...parameters: unknown[]): Result | undefined {
    return this.prepare(sql).get(...parameters) as Result | undefined;
  }

  all<Result>(sql: string, ...parameters: unknown[]): Result[] {
    return this.prepare(sql).all(...parameters) as Result[];
  }

  iterate<Result>(sql: string, ...parameters: unknown[]): Iterable<Result> {
    return this.prepare(sql).iterate(...parameters) as Iterable<Result>;
  }

  /** `clause` is all that follows WHERE. */
  findRow(clause: string, ...parameters: unknown[]): Row | undefined {
    return this.get(`SELECT ${ROW_COLUMNS} FROM entries WHERE ${clause} LIMIT 1`, ...parameters);
  }

  entryAt(position: number): EntryContent {
    const sql = 'SELECT coalesce(whole, short) AS json FROM entries WHERE position = ?';
    return JSON.parse(this.get<{ json: string }>(sql, position)?.json ?? '');
  }

  isUndone(turnStart: number): boolean {
    return this.state.undone.some(({ from, to }) => turnStart >= from && turnStart <= to);
  }

  /** Adds an entry at the end, and returns its position. Its id is its position, unless `id` is given. */
  append(row: NewRow, entry: EntryContent, id?: string): number {
    const { state } = this;
    const position = ++state.lastPosition;
    state.latestTime = Math.max(state.latestTime, row.time);
    this.run(
      `INSERT INTO entries VALUES (:position, :revision, :status, :source, :type, :key, :digest, :time, :latestTime,
        :turnStart, :knownSince, :promptTime, :reportTime, :short, :whole)`,
      {
        ...{ ...row, position, revision: ++state.revision, latestTime: state.latestTime },
        status: this.isUndone(row.turnStart) ? 'undone' : 'shown',
        ...textColumns({ ...entry, id: id ?? `${position}` }),
      },
    );
    return position;
  }

  /** Changes an entry in a way that its readers must learn of. */
  change(position: number, fields: Partial<Row>, entry?: EntryContent): void {
    const columns = { ...fields, ...(entry && textColumns(entry)), revision: ++this.state.revision };
    const assignments = Object.keys(columns).map((name) => `${name} = :${name}`);
    this.run(`UPDATE entries SET ${assignments} WHERE position = :position`, { ...columns, position });
  }

  /** For a transcript that has been copied to another path. Reading goes on there from where it had got to. */
  renameTranscript(from: string, to: string): void {
    this.run('UPDATE OR REPLACE transcripts SET name = ? WHERE name = ?', to, from);
    for (const known of [this.state.transcript, this.state.leftTranscript]) if (known?.name === from) known.name = to;
  }

  private prepare(sql: string): Sqlite.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** Returns the state as JSON, or undefined if the file is still empty. */
  private loadState(): string | undefined {
    const format = this.database.pragma('user_version', { simple: true }) as number;
    if (format === 0) return undefined;
    if (format > FORMAT) {
      const cause = `${this.database.name} has format ${format}, and this roam reads up to ${FORMAT}.`;
      throw new RoamError('unsupported-version', cause, 'Upgrade roam.');
    }
    const value = this.get<{ value: string }>('SELECT value FROM state')?.value ?? '';
    this.state = stateSchema.parse(JSON.parse(value));
    return JSON.stringify(this.state);
  }

  private createTables(): string {
    this.database.exec(`${SCHEMA} PRAGMA user_version = ${FORMAT}; INSERT INTO state VALUES ('')`);
    this.state = initialState(randomBytes(6).toString('hex'));
    return '';
  }
}

/**
 * Returns undefined if the session has no store, or with `create`, if its folder is gone. The file has a rollback journal
 * and not a write-ahead log, so at rest it is one file. Even a reader opens it for writing, because it may have to roll
 * back what a killed server left half written.
 */
export function openStore(sessionFolder: string, { create = false } = {}): ConversationStore | undefined {
  const path = join(sessionFolder, CONVERSATION_FILE);
  if (!existsSync(path)) {
    if (!create || !existsSync(sessionFolder)) return undefined;
    closeSync(openSync(path, 'a', 0o600));
  }
  const database = openSqlite(path, { fileMustExist: true });
  // Most conversations are short, and each table and index takes a page.
  if (create) database.pragma('page_size = 1024');
  return new ConversationStore(database);
}

/** Differs after any change to a session's store, and costs one `stat`. It is undefined if the session has no store. */
export function storeStamp(sessionFolder: string): string | undefined {
  const stats = statSync(join(sessionFolder, CONVERSATION_FILE), { bigint: true, throwIfNoEntry: false });
  // A full disk can leave an empty file.
  return stats?.size ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : undefined;
}
