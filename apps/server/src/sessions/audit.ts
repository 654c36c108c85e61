import { clipped } from '@roam/agents/summary';
import type { Actor } from '@roam/protocol/schemas';
import type { AuditEntry } from '@roam/protocol/sharing';
import type { Statement } from 'better-sqlite3';
import { actorOf, type Principal, personOf } from '../access/principal.ts';
import type { Database } from '../platform/database/database.ts';
import { decodeRecord, encodeRecord } from '../platform/database/records/json-tables.ts';
import type { Sessions } from './session-registry.ts';

type Action = AuditEntry['action'];

/** What goes on, or comes back with each reconnect, gets one entry in this time. */
const REPEAT_MS = { joined: 30 * 60_000, drove: 5 * 60_000, refused: 60_000 };

/** Who did what in each session. */
export class Audit {
  /** By session, until when each entry is not made again. */
  private readonly recent = new Map<string, Map<string, number>>();
  private readonly insert: Statement<[string, string]>;
  private readonly select: Statement<[string, number], string>;
  private readonly onFault: (error: unknown) => void;

  constructor(database: Database, sessions: Sessions, onFault: (error: unknown) => void) {
    this.insert = database.prepare('INSERT INTO audit (session_id, value) VALUES (?, ?)');
    this.select = database
      .prepare<[string, number], string>('SELECT value FROM audit WHERE session_id = ? ORDER BY position DESC LIMIT ?')
      .pluck();
    this.onFault = onFault;
    sessions.on('removed', (id) => this.recent.delete(id));
  }

  /** The last entries, oldest first. */
  list(sessionId: string, limit = -1): AuditEntry[] {
    return this.select
      .all(sessionId, limit)
      .map((value) => decodeRecord('audit', value))
      .reverse();
  }

  record(sessionId: string, principal: Principal, action: Action, detail = ''): void {
    this.add(sessionId, actorOf(principal), action, detail);
  }

  recordOnce(
    sessionId: string,
    principal: Principal,
    action: keyof typeof REPEAT_MS,
    detail = '',
    occasion = '',
  ): void {
    const key = `${personOf(principal).id} ${action} ${occasion}`;
    const now = performance.now();
    const recent = this.recent.get(sessionId) ?? new Map<string, number>();
    if ((recent.get(key) ?? 0) > now) return;
    for (const [other, until] of recent) if (until <= now) recent.delete(other);
    this.recent.set(sessionId, recent.set(key, now + REPEAT_MS[action]));
    this.record(sessionId, principal, action, detail);
  }

  /** A full disk must not keep anyone from stopping an agent, or from revoking a link. */
  add(sessionId: string, actor: Actor, action: Action, detail: string, time = new Date().toISOString()): void {
    try {
      this.insert.run(sessionId, encodeRecord('audit', { time, actor, action, detail: clipped(detail) }));
    } catch (error) {
      this.onFault(error);
    }
  }
}
