import { clipped } from '@roam/agents/state/summary';
import type { Actor } from '@roam/protocol/schemas';
import type { AuditEntry } from '@roam/protocol/sharing';
import type { Statement } from 'better-sqlite3';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { decodeRecord, encodeRecord } from '../platform/database/records/json-tables.ts';
import type { OnError } from '../platform/log.ts';
import type { SessionRegistry } from './session-registry.ts';

type Action = AuditEntry['action'];

/** These actions repeat with each key or each reconnection, so each gets at most one entry in this time. */
const REPEAT_MS = { joined: 30 * 60_000, drove: 5 * 60_000, refused: 60_000 };

interface AuditDeps {
  database: Database;
  sessions: SessionRegistry;
  clock: Clock;
  onError: OnError;
}

/** The audit trail: who did what in each session. */
export class Audit {
  /** For each session, the time until which each repeating entry is left out. */
  private readonly quietUntil = new Map<string, Map<string, number>>();
  private readonly insert: Statement<[string, string]>;
  private readonly select: Statement<[string, number], string>;
  private readonly deps: AuditDeps;

  constructor(deps: AuditDeps) {
    const { database, sessions } = deps;
    this.deps = deps;
    this.insert = database.prepare('INSERT INTO audit (session_id, value) VALUES (?, ?)');
    this.select = database
      .prepare<[string, number], string>('SELECT value FROM audit WHERE session_id = ? ORDER BY position DESC LIMIT ?')
      .pluck();
    sessions.on('unlisted', ({ id }) => this.quietUntil.delete(id));
  }

  /** The last `limit` entries, oldest first. */
  list(sessionId: string, limit = -1): AuditEntry[] {
    return this.select
      .all(sessionId, limit)
      .map((json) => decodeRecord('audit', json))
      .reverse();
  }

  /** Never throws: a full disk must not keep anyone from stopping an agent or revoking a link. */
  record(sessionId: string, actor: Actor, action: Action, detail = '', time = this.deps.clock.nowIso()): void {
    if (!this.deps.sessions.exists(sessionId)) return;
    try {
      this.insert.run(sessionId, encodeRecord('audit', { time, actor, action, detail: clipped(detail) }));
    } catch (error) {
      this.deps.onError(error);
    }
  }

  /** Like `record`, but leaves out a repeat by the same actor. An entry with a different `subject` is not a repeat. */
  recordUnlessRepeated(
    sessionId: string,
    actor: Actor,
    action: keyof typeof REPEAT_MS,
    detail = '',
    subject = '',
  ): void {
    // The owner's devices have no actor id, but their names are unique.
    const key = `${actor.kind} ${actor.id ?? actor.name} ${action} ${subject}`;
    const now = this.deps.clock.monotonic();
    const quiet = this.quietUntil.get(sessionId) ?? new Map<string, number>();
    if ((quiet.get(key) ?? 0) > now) return;
    for (const [other, until] of quiet) if (until <= now) quiet.delete(other);
    this.quietUntil.set(sessionId, quiet.set(key, now + REPEAT_MS[action]));
    this.record(sessionId, actor, action, detail);
  }
}
