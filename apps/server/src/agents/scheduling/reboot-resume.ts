import pLimit from 'p-limit';
import type { Clock } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';

/**
 * A shutdown ends the agents and the server within moments of each other. If the server outlives an agent by this long,
 * the agent's end was not part of a shutdown.
 */
const SHUTDOWN_MS = 10_000;

/** How long the next agent waits for one that does not show that it is ready. */
const START_TIMEOUT_MS = 20_000;

interface RebootResumeDeps {
  agents: AgentRegistry;
  inbox: Inbox;
  clock: Clock;
  onError: OnError;
}

/** Resumes the agents that a reboot ended. They start one at a time, so that they do not overload the machine. */
export class RebootResume {
  private readonly oneAtATime = pLimit(1);
  private isStarted = false;
  private readonly deps: RebootResumeDeps;

  constructor(deps: RebootResumeDeps) {
    this.deps = deps;
    deps.agents.onEach((agent) => agent.session.on('ended', () => this.cancelResumeLater(agent)));
  }

  /** Marks the agents that a reboot ended as dormant. Call this once the server has looked for their holders. */
  markLost(): void {
    for (const agent of this.deps.agents.all()) {
      const { session } = agent;
      if (!session.isAlive) {
        this.markIfLost(agent);
      } else if (!session.holder) {
        // On a slow machine, the search for this holder is still going on.
        const onEnded = () => this.markIfLost(agent);
        session.once('ended', onEnded).once('connected', () => session.off('ended', onEnded));
      }
    }
  }

  /** Call this once the server listens, since agents may call the server as they start. Resolves when all have resumed. */
  async start(): Promise<void> {
    this.isStarted = true;
    await Promise.all(this.deps.agents.all().map((agent) => this.resumeIfDue(agent)));
  }

  private markIfLost(agent: SessionAgent): void {
    const { endedAt, exitCode, stopRequested, dormant } = agent.session.record;
    if (!endedAt || !agent.record?.resumesAtBoot || agent.session.isFrozen) return;
    const isLost = !stopRequested && !dormant && (exitCode === null || this.deps.clock.isBeforeBoot(endedAt));
    if (isLost) agent.session.updateBestEffort({ dormant: 'reboot' });
    agent.updateBestEffort({ resumesAtBoot: false });
    if (isLost && this.isStarted) void this.resumeIfDue(agent);
  }

  /** An agent that fails to start, or is removed meanwhile, does not hold up the rest. */
  private resumeIfDue(agent: SessionAgent): Promise<void> {
    return this.oneAtATime(async () => {
      const { dormant } = agent.session.record;
      // The last server may have been killed after it stored a message, and before it woke the agent for it.
      const hasMessageWaiting = dormant === 'idle' && this.deps.inbox.hasUndelivered(agent);
      if (dormant !== 'reboot' && !hasMessageWaiting) return;
      await agent.wake();
      await agent.keyboard.waitFor(START_TIMEOUT_MS, ({ detected }) => detected.state !== 'running');
    }).catch(this.deps.onError);
  }

  private cancelResumeLater(agent: SessionAgent): void {
    const { session } = agent;
    const { run } = session.record;
    const cancel = () => {
      if (session.record.run === run) agent.updateBestEffort({ resumesAtBoot: false });
    };
    if (agent.record) this.deps.clock.after(SHUTDOWN_MS, cancel, session.removed);
  }
}
