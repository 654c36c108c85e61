import { EventEmitter } from 'node:events';
import { nameFrom } from '@roam/agents/state/summary';
import type { Clock } from '../platform/clock.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { type AgentDeps, SessionAgent } from './session-agent.ts';

/** At start-up the server waits this long to detect the states of running agents. */
const RECOVERY_MS = 2000;

interface Events {
  added: [agent: SessionAgent];
  /** The agent's tracker has made an observation, or has seen the program end. The state may or may not have changed. */
  observed: [agent: SessionAgent];
  /** The agent's session has been archived or removed. */
  unlisted: [agent: SessionAgent];
  removed: [agent: SessionAgent];
}

/** The `SessionAgent` of every session. */
export class AgentRegistry extends EventEmitter<Events> {
  /** This map is weak, so that code which still holds a removed session can still get its agent. */
  private readonly bySession = new WeakMap<ManagedSession, SessionAgent>();
  private readonly sessions: SessionRegistry;
  private readonly clock: Clock;

  constructor(deps: AgentDeps & { sessions: SessionRegistry }) {
    super();
    this.setMaxListeners(0);
    this.sessions = deps.sessions;
    this.clock = deps.clock;
    deps.sessions.onEach((session) => this.add(new SessionAgent(session, deps)));
    deps.sessions.on('unlisted', (session) => this.emit('unlisted', this.of(session)));
    deps.sessions.on('removed', (session) => this.emit('removed', this.of(session)));
  }

  of(session: ManagedSession): SessionAgent {
    return this.bySession.get(session) as SessionAgent;
  }

  all(): SessionAgent[] {
    return this.sessions.all().map((session) => this.of(session));
  }

  get(sessionId: string): SessionAgent | undefined {
    const session = this.sessions.get(sessionId);
    return session && this.of(session);
  }

  /** Finds an agent as `SessionRegistry.find` finds its session. */
  find(reference: string): SessionAgent {
    return this.of(this.sessions.find(reference));
  }

  /** Calls back as `SessionRegistry.onEach` does, and so for the agents of archived sessions too. */
  onEach(visit: (agent: SessionAgent) => void): void {
    for (const agent of this.all()) visit(agent);
    this.on('added', visit);
  }

  /** Detects the state of each running agent, so that clients of a new server never see it as merely `running`. */
  async recover(): Promise<void> {
    const observations = this.all().map(async ({ session, tracker }) => {
      if (!session.isAlive) return;
      await tracker.catchUp();
      if (tracker.reportsState) await tracker.observe();
    });
    await this.clock.waitAtMost(RECOVERY_MS, Promise.allSettled(observations));
  }

  private add(agent: SessionAgent): void {
    this.bySession.set(agent.session, agent);
    agent.tracker.on('observed', () => {
      if (agent.session.removed.aborted) return;
      this.nameAfterFirstPrompt(agent);
      this.emit('observed', agent);
      agent.publish();
    });
    this.emit('added', agent);
  }

  /** An agent that was dispatched with no prompt and no name is renamed after its first prompt, unless the user has renamed it. */
  private nameAfterFirstPrompt(agent: SessionAgent): void {
    const { session, record } = agent;
    const prompt = agent.task ?? agent.tracker.signals.turn?.prompt;
    const name = prompt !== undefined && record?.placeholderName === session.name && nameFrom(prompt);
    if (!name) return;
    agent.updateBestEffort({ placeholderName: undefined });
    session.updateBestEffort({ name: this.sessions.freeName(name) });
  }
}
