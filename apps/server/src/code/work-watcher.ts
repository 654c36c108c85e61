import pLimit from 'p-limit';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import { type ChangeCounter, MAX_BUSY_FRACTION } from './diff/change-counter.ts';
import type { PullRequests } from './pull-requests/pull-requests.ts';
import type { Worktrees } from './worktrees/worktrees.ts';

/** During a turn, an agent's work is checked this often. */
const WORKING_CHECK_MS = 30_000;

/** How long a request waits for the results of turns that have just ended, or for one stopped agent's counts. */
const RESULTS_TIMEOUT_MS = 2000;

/** A listing waits this long for a round of checks. What is found later reaches dashboards, and the next listing. */
const ROUND_TIMEOUT_MS = 500;
/** A round that takes no longer than this is repeated for every listing. Longer ones are followed by a pause. */
const QUICK_ROUND_MS = 100;
/** While a dashboard is open, a round begins this often. */
const WATCHED_ROUND_MS = 30_000;
/** This is less than the counter's own limit, so that a long round does not hold up the agents that are working. */
const MAX_CONCURRENT_CHECKS = 2;

interface WorkWatcherDeps {
  agents: AgentRegistry;
  worktrees: Worktrees;
  changeCounter: ChangeCounter;
  pulls: PullRequests;
  clock: Clock;
}

/**
 * Checks an agent's changes and pull requests whenever it may have new ones: when its state changes, and periodically
 * during a turn. The work of stopped agents is checked only when someone looks, in a _round_ over their worktrees.
 */
export class WorkWatcher {
  private readonly lastChecks = new WeakMap<SessionAgent, { stage: string; time: number }>();
  /** The checks that are still running for turns that have ended. */
  private readonly pendingResults = new Set<Promise<unknown>>();
  /** Resolves when the latest round has finished, or has taken too long to wait for. */
  private round: Promise<unknown> = Promise.resolve();
  private nextRoundAt = Number.NEGATIVE_INFINITY;
  private watchers = 0;
  private roundTimer: Timer | undefined;
  private readonly deps: WorkWatcherDeps;

  constructor(deps: WorkWatcherDeps) {
    this.deps = deps;
    deps.agents.on('observed', (agent) => this.checkIfDue(agent));
  }

  /** Call this before listing sessions. It resolves once they show their changes and pull requests. */
  async waitForResults(): Promise<void> {
    const { clock } = this.deps;
    const pending = [...this.pendingResults];
    this.startRoundIfDue();
    await Promise.all([this.round, pending.length > 0 && clock.waitAtMost(RESULTS_TIMEOUT_MS, Promise.all(pending))]);
  }

  /**
   * Call this before choosing sessions by their work, since a script may remove those that are chosen. It waits for every
   * worktree, however long that takes. It does not wait long for GitHub: a merge that is not known yet chooses nothing.
   */
  async checkAll(sessions: ManagedSession[]): Promise<void> {
    const { worktrees, changeCounter, pulls, clock } = this.deps;
    await clock.waitAtMost(RESULTS_TIMEOUT_MS, pulls.checkOverdue(sessions));
    const all = new Set(sessions.flatMap((session) => worktrees.of(session) ?? []));
    await pLimit(MAX_CONCURRENT_CHECKS).map(all, (worktree) =>
      clock.unlessStopped(changeCounter.countIfChanged(worktree)),
    );
  }

  /** Call this before showing one session. It resolves once a stopped agent shows its changes and pull requests. */
  async lookAt(session: ManagedSession): Promise<void> {
    const { worktrees, changeCounter, pulls, clock } = this.deps;
    const worktree = worktrees.of(session);
    const checks = Promise.all([worktree && changeCounter.check(worktree), pulls.checkOverdue([session])]);
    await clock.waitAtMost(RESULTS_TIMEOUT_MS, checks);
    pulls.noteLook(session);
  }

  /** Keeps stopped agents' work up to date for an open dashboard, until the returned function is called. */
  watch(): () => void {
    const { pulls } = this.deps;
    if (this.watchers++ === 0) pulls.setWatched(true);
    this.repeatRounds();
    return () => {
      if (--this.watchers > 0) return;
      this.roundTimer?.cancel();
      pulls.setWatched(false);
    };
  }

  /**
   * At start-up, checks for what happened while no server ran. Of the agents that have ended, it reads only those whose
   * end no server has dealt with. It goes one session at a time, to leave the machine usable.
   */
  async catchUp(): Promise<void> {
    const { agents, worktrees, changeCounter, pulls, clock } = this.deps;
    for (const { session, profile } of agents.all()) {
      const hasUnreadEnd = profile !== undefined && !session.isAlive && !pulls.hasScannedToEnd(session);
      if (session.isAlive || hasUnreadEnd) {
        const worktree = worktrees.of(session);
        if (worktree) await changeCounter.count(worktree);
        if (hasUnreadEnd) await pulls.scanOutput(session);
        // Waiting on the clock ends this loop when the server stops.
        await new Promise<void>((resolve) => clock.soon(resolve));
      }
      pulls.resumePolling(session);
    }
  }

  private repeatRounds(): void {
    this.startRoundIfDue();
    this.roundTimer?.cancel();
    this.roundTimer = this.deps.clock.after(WATCHED_ROUND_MS, () => this.repeatRounds());
  }

  private startRoundIfDue(): void {
    const { worktrees, changeCounter, pulls, clock } = this.deps;
    const start = clock.monotonic();
    if (start < this.nextRoundAt) return;
    pulls.noteLook();
    // The newest go first, since those are the ones that people still work with.
    const all = worktrees.all().sort((a, b) => Date.parse(b.record.createdAt) - Date.parse(a.record.createdAt));
    if (all.length === 0) return;
    this.nextRoundAt = Number.POSITIVE_INFINITY;
    const checks = pLimit(MAX_CONCURRENT_CHECKS).map(all, (worktree) =>
      clock.unlessStopped(changeCounter.check(worktree)),
    );
    const finished = checks.then(() => {
      const now = clock.monotonic();
      this.nextRoundAt = now + (now - start - QUICK_ROUND_MS) / MAX_BUSY_FRACTION;
    });
    this.round = clock.waitAtMost(ROUND_TIMEOUT_MS, finished);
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
