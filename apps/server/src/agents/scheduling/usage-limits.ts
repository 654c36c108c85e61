import { EventEmitter } from 'node:events';
import { resetTime } from '@roam/agents/reset-time';
import { oneLine } from '@roam/agents/state/summary';
import type { UsageLimit } from '@roam/protocol/agents';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import { type UsageLimitRecord, usageLimitRecord } from '../../platform/database/records/agent.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import { ROAM_ITSELF } from '../../sessions/actor.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';

const CONTINUE = {
  sender: ROAM_ITSELF,
  text: 'The usage limit has reset. Continue where you left off.',
  isUrgent: true,
} as const;

interface UsageLimitsDeps {
  database: Database;
  agents: AgentRegistry;
  inbox: Inbox;
  settings: Settings;
  clock: Clock;
  onError: OnError;
}

const keyOf = ({ agent, model }: Pick<UsageLimitRecord, 'agent' | 'model'>) => `${agent} ${model}`;

const toUsageLimit = ({ agent, model, text, resetsAt }: UsageLimitRecord): UsageLimit => ({
  agent,
  ...(model && { model }),
  text,
  resetsAt: new Date(resetsAt).toISOString(),
});

/** Returns the model that has run out, if that is what has stopped the agent. If nothing names it, only this agent waits. */
function limitedModelOf({ tracker, model, session }: SessionAgent): string | undefined {
  const named = tracker.observation?.detected.limitedModel;
  return named === undefined ? undefined : (named || model || `the model of ${session.id}`).toLowerCase();
}

/** An agent whose model is unknown is not held. If it uses the same model, it will reach the limit by itself. */
function appliesTo({ model }: UsageLimitRecord, agent: SessionAgent): boolean {
  // A name counts as whole words, so that a limit on "flash" holds "gemini-2.5-flash", and one on "o3" not "4o3".
  const words = (name = '') => ` ${name.toLowerCase().replace(/[^a-z\d.]+/g, ' ')} `;
  return model === '' || limitedModelOf(agent) === model || words(agent.model).includes(words(model));
}

/**
 * When one agent reaches a usage limit, all agents of its profile wait for the reset, because they share an account. A
 * limit on one model holds only the agents that use that model.
 */
export class UsageLimits extends EventEmitter<{ reached: [limit: UsageLimit] }> {
  private readonly limits = new Map<string, UsageLimitRecord>();
  /** After a reset, the agents that have been released so far. */
  private readonly released = new WeakMap<UsageLimitRecord, Set<SessionAgent>>();
  private readonly deps: UsageLimitsDeps;

  constructor(deps: UsageLimitsDeps) {
    super();
    this.deps = deps;
    const rows = deps.database
      .prepare(
        'SELECT agent, model, text, reached_at AS reachedAt, resets_at AS resetsAt, is_over AS isOver FROM usage_limits',
      )
      .all();
    for (const limit of usageLimitRecord.array().parse(rows)) this.limits.set(keyOf(limit), limit);
    deps.agents.on('observed', (agent) => this.detect(agent));
  }

  /** Call this once the agents' states are known, so that a reset finds the agents that were cut off. */
  recover(): void {
    for (const limit of this.limits.values()) this.awaitReset(limit);
  }

  /** The limit that is in force for a profile. A limit on all of its models comes before one on a single model. */
  forProfile(name: string): UsageLimit | undefined {
    const [limit] = this.limitsOf(name).filter(({ isOver }) => !isOver);
    return limit && toUsageLimit(limit);
  }

  /** The limit that would hold a message to this agent. */
  holding(agent: SessionAgent): UsageLimit | undefined {
    const limit = this.limitsOn(agent).find((other) => !other.isOver && !this.released.get(other)?.has(agent));
    return limit && toUsageLimit(limit);
  }

  /** The limit that keeps this agent from work that it has: a turn that was cut off, or a message. */
  awaitedBy(agent: SessionAgent): UsageLimit | undefined {
    const limit = this.holding(agent);
    if (!limit) return undefined;
    return agent.activity?.isCutOffByLimit || this.deps.inbox.holdOn(agent)?.reason === 'usage-limit'
      ? limit
      : undefined;
  }

  private limitsOf(profileName: string | undefined): UsageLimitRecord[] {
    const limits = [...this.limits.values()].filter(({ agent }) => agent === profileName);
    return limits.sort((a, b) => a.model.length - b.model.length);
  }

  private limitsOn(agent: SessionAgent): UsageLimitRecord[] {
    return this.limitsOf(agent.profile?.name).filter((limit) => appliesTo(limit, agent));
  }

  private detect(agent: SessionAgent): void {
    const { profile, session } = agent;
    const { observation, signals } = agent.tracker;
    if (!profile || !observation) return;
    const now = this.deps.clock.now();
    const { usageLimit, state } = observation.detected;
    const model = limitedModelOf(agent) ?? '';
    const reachedAt = (signals.blocker ?? signals.phase)?.time ?? now;
    // An error from before the last reset belongs to the last limit, though it may still be on screen.
    if (usageLimit && reachedAt >= (this.limits.get(keyOf({ agent: profile.name, model }))?.resetsAt ?? 0)) {
      const resetsAt = resetTime(usageLimit, reachedAt, session.record.env.TZ);
      const limit = { agent: profile.name, model, text: oneLine(usageLimit), reachedAt, resetsAt, isOver: 0 as const };
      this.save(limit);
      if (resetsAt > now) this.emit('reached', toUsageLimit(limit));
    }
    // A turn that has completed since shows that the limit is gone, as when the user has bought more or changed accounts.
    // A command such as /model can look like a turn, but asks no model.
    const { turn, delivery } = signals;
    if (state !== 'completed' || !turn || (delivery?.turn === turn && delivery.isCommand)) return;
    for (const known of this.limitsOn(agent))
      if (turn.time > known.reachedAt && !known.isOver && known.resetsAt > now) this.save({ ...known, resetsAt: now });
  }

  private save(limit: UsageLimitRecord): void {
    this.limits.set(keyOf(limit), limit);
    this.awaitReset(limit);
    for (const { session } of this.agentsUnder(limit)) session.markChanged();
    try {
      this.deps.database
        .prepare('INSERT OR REPLACE INTO usage_limits VALUES (:agent, :model, :text, :reachedAt, :resetsAt, :isOver)')
        .run(limit);
    } catch {
      // The next server will detect the limit again, in the session that reached it.
    }
  }

  private agentsUnder(limit: UsageLimitRecord): SessionAgent[] {
    return this.deps.agents.all().filter((agent) => agent.profile?.name === limit.agent && appliesTo(limit, agent));
  }

  private awaitReset(limit: UsageLimitRecord): void {
    if (!limit.isOver) this.deps.clock.at(limit.resetsAt, () => void this.releaseAgents(limit));
  }

  /** Releases the agents one at a time, so that only the first runs into the limit if it has not really reset. */
  private async releaseAgents(limit: UsageLimitRecord): Promise<void> {
    const { inbox, settings, clock } = this.deps;
    if (this.released.has(limit)) return;
    const released = new Set<SessionAgent>();
    this.released.set(limit, released);
    const isCurrent = () => this.limits.get(keyOf(limit)) === limit;
    const shouldContinue = (agent: SessionAgent) =>
      settings.config.continue_after_limit && agent.activity?.isCutOffByLimit;

    for (const agent of this.agentsUnder(limit).filter(
      (agent) => shouldContinue(agent) || inbox.hasUndelivered(agent),
    )) {
      if (agent.session.removed.aborted) continue;
      if (released.size > 0) await clock.sleep(settings.config.limit_stagger);
      if (!isCurrent()) return;
      // The message is queued first, so that it goes ahead of any that have been waiting.
      if (shouldContinue(agent)) this.askToContinue(agent);
      released.add(agent);
      agent.session.markChanged();
    }
    if (isCurrent()) this.save({ ...limit, isOver: 1 });
  }

  /** A failure for one agent must not keep the others waiting. */
  private askToContinue(agent: SessionAgent): void {
    const { inbox, onError } = this.deps;
    try {
      if (!inbox.open(agent).some(({ text }) => text === CONTINUE.text)) inbox.send(agent, CONTINUE);
    } catch (error) {
      onError(error);
    }
  }
}
