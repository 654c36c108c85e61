import type { Presence } from '../access/presence.ts';
import type { Database } from '../platform/database/database.ts';
import type { NotifiedRecord } from '../platform/database/records/notification.ts';
import { type PerSessionTable, perSessionTable } from '../platform/database/tables.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Directory } from '../view/directory.ts';
import type { UnreadState } from '../view/unread-state.ts';
import type { Notifier, Subject, Subjects } from './notifier.ts';
import type { NotificationSender } from './sender.ts';
import { clearingNotification } from './texts.ts';

interface LocalSubjectsDeps {
  database: Database;
  sessions: SessionRegistry;
  directory: Directory;
  unread: UnreadState;
  presence: Presence;
  notifier: Notifier;
  sender: NotificationSender;
  hubs: { readonly isNotifying: boolean };
}

/** This server's own sessions, for the notifier. It stores which of them are muted, and what was last notified. */
export class LocalSubjects implements Subjects {
  private readonly records = new WeakMap<ManagedSession, NotifiedRecord>();
  private readonly table: PerSessionTable<NotifiedRecord>;
  private readonly deps: LocalSubjectsDeps;

  constructor(deps: LocalSubjectsDeps) {
    const { database, sessions, sender, notifier } = deps;
    this.deps = deps;
    this.table = perSessionTable(database, 'notices');
    sessions.onEach((session) => this.records.set(session, this.table.get(session.id) ?? {}));
    sessions.on('unlisted', (session) => {
      if (this.recordOf(session).isShowing) void sender.send(clearingNotification(session));
    });
    notifier.addSource(this);
  }

  /** Call this once the agents' states are known. It also notifies of what happened while no server ran. */
  start(): void {
    const { sessions, directory, notifier } = this.deps;
    for (const { id } of sessions.all()) notifier.consider(id);
    directory.on('changed', ({ id }) => notifier.consider(id));
  }

  get(id: string): Subject | undefined {
    const { sessions, unread, presence, directory, hubs } = this.deps;
    const session = sessions.get(id);
    if (!session) return undefined;
    const { changedAt, unseen } = unread.of(session);
    return {
      ...{ ...this.recordOf(session), id, name: session.name, changedAt, unseen },
      state: unread.notableState(session),
      isOwnerPresent: presence.peopleAt(session).some(({ role }) => role === 'owner'),
      notifier: hubs.isNotifying ? 'hub' : 'here',
      view: () => directory.view(session),
      save: (change) => this.save(session, change),
    };
  }

  notifiedIds(): string[] {
    return this.deps.sessions.all().flatMap((session) => (this.recordOf(session).isShowing ? session.id : []));
  }

  /** For a hub that connects: the `changedAt` of each session whose notification went out from here, and is still showing. */
  sentChanges(): Record<string, string> {
    const ids = this.deps.sender.hasChannel ? this.notifiedIds() : [];
    return Object.fromEntries(ids.map((id) => [id, this.get(id)?.handled ?? '']));
  }

  /** For a session that has moved to one of this hub's machines. Its notification is then no longer taken back here. */
  handOver(session: ManagedSession): NotifiedRecord {
    const record = this.recordOf(session);
    this.records.delete(session);
    return record;
  }

  private recordOf(session: ManagedSession): NotifiedRecord {
    return this.records.get(session) ?? {};
  }

  isMuted(session: ManagedSession): boolean {
    return this.recordOf(session).muted ?? false;
  }

  setMuted(session: ManagedSession, muted: boolean): void {
    this.save(session, { muted });
    session.markChanged();
  }

  private save(session: ManagedSession, change: NotifiedRecord): void {
    const record = { ...this.recordOf(session), ...change };
    this.records.set(session, record);
    this.table.set(session.id, record);
  }
}
