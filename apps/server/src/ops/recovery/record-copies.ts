import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Home } from '@roam/home/home';
import { type CopiedRow, RECORD_COPY_FILE, type RecordCopy, writeRecordCopy } from '../../host/record-copy.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import { decodeRecord } from '../../platform/database/records/json-tables.ts';
import { realFolder } from '../../platform/folders.ts';
import type { OnError } from '../../platform/log.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';

interface RecordCopiesDeps {
  home: Home;
  database: Database;
  sessions: SessionRegistry;
  clock: Clock;
  onError: OnError;
}

/** Returns a function that reads the rows which belong in a session's copy. */
function copyReader(database: Database): (session: ManagedSession) => RecordCopy {
  const selectFrom = (clause: string) => database.prepare<[string], CopiedRow>(`SELECT * FROM ${clause}`);
  const sessions = selectFrom('sessions WHERE id = ?');
  const agents = selectFrom('agents WHERE session_id = ?');
  const workdirRows = selectFrom('places WHERE session_id = ?');
  const schedules = selectFrom('schedules WHERE session_id = ?');
  const archives = selectFrom('archives WHERE session_id = ?');
  const departures = selectFrom('departures WHERE session_id = ?');
  const worktrees = selectFrom('worktrees WHERE key = ?');
  const repos = selectFrom('repos WHERE key = ?');
  return ({ id, record }) => {
    const workdirRow = workdirRows.get(id);
    const workdir = workdirRow && decodeRecord('places', `${workdirRow.value}`);
    const row = sessions.get(id);
    return {
      sessions: row,
      agents: agents.get(id),
      places: workdirRow,
      schedules: schedules.get(id),
      archives: archives.get(id),
      departures: departures.get(id),
      // A worktree in an archived session's old place is another session's.
      worktrees: row?.archived_at ? undefined : worktrees.get(workdir?.checkout ?? realFolder(record.cwd)),
      repos: repos.get(workdir?.gitDir ?? ''),
    };
  };
}

/**
 * Keeps a copy of each session's main database rows in that session's folder. Returns a function that writes the copy
 * again for each running session whose copy has been deleted.
 */
export function keepRecordCopies({ home, database, sessions, clock, onError }: RecordCopiesDeps): () => void {
  const readRows = copyReader(database);
  const lastWritten = new WeakMap<ManagedSession, RecordCopy>();
  const scheduled = new Set<ManagedSession>();
  const hasCopy = ({ id }: ManagedSession) => existsSync(join(home.session(id), RECORD_COPY_FILE));

  function write(session: ManagedSession): void {
    // A copy holds the session's environment, which must not be left behind after a removal.
    if (session.isBeingRemoved || session.removed.aborted) return;
    try {
      const copy = readRows(session);
      if (isDeepStrictEqual(copy, lastWritten.get(session)) && hasCopy(session)) return;
      writeRecordCopy(home.session(session.id), copy);
      lastWritten.set(session, copy);
    } catch (error) {
      onError(error);
    }
  }

  // Rows of other tables often change just after the session's own, so the copy is written once all of that is done.
  function writeSoon(session: ManagedSession): void {
    if (scheduled.has(session)) return;
    scheduled.add(session);
    clock.soon(() => {
      scheduled.delete(session);
      write(session);
    });
  }

  sessions.onEach((session) => {
    if (session.isAlive || !hasCopy(session)) write(session);
    session.on('changed', () => writeSoon(session));
    // No server looks at an archived session's copy again, so it must be right before the database says "archived".
    session.on('replacing', () => write(session));
  });
  return () => {
    for (const session of sessions.all()) if (session.isAlive && !hasCopy(session)) write(session);
  };
}
