import type { Database } from '../../platform/database/database.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';

export type MessageTable = ReturnType<typeof messageTable>;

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

  return {
    all: reader('session_id = ?'),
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
