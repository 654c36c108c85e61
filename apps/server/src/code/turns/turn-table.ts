import type { Database } from '../../platform/database/database.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';
import type { TurnRecord } from '../../platform/database/records/turn.ts';

export type TurnTable = ReturnType<typeof turnTable>;

/** A turn is pending until it has its checkpoint, or a reason for having none. */
export const isPending = ({ after, problem }: TurnRecord) => after === undefined && problem === undefined;

export function turnTable(database: Database) {
  const reader = (clause: string) => {
    const select = database
      .prepare<unknown[], string>(`SELECT value FROM turns WHERE session_id = ? ${clause}`)
      .pluck();
    return (...keys: unknown[]): TurnRecord[] => select.all(...keys).map((json) => decodeRecord('turns', json));
  };
  const withNumber = reader('AND number = ?');
  const page = reader('AND number < ? ORDER BY number DESC LIMIT ?');
  const lastCounted = reader("AND NOT value ->> 'isUndone' ORDER BY number DESC LIMIT 1");
  const pending = database.prepare<[], { sessionId: string; number: number }>(
    'SELECT session_id AS sessionId, number FROM turns WHERE is_pending',
  );
  const upsert = database.prepare('INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?)');
  const remove = database.prepare('DELETE FROM turns WHERE session_id = ? AND number = ?');
  const list = (sessionId: string, limit = -1, before = Number.MAX_SAFE_INTEGER) =>
    page(sessionId, before, limit).reverse();

  return {
    /** The last `limit` turns before the number `before`, oldest first. */
    list,
    get: (sessionId: string, number: number): TurnRecord | undefined => withNumber(sessionId, number)[0],
    last: (sessionId: string): TurnRecord | undefined => list(sessionId, 1)[0],
    /** The number of the last turn that is not undone, or 0. */
    head: (sessionId: string): number => lastCounted(sessionId)[0]?.number ?? 0,
    pending: () => pending.all(),
    save: (sessionId: string, turn: TurnRecord): void =>
      void upsert.run(sessionId, turn.number, Number(isPending(turn)), encodeRecord('turns', turn)),
    delete: (sessionId: string, number: number): void => void remove.run(sessionId, number),
  };
}
