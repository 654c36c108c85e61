import type { Notice } from '@roam/protocol/notifications';
import type { Database } from '../platform/database/database.ts';
import type { NotifiedRecord } from '../platform/database/records/notification.ts';
import { type PerSessionTable, perSessionTable } from '../platform/database/tables.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Attention } from '../view/unread-state.ts';
import { clearingOf, noticeOf } from './notices.ts';

/**
 * A client whose person is looking marks news as seen within this time. An open connection alone proves nothing: its
 * laptop may be shut. The longer wait allows for a slow link to one that is known to have the session open.
 */
const GRACE_MS = 1000;
const PRESENT_GRACE_MS = 5000;

interface NotifierParts {
  database: Database;
  sessions: Sessions;
  attention: Attention;
  send(notice: Notice): void;
  onFault(error: unknown): void;
}

/** Decides when the owner is told of a session: once for each event that nobody sees, and again when it has passed. */
export class Notifier {
  private readonly known = new Map<string, { session: Supervised; record: NotifiedRecord }>();
  private readonly due = new Map<string, { changedAt: string; timer: NodeJS.Timeout }>();
  private readonly table: PerSessionTable<NotifiedRecord>;
  private readonly parts: NotifierParts;

  constructor(parts: NotifierParts) {
    const { database, sessions } = parts;
    this.parts = parts;
    this.table = perSessionTable(database, 'notices');
    sessions.onEach((session) => this.known.set(session.id, { session, record: this.table.get(session.id) ?? {} }));
    sessions.on('removed', (id) => this.forget(id));
    sessions.extend({ describe: ({ id }) => ({ muted: this.recordOf(id).muted ?? false }) });
  }

  /** Call once states are known. It also tells of what happened while no server ran. */
  start(): void {
    const { sessions } = this.parts;
    for (const session of sessions.all()) this.consider(session);
    sessions.on('changed', (session) => this.consider(session));
  }

  mute(session: Supervised, muted: boolean): void {
    this.change(session, { muted });
    session.emit('changed');
  }

  private recordOf(id: string): NotifiedRecord {
    return this.known.get(id)?.record ?? {};
  }

  private change(session: Supervised, change: NotifiedRecord): void {
    const record = { ...this.recordOf(session.id), ...change };
    this.known.set(session.id, { session, record });
    this.table.set(session.id, record);
  }

  private consider(session: Supervised): void {
    const { changedAt, news } = this.parts.attention.newsOf(session);
    const { handled, isShowing } = this.recordOf(session.id);
    if (changedAt === handled || changedAt === this.due.get(session.id)?.changedAt) return;
    this.cancel(session.id);
    if (!news && !isShowing) return;
    const isPresent = session.describe().present.some(({ role }) => role === 'owner');
    const waitMs = !news ? 0 : isPresent ? PRESENT_GRACE_MS : GRACE_MS;
    this.due.set(session.id, { changedAt, timer: setTimeout(() => this.settle(session), waitMs) });
  }

  private settle(session: Supervised): void {
    const { database, attention, send, onFault } = this.parts;
    this.cancel(session.id);
    // The server is stopping, and the next one will tell.
    if (!database.open) return;
    const { changedAt, news } = attention.newsOf(session);
    const { muted, isShowing } = this.recordOf(session.id);
    const described = session.describe();
    const notice = news && described.unseen && !muted ? noticeOf(described, news) : undefined;
    try {
      this.change(session, { handled: changedAt, isShowing: notice !== undefined });
    } catch (error) {
      onFault(error);
    }
    if (notice || isShowing) send(notice ?? clearingOf(session));
  }

  private forget(id: string): void {
    const { session, record } = this.known.get(id) ?? {};
    this.cancel(id);
    this.known.delete(id);
    if (session && record?.isShowing) this.parts.send(clearingOf(session));
  }

  private cancel(id: string): void {
    clearTimeout(this.due.get(id)?.timer);
    this.due.delete(id);
  }
}
