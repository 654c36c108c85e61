import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { UnreadRecord } from '../platform/database/records/session.ts';
import { type PerSessionTable, perSessionTable } from '../platform/database/tables.ts';
import type { OnError } from '../platform/log.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { ResolvedState } from './session-state.ts';

/** Entering one of these states marks a session as unseen. */
export const NOTABLE_STATES = ['needs-input', 'completed', 'failed'] as const;
export type NotableState = (typeof NOTABLE_STATES)[number];

/** Keeps the positions of sessions that were made in the same millisecond apart. */
const POSITION_STEP = 1 / 1024;

type Moment = NonNullable<UnreadRecord['moment']>;

const isSameMoment = (a: Moment, b: Moment | undefined) =>
  a.run === b?.run && a.state === b.state && a.turn === b.turn && a.dialog === b.dialog;

interface UnreadStateDeps {
  database: Database;
  sessions: SessionRegistry;
  clock: Clock;
  onError: OnError;
}

/** What all dashboards share about each session: its place in the list, when its state changed, and whether a person has seen that. */
export class UnreadState {
  private readonly records = new WeakMap<ManagedSession, UnreadRecord>();
  /** How many attached clients of each session can type. */
  private readonly writerCounts = new WeakMap<ManagedSession, number>();
  private readonly table: PerSessionTable<UnreadRecord>;
  private readonly deps: UnreadStateDeps;

  constructor(deps: UnreadStateDeps) {
    this.deps = deps;
    this.table = perSessionTable(deps.database, 'attention');
    // Dashboards list the lowest position first, and a new session goes to the top.
    let top = 0;
    deps.sessions.onEach((session) => {
      const { createdAt, endedAt } = session.record;
      const stored = this.table.get(session.id);
      const position = stored?.position ?? Math.min(-Date.parse(createdAt), top - POSITION_STEP);
      top = Math.min(top, position);
      this.records.set(session, stored ?? { position, changedAt: endedAt ?? createdAt, unseen: false });
    });
  }

  of(session: ManagedSession): UnreadRecord {
    return this.records.get(session) as UnreadRecord;
  }

  /** When a person who could type last left the session. A recap covers the time since then. */
  leftAt(session: ManagedSession): string {
    return this.of(session).leftAt ?? session.record.createdAt;
  }

  /** The state that the session last entered, if a person should hear of it. */
  notableState(session: ManagedSession): NotableState | undefined {
    return NOTABLE_STATES.find((state) => state === this.of(session).moment?.state);
  }

  setUnseen(session: ManagedSession, unseen: boolean): void {
    this.save(session, { unseen });
  }

  setPosition(session: ManagedSession, position: number): void {
    this.save(session, { position });
  }

  /** Puts these sessions in this order, by swapping their positions. Other sessions keep theirs. */
  reorder(ordered: ManagedSession[]): void {
    const positions = ordered.map((session) => this.of(session).position).sort((a, b) => a - b);
    for (const [index, session] of ordered.entries()) this.save(session, { position: positions[index] });
  }

  /** The directory calls this for each change of a session, before it builds the view. */
  update(agent: SessionAgent, resolved: ResolvedState): void {
    const { session } = agent;
    const change = { ...this.detectDeparture(session), ...this.detectNewMoment(agent, resolved) };
    if (Object.keys(change).length === 0) return;
    this.records.set(session, { ...this.of(session), ...change });
    try {
      this.table.set(session.id, this.of(session));
    } catch (error) {
      this.deps.onError(error);
    }
  }

  private save(session: ManagedSession, change: Partial<UnreadRecord>): void {
    const record = { ...this.of(session), ...change };
    this.table.set(session.id, record);
    this.records.set(session, record);
    session.markChanged();
  }

  private detectDeparture(session: ManagedSession): Partial<UnreadRecord> {
    const writerCount = session.attached.filter(({ readOnly }) => !readOnly).length;
    const hasLeft = writerCount < (this.writerCounts.get(session) ?? 0);
    this.writerCounts.set(session, writerCount);
    return hasLeft ? { leftAt: this.deps.clock.nowIso() } : {};
  }

  private detectNewMoment(
    { session, tracker, record }: SessionAgent,
    { state, prompt }: ResolvedState,
  ): Partial<UnreadRecord> {
    const { run, dormant, endedAt } = session.record;
    const before = this.of(session).moment;
    // After a server restart every agent is `running` until it has been observed. That is not a change of state.
    // Nor is the new run that a move starts.
    const isResumedByMove = record?.afterMove?.run === run && before?.run !== run;
    if (state === 'running' && (before?.run === run || isResumedByMove)) return {};
    if (session.isFrozen) return {};

    let moment: Moment = { run, state, turn: tracker.signals.turn?.event ?? before?.turn, dialog: prompt?.id };
    if (state === 'running') moment = { run, state };
    // A go-ahead question stays the same moment, whatever the agent does while it is open.
    if (prompt?.ask) moment = { run: 0, state, dialog: prompt.id };
    if (isSameMoment(moment, before)) return {};
    if (isResumedByMove && state === before?.state && !prompt) return { moment };

    const changedAt = (!dormant && run > 0 && endedAt) || this.deps.clock.nowIso();
    return { moment, changedAt, unseen: NOTABLE_STATES.some((notable) => notable === state) };
  }
}
