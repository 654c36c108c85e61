import type { Database } from '../../platform/database/database.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';

export type MessageTable = ReturnType<typeof messageTable>;

/** Where a walk through a session's messages begins. `beyond` is the id of a message, which is left out. */
export interface Walk {
  newestFirst?: boolean;
  beyond?: string | null;
}

export function messageTable(database: Database) {
  const reader = (clause: string) => {
    const select = database
      .prepare<[string], string>(`SELECT value FROM messages WHERE ${clause} ORDER BY position`)
      .pluck();
    return (key: string): MessageRecord[] => select.all(key).map((value) => decodeRecord('messages', value));
  };
  const withId = reader('id = ?');
  const upsert = database.prepare(`
    INSERT INTO messages (id, session_id, done, value) VALUES (:id, :sessionId, :done, :value)
    ON CONFLICT (id) DO UPDATE SET done = :done, value = :value`);

  const positionOf = database
    .prepare<[string, string], number>('SELECT position FROM messages WHERE id = ? AND session_id = ?')
    .pluck();
  // The index has a session's open messages apart from those that are done, so each part is searched by itself.
  const neighbour = (pick: 'min' | 'max', comparison: '>' | '<') => {
    const part = (done: number) => `SELECT ${pick}(position) AS found FROM messages
      WHERE session_id = :sessionId AND done = ${done} AND position ${comparison} :position`;
    return database.prepare<{ sessionId: string; position: number }, { position: number; value: string }>(
      `SELECT position, value FROM messages WHERE position = (SELECT ${pick}(found) FROM (${part(0)} UNION ALL ${part(1)}))`,
    );
  };
  const [next, previous] = [neighbour('min', '>'), neighbour('max', '<')];

  return {
    /** Reads each message only when the caller asks for it. An unknown `beyond` counts as none. */
    *walk(sessionId: string, { newestFirst, beyond }: Walk = {}): Generator<MessageRecord> {
      const step = newestFirst ? previous : next;
      const start = (beyond && positionOf.get(beyond, sessionId)) || (newestFirst ? Number.MAX_SAFE_INTEGER : 0);
      for (
        let row = step.get({ sessionId, position: start });
        row;
        row = step.get({ sessionId, position: row.position })
      )
        yield decodeRecord('messages', row.value);
    },
    open: reader('session_id = ? AND done = 0'),
    get: (id: string): MessageRecord | undefined => withId(id)[0],
    /** Saves the message. `alongside` runs in the same transaction, so its writes succeed or fail with the message. */
    save: database.transaction((message: MessageRecord, alongside?: () => void): void => {
      const { id, sessionId, done } = message;
      upsert.run({ id, sessionId, done: Number(done), value: encodeRecord('messages', message) });
      alongside?.();
    }),
  };
}
