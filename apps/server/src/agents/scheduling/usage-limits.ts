import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { resetTime } from '@roam/agents/reset-time';
import { oneLine } from '@roam/agents/summary';
import type { UsageLimit } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { setAlarm } from '../../platform/alarm.ts';
import type { Database } from '../../platform/database/database.ts';
import { type UsageLimitRecord, usageLimitRecord } from '../../platform/database/records/agent.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Occupant } from '../session-agent.ts';

interface Events {
  reached: [limit: UsageLimit];
  /** The limit has begun or ceased to hold this session. */
  changed: [occupant: Occupant];
  /** The session's turn was cut off by a limit that has now reset. */
  'may-continue': [occupant: Occupant];
}

/** Usage limits. One agent's limit is its whole profile's, since they share an account. */
export class Limits extends EventEmitter<Events> {
  private readonly byAgent = new Map<string, UsageLimitRecord>();
  /** After a reset, the sessions that have been let go. */
  private readonly freed = new WeakMap<UsageLimitRecord, Set<Occupant>>();
  private readonly database: Database;
  private readonly occupants: Occupants;
  private readonly settings: Settings;

  constructor(database: Database, occupants: Occupants, settings: Settings) {
    super();
    this.database = database;
    this.occupants = occupants;
    this.settings = settings;
    const select =
      'SELECT agent, text, reached_at AS reachedAt, resets_at AS resetsAt, is_over AS isOver FROM usage_limits';
    for (const limit of usageLimitRecord.array().parse(database.prepare(select).all()))
      this.byAgent.set(limit.agent, limit);
    occupants.on('seen', (occupant) => this.consider(occupant));
  }

  /** Call once the sessions' states are known. */
  recover(): void {
    for (const limit of this.byAgent.values()) this.awaitReset(limit);
  }

  of(agent: string | undefined): UsageLimit | undefined {
    const limit = this.byAgent.get(agent ?? '');
    if (!limit || limit.isOver) return undefined;
    return { agent: limit.agent, text: limit.text, resetsAt: new Date(limit.resetsAt).toISOString() };
  }

  holding(occupant: Occupant): UsageLimit | undefined {
    const limit = this.byAgent.get(occupant.agent?.name ?? '');
    return limit && !this.freed.get(limit)?.has(occupant) ? this.of(limit.agent) : undefined;
  }

  describe({ id, inbox, prompt, summary }: Session): Partial<Session> | undefined {
    const occupant = this.occupants.get(id);
    const limit = occupant && this.holding(occupant);
    if (!limit || (!this.isCutOff(occupant) && inbox.held?.reason !== 'usage-limit')) return undefined;
    return { state: 'waiting', resetsAt: limit.resetsAt, summary: prompt ? summary : limit.text };
  }

  private isCutOff({ observer }: Occupant): boolean {
    return observer.view?.verdict.usageLimit !== undefined;
  }

  private consider({ agent, observer: { view, evidence }, session }: Occupant): void {
    if (!agent || !view) return;
    const known = this.byAgent.get(agent.name);
    const { usageLimit, state } = view.verdict;
    const time = (evidence.blocker ?? evidence.phase)?.time ?? Date.now();

    if (usageLimit && time >= (known?.resetsAt ?? 0)) {
      const resetsAt = resetTime(usageLimit, time, session.record.env.TZ);
      this.replace({ agent: agent.name, text: oneLine(usageLimit), reachedAt: time, resetsAt, isOver: 0 });
      const limit = this.of(agent.name);
      if (limit && resetsAt > Date.now()) this.emit('reached', limit);
    }
    // A whole turn since then shows that the limit is gone: a person bought more, or signed in anew.
    const isLifted = known && state === 'completed' && (evidence.turn?.time ?? 0) > known.reachedAt;
    if (isLifted && !known.isOver && known.resetsAt > Date.now()) this.replace({ ...known, resetsAt: Date.now() });
  }

  private replace(limit: UsageLimitRecord): void {
    this.byAgent.set(limit.agent, limit);
    this.awaitReset(limit);
    for (const occupant of this.sharing(limit)) this.emit('changed', occupant);
    try {
      this.database
        .prepare('INSERT OR REPLACE INTO usage_limits VALUES (:agent, :text, :reachedAt, :resetsAt, :isOver)')
        .run(limit);
    } catch {
      // The next server finds it again in the session that met it.
    }
  }

  private sharing({ agent }: UsageLimitRecord): Occupant[] {
    return this.occupants.all().filter((occupant) => occupant.agent?.name === agent);
  }

  private awaitReset(limit: UsageLimitRecord): void {
    if (!limit.isOver) setAlarm(limit.resetsAt, () => this.letGo(limit));
  }

  /** One at a time, so that if the limit is still there only the first runs into it. */
  private async letGo(limit: UsageLimitRecord): Promise<void> {
    const freed = new Set<Occupant>();
    this.freed.set(limit, freed);
    const isCurrent = () => this.byAgent.get(limit.agent) === limit;
    const continues = (occupant: Occupant) => this.settings.config.continue_after_limit && this.isCutOff(occupant);
    const hasWork = (occupant: Occupant) => continues(occupant) || occupant.session.describe().inbox.waiting > 0;

    for (const occupant of this.sharing(limit).filter(hasWork)) {
      if (freed.size > 0) await delay(this.settings.config.limit_stagger);
      if (!isCurrent()) return;
      freed.add(occupant);
      if (continues(occupant)) this.emit('may-continue', occupant);
      this.emit('changed', occupant);
    }
    if (isCurrent()) this.replace({ ...limit, isOver: 1 });
  }
}
