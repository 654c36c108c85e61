import { type Connection, LiveSocket } from '@roam/client/live-socket';
import type { Transport } from '@roam/client/transport';
import { TYPING_MS } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import type { EventFrame } from '@roam/protocol/sockets';
import { atom } from 'nanostores';

/** The first change after a pause shows at once. In a burst, the rest are drawn together this often. */
const BURST_MS = 40;

/** Every session, kept current by the event stream. */
export class LiveSessions {
  /** Oldest first, and nothing until the first list arrives. */
  readonly sessions = atom<Session[] | undefined>(undefined);
  readonly connection = atom<Connection>({ state: 'connecting' });
  /** This client's id among those who are `present` at a session. */
  readonly ownId = atom<string | undefined>(undefined);

  /** How often each list that is not sent whole has changed. */
  readonly changes = atom({ processes: 0, tickets: 0 });

  /** What is wrong with the server. */
  readonly alerts = atom<string[]>([]);

  private byId = new Map<string, Session>();
  private readonly removed = new Set<string>();
  private socket: LiveSocket<EventFrame> | undefined;
  private visited: string | null = null;
  private typedAt = 0;
  private burst: { hasMore: boolean } | undefined;

  follow(transport: Transport): LiveSocket<EventFrame> {
    this.socket = new LiveSocket<EventFrame>(transport, {
      path: '/events',
      hello: () => ({}),
      onFrame: ({ header }) => this.take(header),
      onConnection: (next) => {
        this.connection.set(next);
        if (this.visited) this.visit(this.visited);
      },
    });
    return this.socket;
  }

  /** Says which session is open here, so that the others who are there see this person. */
  visit(session: string | null): void {
    this.visited = session;
    this.socket?.send({ type: 'visit', session });
  }

  /** The person is writing to the session that is open. */
  noteTyping(): void {
    if (!this.visited || Date.now() - this.typedAt < TYPING_MS / 3) return;
    this.typedAt = Date.now();
    this.socket?.send({ type: 'visit', session: this.visited, typing: true });
  }

  forget(): void {
    this.burst = undefined;
    this.byId.clear();
    this.sessions.set(undefined);
    this.connection.set({ state: 'connecting' });
  }

  /** For a session that was just made here, whose event may come after the reply. */
  add(session: Session): void {
    if (!this.byId.has(session.id) && !this.removed.has(session.id)) this.byId.set(session.id, session);
    this.publish();
  }

  /** Shows a change ahead of the server's word for it. */
  expect(changes: (Partial<Session> & { id: string })[]): void {
    for (const change of changes) {
      const session = this.byId.get(change.id);
      if (session) this.byId.set(change.id, { ...session, ...change });
    }
    this.publish();
  }

  private take(event: EventFrame): void {
    if (event.type === 'changed')
      this.changes.set({ ...this.changes.get(), [event.list]: this.changes.get()[event.list] + 1 });
    if (event.type === 'sessions') {
      this.byId = new Map(event.sessions.map((session) => [session.id, session]));
      this.ownId.set(event.person);
      this.alerts.set([]);
    }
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
