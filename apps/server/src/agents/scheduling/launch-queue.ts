import { isRoutineHold } from '@roam/protocol/session-text';
import type { Palette } from '@roam/protocol/terminal';
import type { Clock } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { UsageLimits } from './usage-limits.ts';

/** An agent that shows no sign of life for this long after its start no longer takes a slot. */
const START_TIMEOUT_MS = 20_000;

interface LaunchQueueDeps {
  sessions: SessionRegistry;
  agents: AgentRegistry;
  inbox: Inbox;
  usageLimits: UsageLimits;
  settings: Settings;
  clock: Clock;
  onError: OnError;
}

/** Starts dispatched agents in order, so that no more than `max_working` of them work at once. */
export class LaunchQueue {
  /** The agents that wait for a slot, oldest first. */
  private readonly queued = new Set<SessionAgent>();
  private readonly launching = new Set<SessionAgent>();
  private isStarted = false;
  private isFillScheduled = false;
  private readonly deps: LaunchQueueDeps;

  constructor(deps: LaunchQueueDeps) {
    const { sessions, agents } = deps;
    this.deps = deps;
    agents.onEach((agent) => {
      if (agent.session.record.dormant === 'queued') this.queued.add(agent);
    });
    sessions.on('changed', (session) => {
      if (session.record.dormant !== 'queued') this.queued.delete(agents.of(session));
      this.fillSlotsSoon();
    });
    sessions.on('unlisted', () => this.fillSlotsSoon());
  }

  /** Call this once the server listens, since agents may call the server as they start. */
  start(): void {
    this.isStarted = true;
    this.fillSlotsSoon();
    // No event tells of an agent that has stayed silent since its start.
    this.deps.clock.every(START_TIMEOUT_MS / 4, () => this.fillSlotsSoon());
  }

  /** How many agents have a slot, or wait for one. */
  get busyCount(): number {
    return this.deps.agents.all().filter((agent) => this.queued.has(agent) || this.takesSlot(agent)).length;
  }

  /** Starts a newly dispatched agent now if there is a slot for it. An agent without a prompt needs no slot. */
  async admit(agent: SessionAgent, palette: Palette | undefined): Promise<void> {
    if (!this.deps.inbox.hasUndelivered(agent) || this.startable().includes(agent)) await this.launch(agent, palette);
    else agent.session.markChanged();
  }

  /** An agent takes a slot while it works, or is about to. It frees the slot while it waits for a person or a usage limit. */
  private takesSlot(agent: SessionAgent): boolean {
    const { inbox, clock } = this.deps;
    const { session, tracker, activity } = agent;
    if (!agent.record || (!session.isAlive && session.record.dormant !== 'reboot')) return this.launching.has(agent);
    if (activity?.state === 'working') return true;
    const isStarting = activity?.state === 'running' && !tracker.signals.isSettingUp;
    const isSilent = isStarting && clock.now() - tracker.reader.activeAt > START_TIMEOUT_MS;
    const hold = inbox.holdOn(agent);
    return inbox.hasUndelivered(agent) && !isSilent && (!hold || isRoutineHold(hold));
  }

  /** The queued agents that there are slots for. */
  private startable(): SessionAgent[] {
    const { agents, usageLimits, settings } = this.deps;
    const slots = settings.config.max_working;
    const queue = [...this.queued].filter((agent) => !this.launching.has(agent) && !agent.session.move);
    if (queue.length === 0 || slots === undefined) return queue;

    const working = agents.all().filter((agent) => this.takesSlot(agent));
    return queue.filter((agent) => {
      // The agents that started this one are not counted. They may be waiting for it, and so never free their slots.
      const others = working.filter(({ session }) => !agent.record?.ancestors.includes(session.id));
      const hasSlot = others.length < slots && !usageLimits.holding(agent);
      if (hasSlot) working.push(agent);
      return hasSlot;
    });
  }

  private fillSlotsSoon(): void {
    if (!this.isStarted || this.isFillScheduled || this.queued.size === 0) return;
    this.isFillScheduled = true;
    this.deps.clock.soon(() => {
      this.isFillScheduled = false;
      for (const agent of this.startable()) this.launch(agent, undefined).catch(this.deps.onError);
    });
  }

  private async launch(agent: SessionAgent, palette: Palette | undefined): Promise<void> {
    this.launching.add(agent);
    await agent.wake({ palette }).finally(() => this.launching.delete(agent));
  }
}
