import type { Database } from './database.ts';

/** The schema of a table that keeps one JSON value for each session, and loses it with the session. */
export const perSessionTable = (name: string) => `
  CREATE TABLE ${name} (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    value TEXT NOT NULL
  ) STRICT;
`;

export interface PerSession<Value> {
  get(sessionId: string): Value | undefined;
  set(sessionId: string, value: Value): void;
}

export function perSession<Value>(database: Database, name: string): PerSession<Value> {
  const select = database.prepare<[string], string>(`SELECT value FROM ${name} WHERE session_id = ?`).pluck();
  const upsert = database.prepare(`INSERT OR REPLACE INTO ${name} VALUES (?, ?)`);
  return {
    get: (sessionId) => JSON.parse(select.get(sessionId) ?? 'null') ?? undefined,
    set: (sessionId, value) => void upsert.run(sessionId, JSON.stringify(value)),
  };
}
