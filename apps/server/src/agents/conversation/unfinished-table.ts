import type { Database } from '../../platform/database/database.ts';

/**
 * Lists each session from the start of a run until that run's conversation is stored to its end. If the server is
 * killed, the next one can tell from this which of the ended sessions it has to read.
 */
export function unfinishedTable(database: Database) {
  const select = database.prepare('SELECT 1 FROM unfinished_conversations WHERE session_id = ?');
  const insert = database.prepare('INSERT INTO unfinished_conversations VALUES (?)');
  const remove = database.prepare('DELETE FROM unfinished_conversations WHERE session_id = ?');
  const has = (sessionId: string) => select.get(sessionId) !== undefined;
  return {
    has,
    set(sessionId: string, isUnfinished: boolean): void {
      if (has(sessionId) !== isUnfinished) (isUnfinished ? insert : remove).run(sessionId);
    },
  };
}

export type UnfinishedTable = ReturnType<typeof unfinishedTable>;
