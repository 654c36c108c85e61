import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { ChangeCounter } from './diff/change-counter.ts';
import type { PullRequests } from './pull-requests/pull-requests.ts';
import type { Worktrees } from './worktrees/worktrees.ts';

/** During a turn, an agent's work is checked this often. */
const WORKING_CHECK_MS = 30_000;

/** How long a listing waits for the results of turns that have just ended. */
const RESULTS_TIMEOUT_MS = 2000;

interface WorkWatcherDeps {
  agents: AgentRegistry;
  worktrees: Worktrees;
  changeCounter: ChangeCounter;
  pulls: PullRequests;
  clock: Clock;
}

/**
 * Checks an agent's changes and pull requests whenever it may have new ones: when its state changes, and periodically
 * during a turn.
 */
export class WorkWatcher {
  private readonly lastChecks = new WeakMap<SessionAgent, { stage: string; time: number }>();
  /** The checks that are still running for turns that have ended. */
  private readonly pendingResults = new Set<Promise<unknown>>();
  private readonly deps: WorkWatcherDeps;

  constructor(deps: WorkWatcherDeps) {
    this.deps = deps;
    deps.agents.on('observed', (agent) => this.checkIfDue(agent));
  }

  /** Resolves once the sessions whose turns have ended show their changes and pull requests. */
  async waitForResults(): Promise<void> {
    if (this.pendingResults.size > 0)
      await this.deps.clock.waitAtMost(RESULTS_TIMEOUT_MS, Promise.all(this.pendingResults));
  }

  /** At start-up, checks for what happened while no server ran. It goes one session at a time, to leave the machine usable. */
  async catchUp(): Promise<void> {
    const { agents, worktrees, changeCounter, pulls, clock } = this.deps;
    for (const { session, profile } of agents.all()) {
      const worktree = worktrees.of(session);
      if (worktree) await changeCounter.count(worktree);
      if (profile && !session.isAlive) await pulls.scanOutput(session);
      pulls.checkSoon(session);
      // Waiting on the clock ends this loop when the server stops.
      await new Promise<void>((resolve) => clock.soon(resolve));
    }
  }

  private checkIfDue(agent: SessionAgent): void {
    const { profile, tracker, session } = agent;
    const last = this.lastChecks.get(agent);
    // An agent that was started in a shell has no profile once it has exited, but its last work is still checked.
    if (!profile && !last) return;
    const now = this.deps.clock.now();
    const state = tracker.observation?.detected.state;
    // The turn is part of the stage, because a short turn can begin and end between two observations.
    const stage = [state, session.record.run, tracker.signals.turn?.event].join();
    if (last?.stage === stage && (state !== 'working' || now - last.time < WORKING_CHECK_MS)) return;
    this.lastChecks.set(agent, { stage, time: now });
    this.check(session, state !== 'working' && state !== 'running');
  }

  private check(session: ManagedSession, hasTurnEnded: boolean): void {
    const { worktrees, changeCounter, pulls } = this.deps;
    const worktree = worktrees.of(session);
    const result = Promise.all([worktree && changeCounter.count(worktree), pulls.scanOutput(session)]).then(() => {
      this.pendingResults.delete(result);
      // The agent may have pushed, or opened a pull request.
      if (hasTurnEnded) pulls.checkSoon(session);
    });
    if (hasTurnEnded) this.pendingResults.add(result);
  }
}
