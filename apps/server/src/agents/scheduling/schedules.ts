import { knownZone } from '@roam/agents/time-zone';
import type { Dispatch } from '@roam/protocol/agents';
import { parseDuration } from '@roam/protocol/duration';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { Cron } from 'croner';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { NewMessage, ScheduleRecord } from '../../platform/database/records/agent.ts';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { OnError } from '../../platform/log.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';

const FROZEN_RETRY_MS = 1000;

interface SchedulesDeps {
  database: Database;
  sessions: SessionRegistry;
  agents: AgentRegistry;
  inbox: Inbox;
  clock: Clock;
  onError: OnError;
}

function nextRunTime({ every, cron, timeZone, next }: ScheduleRecord, now: number): number | undefined {
  if (cron !== undefined) return new Cron(cron, { timezone: timeZone }).nextRun(new Date(now))?.getTime();
  // The interval counts from when the last run was due, and not from when it happened, so that the schedule does not drift.
  const lastDue = next ?? now;
  const interval = parseDuration(every ?? '') ?? 0;
  return lastDue + interval * (Math.floor((now - lastDue) / interval) + 1);
}

/** The zone in which a cron expression is read. A schedule that was given none follows the server's. */
export const timeZoneOf = ({ cron, timeZone }: ScheduleRecord) =>
  cron === undefined ? null : (timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);

function chooseTimeZone(given: string | undefined, env: SessionRecord['env']): string | undefined {
  const zone = knownZone(given ?? env.TZ);
  if (zone || given === undefined) return zone;
  throw new RoamError('bad-request', `"${given}" is not a time zone.`, 'Give one such as Europe/Paris.');
}

/** Sends an agent the same prompt again and again. A run is skipped if the run before it has not ended. */
export class Schedules {
  private readonly byAgent = new WeakMap<SessionAgent, ScheduleRecord>();
  private readonly table: PerSessionTable<ScheduleRecord>;
  private readonly deps: SchedulesDeps;

  constructor(deps: SchedulesDeps) {
    const { database, sessions, agents, inbox } = deps;
    this.deps = deps;
    this.table = perSessionTable(database, 'schedules');
    agents.onEach((agent) => {
      const schedule = this.table.get(agent.session.id);
      if (schedule) this.byAgent.set(agent, schedule);
      this.pauseIfStopped(agent);
    });
    sessions.on('changed', (session) => this.pauseIfStopped(agents.of(session)));
    inbox.on('accepted', ({ sessionId, isScheduled }) => {
      const agent = agents.get(sessionId);
      const schedule = agent && this.byAgent.get(agent);
      if (schedule && isScheduled) this.saveBestEffort(agent, { ...schedule, runs: schedule.runs + 1 });
    });
  }

  /** Call this once the server listens, since a run may start an agent. A run that was missed meanwhile happens at once. */
  start(): void {
    this.deps.agents.onEach((agent) => this.awaitNextRun(agent));
  }

  /** Stores the schedule of an agent that is being dispatched. Returns whether the dispatch has a schedule. */
  store({ id, env }: SessionRecord, { every, cron, timeZone }: Dispatch, message: NewMessage): boolean {
    if (every === undefined && cron === undefined) return false;
    if (every !== undefined && cron !== undefined) {
      throw new RoamError(
        'bad-request',
        'A schedule has an interval or a cron expression, not both.',
        'Leave one out.',
      );
    }
    const scheduledMessage = { ...message, isScheduled: true };
    const schedule: ScheduleRecord = {
      every,
      cron,
      timeZone: chooseTimeZone(timeZone, env),
      letter: scheduledMessage,
      runs: 0,
    };
    try {
      schedule.next = nextRunTime(schedule, this.deps.clock.now());
      if (schedule.next === undefined) throw new Error('it matches no future time');
    } catch (error) {
      throw new RoamError(
        'bad-request',
        `"${cron}" is not a usable cron expression: ${errorMessage(error).replace(/^CronPattern: |\.$/g, '')}.`,
        'Give minute, hour, day, month and weekday, such as "0 9 * * 1-5".',
      );
    }
    this.table.set(id, schedule);
    return true;
  }

  of(agent: SessionAgent): ScheduleRecord | undefined {
    return this.byAgent.get(agent);
  }

  /** When the agent's next run is due. A paused schedule has no next run. */
  nextRunAt(agent: SessionAgent): number | undefined {
    const schedule = this.of(agent);
    return agent.session.isAliveOrDormant && !schedule?.isPaused ? schedule?.next : undefined;
  }

  resume(agent: SessionAgent): void {
    const schedule = this.of(agent);
    if (!schedule?.isPaused || agent.stoppedBy) return;
    this.saveBestEffort(agent, { ...schedule, isPaused: undefined });
    agent.session.markChanged();
  }

  /** Exit code 0 means that the user quit the agent, which counts as stopping it. A crash does not. */
  private pauseIfStopped(agent: SessionAgent): void {
    const schedule = this.of(agent);
    if (!schedule || schedule.isPaused) return;
    const { session, stoppedBy } = agent;
    if (stoppedBy || (!session.isAliveOrDormant && session.record.exitCode === 0))
      this.saveBestEffort(agent, { ...schedule, isPaused: true });
  }

  private awaitNextRun(agent: SessionAgent): void {
    const schedule = this.of(agent);
    if (schedule?.next !== undefined && !agent.session.isArchived)
      this.deps.clock.at(schedule.next, () => this.run(agent), agent.session.removed);
  }

  private run(agent: SessionAgent): void {
    const { inbox, clock, onError } = this.deps;
    // The run stays due, for whichever machine has the agent after its move.
    if (agent.session.isFrozen) {
      clock.after(FROZEN_RETRY_MS, () => this.run(agent), agent.session.removed);
      return;
    }
    const schedule = this.of(agent) as ScheduleRecord;
    this.saveBestEffort(agent, { ...schedule, next: nextRunTime(schedule, clock.now()) });
    this.awaitNextRun(agent);
    const isLastRunOpen = inbox.open(agent).some(({ isScheduled }) => isScheduled);
    try {
      if (agent.session.isAliveOrDormant && !schedule.isPaused && !isLastRunOpen) inbox.send(agent, schedule.letter);
    } catch (error) {
      onError(error);
    }
    agent.session.markChanged();
  }

  private saveBestEffort(agent: SessionAgent, schedule: ScheduleRecord): void {
    this.byAgent.set(agent, schedule);
    try {
      this.table.set(agent.session.id, schedule);
    } catch (error) {
      this.deps.onError(error);
    }
  }
}
