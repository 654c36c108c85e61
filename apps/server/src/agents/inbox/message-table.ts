import type { Message } from '@roam/protocol/agents';
import type { Database } from '../../platform/database/database.ts';

export const MESSAGES_TABLE = `
  CREATE TABLE messages (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    done INTEGER NOT NULL,
    value TEXT NOT NULL
  ) STRICT;
  CREATE INDEX messages_by_session ON messages (session_id, done);
`;

export interface MessageRecord extends Omit<Message, 'held'> {
  /** It was sent to an agent, so it is never typed into the shell that the agent has left. */
  isForAgent: boolean;
  /** The paired device that sent or accepted it. Revoking that device cancels it. */
  deviceId?: string;
  /** It was typed at a program's password prompt, so its text is erased once it is done. */
  isSecret?: boolean;
  isCommand?: boolean;
  isUrgent?: boolean;
  isScheduled?: boolean;
  isReleased?: boolean;
  /** It is news from roam, to which more is added for as long as it is queued. */
  isBulletin?: boolean;
  /** It is a guest's proposal, which the owner accepted. */
  isAccepted?: boolean;
  /** How often a set-up dialog has opened over it before its Enter. */
  setbacks?: number;
  /** The run that it was typed into. */
  run?: number;
}

export type MessageTable = ReturnType<typeof messageTable>;

export function messageTable(database: Database) {
  const reader = (clause: string) => {
    const select = database
      .prepare<[string], string>(`SELECT value FROM messages WHERE ${clause} ORDER BY position`)
      .pluck();
    return (key: string): MessageRecord[] => select.all(key).map((value) => JSON.parse(value));
  };
  const withId = reader('id = ?');
  const upsert = database.prepare(`
    INSERT INTO messages (id, session_id, done, value) VALUES (:id, :sessionId, :done, :value)
    ON CONFLICT (id) DO UPDATE SET done = :done, value = :value`);

  return {
    all: reader('session_id = ?'),
    open: reader('session_id = ? AND done = 0'),
    get: (id: string): MessageRecord | undefined => withId(id)[0],
    /** Stores the message and what `alongside` writes, all or nothing. */
    save: database.transaction((message: MessageRecord, alongside?: () => void): void => {
      const { id, sessionId, done } = message;
      upsert.run({ id, sessionId, done: Number(done), value: JSON.stringify(message) });
      alongside?.();
    }),
  };
}
