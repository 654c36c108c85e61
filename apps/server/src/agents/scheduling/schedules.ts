import { knownZone } from '@roam/agents/time-zone';
import type { Dispatch } from '@roam/protocol/agents';
import { parseDuration } from '@roam/protocol/duration';
import { messageOf, RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { Cron } from 'croner';
import { setAlarm } from '../../platform/alarm.ts';
import type { Database } from '../../platform/database/database.ts';
import type { NewMessage, ScheduleRecord } from '../../platform/database/records/agent.ts';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';

function nextTime({ every, cron, timeZone, next = Date.now() }: ScheduleRecord): number | undefined {
  if (cron !== undefined) return new Cron(cron, { timezone: timeZone }).nextRun()?.getTime();
  // Counted from when the last was due, so that it does not drift.
  const interval = parseDuration(every ?? '') ?? 0;
  return next + interval * (Math.floor((Date.now() - next) / interval) + 1);
}

/** Repeats prompts. A run that falls due before the last one has ended is left out. */
export class Schedules {
  private readonly byId = new Map<string, ScheduleRecord>();
  private readonly table: PerSessionTable<ScheduleRecord>;
  private readonly occupants: Occupants;
  private readonly inbox: Inbox;
  private readonly onFault: (error: unknown) => void;

  constructor(
    database: Database,
    sessions: Sessions,
    occupants: Occupants,
    inbox: Inbox,
    onFault: (error: unknown) => void,
  ) {
    this.table = perSessionTable(database, 'schedules');
    this.occupants = occupants;
    this.inbox = inbox;
    this.onFault = onFault;
    sessions.onEach(({ id }) => {
      const schedule = this.table.get(id);
      if (!schedule) return;
      this.byId.set(id, schedule);
      this.arm(id, schedule);
    });
    sessions.on('removed', (id) => this.byId.delete(id));
    sessions.extend({ describe: (session) => this.describe(session) });
    inbox.on('accepted', ({ sessionId, isScheduled }) => {
      const schedule = this.byId.get(sessionId);
      if (schedule && isScheduled) this.save(sessionId, { ...schedule, runs: schedule.runs + 1 });
    });
  }

  /** Stores the schedule of a session that is being dispatched, and says whether it has one. */
  store({ id, env }: SessionRecord, { every, cron }: Dispatch, letter: NewMessage): boolean {
    if (every === undefined && cron === undefined) return false;
    if (every !== undefined && cron !== undefined) {
      throw new RoamError(
        'bad-request',
        'A schedule has an interval or a cron expression, not both.',
        'Leave one out.',
      );
    }
    const timeZone = knownZone(env.TZ);
    const schedule = { every, cron, timeZone, letter: { ...letter, isScheduled: true }, runs: 0 };
    try {
      const next = nextTime(schedule);
      if (next === undefined) throw new Error('no time to come fits it');
      Object.assign(schedule, { next });
    } catch (error) {
      throw new RoamError(
        'bad-request',
        `"${cron}" is no usable cron expression: ${messageOf(error).replace(/^CronPattern: |\.$/g, '')}.`,
        'Give minute, hour, day, month and weekday, such as "0 9 * * 1-5".',
      );
    }
    this.table.set(id, schedule);
    return true;
  }

  promptOf(sessionId: string): NewMessage | undefined {
    return this.byId.get(sessionId)?.letter;
  }

  private describe({ id, process, dormant, state, inbox }: Session): Partial<Session> | undefined {
    const schedule = this.byId.get(id);
    if (!schedule) return undefined;
    const { every = null, cron = null, runs, next } = schedule;
    const nextRunAt = next !== undefined && (process === 'alive' || dormant) ? new Date(next).toISOString() : null;
    const isBetweenRuns = nextRunAt && inbox.waiting === 0 && ['idle', 'completed', 'failed'].includes(state);
    return { schedule: { every, cron, runs, nextRunAt }, process: isBetweenRuns ? 'sleeping' : process };
  }

  private arm(id: string, { next }: ScheduleRecord): void {
    if (next !== undefined) setAlarm(next, () => this.run(id));
  }

  private run(id: string): void {
    const [schedule, occupant] = [this.byId.get(id), this.occupants.get(id)];
    if (!schedule || !occupant) return;
    const following = { ...schedule, next: nextTime(schedule) };
    this.save(id, following);
    this.arm(id, following);
    const isOn = occupant.session.isAlive || occupant.session.record.dormant !== null;
    try {
      if (isOn && !this.inbox.open(occupant).some(({ isScheduled }) => isScheduled))
        this.inbox.send(occupant, schedule.letter);
    } catch (error) {
      this.onFault(error);
    }
    this.occupants.announce(occupant);
  }

  private save(id: string, schedule: ScheduleRecord): void {
    this.byId.set(id, schedule);
    try {
      this.table.set(id, schedule);
    } catch (error) {
      this.onFault(error);
    }
  }
}
