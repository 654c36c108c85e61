import { type Connection, LiveSocket } from '@roam/client/live-socket';
import type { Transport } from '@roam/client/transport';
import { TYPING_MS } from '@roam/protocol/limits';
import { hasOtherMachines } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import type { Session } from '@roam/protocol/schemas';
import type { EventFrame } from '@roam/protocol/sockets';
import { atom, computed } from 'nanostores';
import { SessionFeeds } from './session-feeds.ts';

/**
 * During a burst of events, the list is published at most this often. The first event of a burst is published at once.
 */
const BURST_MS = 40;

/** The list of all sessions, kept up to date from the server's event stream. */
export class LiveSessions {
  /** The sessions, oldest first. The value is undefined until the first list arrives. */
  readonly sessions = atom<Session[] | undefined>(undefined);
  readonly connection = atom<Connection>({ state: 'connecting' });
  /** The id by which this client appears in a session's `present` list. */
  readonly ownId = atom<string | undefined>(undefined);

  /**
   * Counts the changes to each list whose contents the event stream does not carry. Hooks refetch when a count changes.
   */
  readonly changeCounts = atom({ processes: 0, tickets: 0 });

  /** Problems that the server reports about itself. */
  readonly alerts = atom<string[]>([]);

  /** This server and its machines, or nothing if it has no others. */
  readonly machines = atom<Machine[]>([]);
  readonly hasMachines = computed(this.machines, ({ length }) => length > 0);
  readonly reachableKey = computed(this.machines, (all) =>
    all.map(({ name, reachable }) => `${name} ${reachable}`).join(),
  );

  readonly feeds = new SessionFeeds((frame) => this.socket?.send(frame));

  private byId = new Map<string, Session>();
  /** For a session that is shown with unconfirmed changes, the session without them. */
  private readonly confirmed = new WeakMap<Session, Session>();
  private readonly removed = new Set<string>();
  private socket: LiveSocket<EventFrame> | undefined;
  private openSessionId: string | null = null;
  private typedAt = 0;
  private burst: { hasMore: boolean } | undefined;

  follow(transport: Transport): LiveSocket<EventFrame> {
    this.socket = new LiveSocket<EventFrame>(transport, {
      path: '/events',
      hello: () => ({}),
      onFrame: ({ header }) => this.handleEvent(header),
      onConnection: (next) => {
        this.connection.set(next);
        if (this.openSessionId) this.visit(this.openSessionId);
      },
    });
    return this.socket;
  }

  /** Tells the server which session this client has open, so that other people in that session see this user. */
  visit(session: string | null): void {
    this.openSessionId = session;
    this.socket?.send({ type: 'visit', session });
  }

  /** Tells the server that the user is typing a message to the open session. Calls are throttled. */
  reportTyping(): void {
    if (!this.openSessionId || Date.now() - this.typedAt < TYPING_MS / 3) return;
    this.typedAt = Date.now();
    this.socket?.send({ type: 'visit', session: this.openSessionId, typing: true });
  }

  reset(): void {
    this.burst = undefined;
    this.byId.clear();
    this.sessions.set(undefined);
    this.machines.set([]);
    this.connection.set({ state: 'connecting' });
  }

  /** Adds a session that this client has just created, because the response may arrive before the session's event. */
  add(session: Session): void {
    if (!this.byId.has(session.id) && !this.removed.has(session.id)) this.byId.set(session.id, session);
    this.publish();
  }

  /** Shows changes at once, before the server has confirmed them. `dropUnconfirmed` takes them back. */
  applyOptimistically(changes: (Partial<Session> & { id: string })[]): void {
    for (const change of changes) {
      const session = this.byId.get(change.id);
      if (!session) continue;
      const changed = { ...session, ...change };
      this.confirmed.set(changed, this.confirmed.get(session) ?? session);
      this.byId.set(change.id, changed);
    }
    this.publish();
  }

  /** Shows each session as the server last reported it. */
  dropUnconfirmed(): void {
    for (const [id, session] of this.byId) this.byId.set(id, this.confirmed.get(session) ?? session);
    this.publish();
  }

  private handleEvent(event: EventFrame): void {
    this.feeds.handle(event);
    if (event.type === 'conversation-changed' || event.type === 'messages' || event.type === 'message') return;
    if (event.type === 'changed')
      this.changeCounts.set({ ...this.changeCounts.get(), [event.list]: this.changeCounts.get()[event.list] + 1 });
    if (event.type === 'sessions') {
      this.byId = new Map(event.sessions.map((session) => [session.id, session]));
      this.ownId.set(event.person);
      this.alerts.set([]);
      // The server may have lost its last machine in the meantime, and then sends no `machines` frame.
      if (this.hasMachines.get() && !hasOtherMachines(event.sessions)) this.machines.set([]);
    }
    if (event.type === 'machines') this.machines.set(event.machines.length > 1 ? event.machines : []);
    if (event.type === 'alerts') this.alerts.set(event.alerts);
    if (event.type === 'session') this.byId.set(event.session.id, event.session);
    if (event.type === 'session-removed') {
      this.byId.delete(event.id);
      this.removed.add(event.id);
    }
    if (this.burst) this.burst.hasMore = true;
    else this.beginBurst();
  }

  private beginBurst(): void {
    const burst = { hasMore: false };
    this.burst = burst;
    this.publish();
    setTimeout(() => {
      if (this.burst !== burst) return;
      this.burst = undefined;
      if (burst.hasMore) this.beginBurst();
    }, BURST_MS);
  }

  private publish(): void {
    this.sessions.set([...this.byId.values()]);
  }
}
