import type { AgentRegistry } from '../agents/agent-registry.ts';
import { isFromPerson } from '../agents/inbox/hold.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';
import type { AskRecord } from '../platform/database/records/team.ts';
import type { OnError } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Asks } from './asks.ts';

const HOUR_MS = 3_600_000;

/** There are two windows because a loop with slow turns never reaches the limit for a minute. */
const WINDOWS = [
  { setting: 'wakeups_per_minute', span: 'a minute', ms: 60_000 },
  { setting: 'wakeups_per_hour', span: 'an hour', ms: HOUR_MS },
] as const;

interface WakeupLimitsDeps {
  agents: AgentRegistry;
  inbox: Inbox;
  asks: Asks;
  audit: Audit;
  settings: Settings;
  clock: Clock;
  onError: OnError;
}

/**
 * Agents that answer each other's messages can loop for ever. So an agent that is woken too often by other agents or by
 * roam is paused, and the owner gets a go-ahead question about it.
 */
export class WakeupLimits {
  private readonly wakeupTimes = new WeakMap<SessionAgent, number[]>();
  private readonly deps: WakeupLimitsDeps;

  constructor(deps: WakeupLimitsDeps) {
    const { agents, inbox, asks, clock } = deps;
    this.deps = deps;
    inbox.on('typed', (message) => {
      const agent = agents.get(message.sessionId);
      if (agent && !isFromPerson(message))
        this.wakeupTimes.set(agent, [...this.wakeupsWithin(agent, HOUR_MS), clock.now()]);
    });
    inbox.on('paused', (agent) => this.askOwner(agent));
    asks.on('answered', (ask) => {
      if (ask.asker.kind === 'roam') this.applyDecision(ask);
    });
  }

  isPaused(agent: SessionAgent): boolean {
    return this.hasOpenQuestion(agent) || this.fullWindow(agent) !== undefined;
  }

  private wakeupsWithin(agent: SessionAgent, ms: number): number[] {
    return (this.wakeupTimes.get(agent) ?? []).filter((time) => this.deps.clock.now() - time < ms);
  }

  private fullWindow(agent: SessionAgent) {
    const limits = this.deps.settings.config.teams;
    return WINDOWS.find(({ setting, ms }) => this.wakeupsWithin(agent, ms).length >= limits[setting]);
  }

  private hasOpenQuestion({ session }: SessionAgent): boolean {
    return this.deps.asks.openFor(session.id).some(({ asker }) => asker.kind === 'roam');
  }

  private askOwner(agent: SessionAgent): void {
    if (this.hasOpenQuestion(agent)) return;
    const { setting, span, ms } = this.fullWindow(agent) ?? WINDOWS[0];
    const text = `Paused: other agents or background processes woke this agent ${this.wakeupsWithin(agent, ms).length} times in ${span}, which may be a loop. Approve to let it go on, or deny to stop it. Its messages are kept either way. The limit is \`${setting}\` under [teams].`;
    try {
      this.deps.asks.add(agent.session, ROAM_ITSELF, text);
    } catch (error) {
      this.deps.onError(error);
    }
  }

  private applyDecision({ sessionId, status, answeredBy }: AskRecord): void {
    const { agents, audit, onError } = this.deps;
    const agent = agents.find(sessionId);
    if (status === 'denied') {
      audit.record(sessionId, answeredBy ?? ROAM_ITSELF, 'stopped');
      agent.stop('person').catch(onError);
    }
    this.wakeupTimes.delete(agent);
  }
}
