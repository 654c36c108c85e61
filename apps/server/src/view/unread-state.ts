import type { Session } from '@roam/protocol/schemas';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Database } from '../platform/database/database.ts';
import type { UnreadRecord } from '../platform/database/records/session.ts';
import { type PerSessionTable, perSessionTable } from '../platform/database/tables.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';

const NEWS = ['needs-input', 'completed', 'failed'] as const;
export type News = (typeof NEWS)[number];

/** Keeps sessions that were made in the same millisecond apart. */
const NUDGE = 1 / 1024;

/** What the dashboards share of each session: its place in the list, and whether a person has seen its news. */
export class Attention {
  private readonly records = new WeakMap<Supervised, UnreadRecord>();
  private readonly typists = new WeakMap<Supervised, number>();
  private readonly table: PerSessionTable<UnreadRecord>;
  private readonly occupants: Occupants;
  private readonly onFault: (error: unknown) => void;

  constructor(database: Database, sessions: Sessions, occupants: Occupants, onFault: (error: unknown) => void) {
    this.table = perSessionTable(database, 'attention');
    this.occupants = occupants;
    this.onFault = onFault;
    let top = 0;
    sessions.onEach((session) => {
      const { createdAt, endedAt } = session.record;
      const stored = this.table.get(session.id);
      const position = stored?.position ?? Math.min(-Date.parse(createdAt), top - NUDGE);
      top = Math.min(top, position);
      this.records.set(session, stored ?? { position, changedAt: endedAt ?? createdAt, unseen: false });
    });
    // Ahead of the listeners that tell clients.
    sessions.prependListener('changed', (session) => this.follow(session));
    sessions.extend({
      describe: ({ id }) => {
        const { position, changedAt, unseen } = this.records.get(sessions.find(id)) ?? {};
        return position === undefined ? undefined : { position, changedAt, unseen };
      },
    });
  }

  leftAt(session: Supervised): string {
    return this.of(session).leftAt ?? session.record.createdAt;
  }

  /** The state that a session last came into, if a person should hear of it. */
  newsOf(session: Supervised): { changedAt: string; news: News | undefined } {
    const { changedAt, moment } = this.of(session);
    return { changedAt, news: NEWS.find((state) => state === moment?.state) };
  }

  mark(session: Supervised, unseen: boolean): void {
    this.change(session, { unseen });
  }

  /** Hands the places that these sessions have among themselves out again, in this order. */
  reorder(ordered: Supervised[]): void {
    const positions = ordered.map((session) => this.of(session).position).sort((a, b) => a - b);
    for (const [index, session] of ordered.entries()) this.change(session, { position: positions[index] });
  }

  private of(session: Supervised): UnreadRecord {
    return this.records.get(session) as UnreadRecord;
  }

  private change(session: Supervised, change: Partial<UnreadRecord>): void {
    const record = { ...this.of(session), ...change };
    this.table.set(session.id, record);
    this.records.set(session, record);
    session.emit('changed');
  }

  private follow(session: Supervised): void {
    const described = session.describe();
    const change = { ...this.departure(session, described), ...this.news(session, described) };
    if (Object.keys(change).length === 0) return;
    this.records.set(session, { ...this.of(session), ...change });
    try {
      this.table.set(session.id, this.of(session));
    } catch (error) {
      this.onFault(error);
    }
  }

  private departure(session: Supervised, { attached }: Session): Partial<UnreadRecord> {
    const typists = attached.filter(({ readOnly }) => !readOnly).length;
    const hasLeft = typists < (this.typists.get(session) ?? 0);
    this.typists.set(session, typists);
    return hasLeft ? { leftAt: new Date().toISOString() } : {};
  }

  private news(session: Supervised, { run, state, prompt, endedAt }: Session): Partial<UnreadRecord> {
    // Every agent is merely running until a new server has had its first look.
    if (state === 'running') return this.of(session).moment?.run === run ? {} : this.begin({ run, state }, session);
    const before = this.of(session).moment;
    const turn = this.occupants.get(session.id)?.observer.evidence.turn?.event ?? before?.turn;
    // A go-ahead question is one moment, whatever the agent does while it is open.
    const moment = prompt?.ask ? { run: 0, state, dialog: prompt.id } : { run, state, turn, dialog: prompt?.id };
    return JSON.stringify(moment) === JSON.stringify(before) ? {} : this.begin(moment, session, endedAt);
  }

  private begin(
    moment: NonNullable<UnreadRecord['moment']>,
    { record }: Supervised,
    endedAt?: string | null,
  ): Partial<UnreadRecord> {
    const changedAt = (!record.dormant && endedAt) || new Date().toISOString();
    return { moment, changedAt, unseen: NEWS.some((state) => state === moment.state) };
  }
}
