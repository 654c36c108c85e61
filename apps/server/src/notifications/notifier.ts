import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Presence } from '../access/presence.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { NotifiedRecord } from '../platform/database/records/notification.ts';
import { type PerSessionTable, perSessionTable } from '../platform/database/tables.ts';
import type { OnError } from '../platform/log.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Directory } from '../view/directory.ts';
import type { UnreadState } from '../view/unread-state.ts';
import type { NotificationSender } from './sender.ts';
import { clearingNotification, stateNotification } from './texts.ts';

/**
 * If a person is looking at a session, their client marks its new state as seen within this time, and no notification
 * is sent. An open connection alone does not prove that anyone is looking, since the laptop may be shut.
 */
const GRACE_MS = 1000;
/** When the owner has the session open, the wait is longer, to allow for a slow link. */
const OWNER_PRESENT_GRACE_MS = 5000;

interface NotifierDeps {
  database: Database;
  sessions: SessionRegistry;
  directory: Directory;
  unread: UnreadState;
  presence: Presence;
  sender: NotificationSender;
  clock: Clock;
  onError: OnError;
}

/**
 * Notifies the owner once when a session needs input, fails or completes unseen. It takes the notification back when that
 * state is over, or when someone has seen the failure or the result.
 */
export class Notifier {
  private readonly records = new WeakMap<ManagedSession, NotifiedRecord>();
  private readonly pending = new WeakMap<ManagedSession, { changedAt: string; timer: Timer }>();
  private readonly table: PerSessionTable<NotifiedRecord>;
  private readonly deps: NotifierDeps;

  constructor(deps: NotifierDeps) {
    const { database, sessions, sender } = deps;
    this.deps = deps;
    this.table = perSessionTable(database, 'notices');
    sessions.onEach((session) => this.records.set(session, this.table.get(session.id) ?? {}));
    sender.consult({
      isStale: (notification) => this.isStale(notification),
      notifiedIds: () => sessions.all().flatMap((session) => (this.recordOf(session).isShowing ? session.id : [])),
    });
    sessions.on('unlisted', (session) => {
      if (this.recordOf(session).isShowing) void sender.send(clearingNotification(session));
    });
  }

  /** Call this once the agents' states are known. It also notifies of what happened while no server ran. */
  start(): void {
    const { sessions, directory } = this.deps;
    for (const session of sessions.all()) this.scheduleDecision(session);
    directory.on('changed', (session) => this.scheduleDecision(session));
  }

  isMuted(session: ManagedSession): boolean {
    return this.recordOf(session).muted ?? false;
  }

  setMuted(session: ManagedSession, muted: boolean): void {
    this.save(session, { muted });
    session.markChanged();
  }

  private recordOf(session: ManagedSession): NotifiedRecord {
    return this.records.get(session) ?? {};
  }

  private save(session: ManagedSession, change: NotifiedRecord): void {
    const record = { ...this.recordOf(session), ...change };
    this.records.set(session, record);
    this.table.set(session.id, record);
  }

  /** Whether a notification about a session should no longer go out, because of what has happened since it was due. */
  private isStale({ event, tag, time }: NotificationMessage): boolean {
    if (event === 'server' || event === 'test') return false;
    const session = this.deps.sessions.get(tag);
    if (!session) return true;
    const { changedAt, unseen } = this.deps.unread.of(session);
    return !unseen || (event !== 'limit' && (changedAt !== time || this.isMuted(session)));
  }

  private scheduleDecision(session: ManagedSession): void {
    const { unread, presence, clock } = this.deps;
    const { changedAt, unseen } = unread.of(session);
    const { handled, isShowing } = this.recordOf(session);
    // A question that has been seen still needs an answer, so its notification stays.
    const isDealtWith = isShowing && !unseen && unread.notableState(session) !== 'needs-input';
    if ((changedAt === handled && !isDealtWith) || changedAt === this.pending.get(session)?.changedAt) return;
    this.pending.get(session)?.timer.cancel();
    this.pending.delete(session);

    const isNotable = unread.notableState(session) !== undefined;
    if (!isNotable && !isShowing) return;
    const isOwnerPresent = presence.peopleAt(session).some(({ role }) => role === 'owner');
    const graceMs = isOwnerPresent ? OWNER_PRESENT_GRACE_MS : GRACE_MS;
    // A notification that is out of date is taken back at once.
    const timer = clock.after(isNotable && !isDealtWith ? graceMs : 0, () => this.decide(session), session.removed);
    this.pending.set(session, { changedAt, timer });
  }

  private decide(session: ManagedSession): void {
    const { directory, unread, sender, onError } = this.deps;
    this.pending.delete(session);
    const { changedAt, unseen } = unread.of(session);
    const { muted, isShowing } = this.recordOf(session);
    const state = unread.notableState(session);
    const notification = state && unseen && !muted ? stateNotification(directory.view(session), state) : undefined;
    try {
      this.save(session, { handled: changedAt, isShowing: notification !== undefined });
    } catch (error) {
      onError(error);
    }
    if (notification || isShowing)
      void sender.send(notification ?? clearingNotification(session), { isFirst: !isShowing });
  }
}
