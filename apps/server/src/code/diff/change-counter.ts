import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { RoamError } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Variables } from '../../host/git/program.ts';
import { accountEnvironment } from '../../host/login-shell.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { computeChangeStats } from './change-stats.ts';
import { fingerprintOf } from './fingerprint.ts';

const MAX_CONCURRENT_COUNTS = 3;

/**
 * No event reports an edit, so worktrees are polled: often while an agent works, and less and less often while it is
 * idle. A worktree in which nothing runs is not polled. It is checked when someone looks.
 */
const WORKING_PAUSE_MS = 10_000;
const IDLE_PAUSE_MS = 30_000;
const MAX_IDLE_PAUSE_MS = 15 * 60_000;

/** The pause grows for a huge worktree, so that counting it takes at most this fraction of the time. */
export const MAX_BUSY_FRACTION = 0.05;

interface CountState {
  /** A count that has not started yet. A new request joins it. */
  next?: Promise<void>;
  /** The next count is made even if the worktree's fingerprint is the same. */
  isForced?: boolean;
  last: Promise<void>;
  timer?: Timer;
  idlePauseMs: number;
}

interface ChangeCounterDeps {
  agents: AgentRegistry;
  worktrees: Worktrees;
  clock: Clock;
  onError: OnError;
}

/** git can fail while the agent is in the middle of an operation. The next count will succeed. */
function ignoreGitFailure(error: unknown): undefined {
  if (!(error instanceof RoamError)) throw error;
}

/** Keeps the count of each worktree's changes up to date. It emits `head-moved` when a worktree's commit or branch has changed. */
export class ChangeCounter extends EventEmitter<{ 'head-moved': [worktree: Worktree] }> {
  private readonly states = new WeakMap<Worktree, CountState>();
  private readonly limit = pLimit(MAX_CONCURRENT_COUNTS);
  private readonly deps: ChangeCounterDeps;

  constructor(deps: ChangeCounterDeps) {
    super();
    this.deps = deps;
  }

  /** Resolves once a count that started after this call has finished. */
  count(worktree: Worktree): Promise<void> {
    return this.enqueue(worktree, true);
  }

  /** Counts a worktree that is not being polled, if anything in it has changed since its last count. */
  async check(worktree: Worktree): Promise<void> {
    const sessions = this.deps.worktrees.sessionsIn(worktree);
    const isPolled = this.states.get(worktree)?.timer !== undefined && sessions.some(({ isAlive }) => isAlive);
    if (sessions.length > 0 && !isPolled) await this.countIfChanged(worktree);
  }

  async countIfChanged(worktree: Worktree): Promise<void> {
    if (!worktree.isBusy) await this.enqueue(worktree, false);
  }

  /** Fetches the worktrees' base branches before counting, so that a merge that was made elsewhere shows. */
  async fetchAndCount(worktrees: Worktree[]): Promise<void> {
    const onePerBase = new Map(
      worktrees.map((worktree) => [`${worktree.record.gitDir}\0${worktree.record.base}`, worktree]),
    );
    const fetches = [...onePerBase.values()].map((worktree) =>
      worktree.remote(worktree.sharedGit(this.envFor(worktree)))?.fetchBranch(worktree.record.base ?? ''),
    );
    await Promise.allSettled(fetches);
    await Promise.all(worktrees.map((worktree) => this.count(worktree)));
  }

  private enqueue(worktree: Worktree, isForced: boolean): Promise<void> {
    const state: CountState = this.states.get(worktree) ?? { last: Promise.resolve(), idlePauseMs: IDLE_PAUSE_MS };
    this.states.set(worktree, state);
    state.isForced ||= isForced;
    state.next ??= state.last.then(() =>
      this.limit(() => {
        state.next = undefined;
        return this.countNow(worktree, state).catch(this.deps.onError);
      }),
    );
    state.last = state.next;
    return state.next;
  }

  private envFor(worktree: Worktree): Variables {
    const { worktrees } = this.deps;
    const [session] = worktrees.sessionsIn(worktree);
    return session ? worktrees.envOf(session) : accountEnvironment();
  }

  private async countNow(worktree: Worktree, state: CountState): Promise<void> {
    const { agents, worktrees, clock } = this.deps;
    const { isForced = false } = state;
    state.isForced = false;
    state.timer?.cancel();
    state.timer = undefined;
    const before = worktree.record.seen;
    const start = clock.monotonic();
    await this.updateRecord(worktree, isForced);

    const after = worktree.record.seen;
    const hasChanged = !isDeepStrictEqual(after, before);
    const sessions = worktrees.sessionsIn(worktree);
    if (hasChanged) for (const session of sessions) session.markChanged();
    if (after?.head !== before?.head || after?.branch !== before?.branch) this.emit('head-moved', worktree);
    if (!sessions.some(({ isAlive }) => isAlive)) return;

    state.idlePauseMs = hasChanged ? IDLE_PAUSE_MS : Math.min(2 * state.idlePauseMs, MAX_IDLE_PAUSE_MS);
    const isWorking = sessions.some((session) => agents.of(session).activity?.state === 'working');
    const pauseMs = Math.max(
      isWorking ? WORKING_PAUSE_MS : state.idlePauseMs,
      (clock.monotonic() - start) / MAX_BUSY_FRACTION,
    );
    state.timer = clock.after(pauseMs, () => this.enqueue(worktree, isWorking));
  }

  private async updateRecord(worktree: Worktree, isForced: boolean): Promise<void> {
    const isInUse = this.deps.worktrees.sessionsIn(worktree).some(({ isAlive }) => isAlive);
    try {
      const git = worktree.git(this.envFor(worktree));
      // The fingerprint is taken first, so that an edit during the count leads to another count.
      const fingerprint = isForced && isInUse ? undefined : await fingerprintOf(worktree, git).catch(ignoreGitFailure);
      if (!isForced && fingerprint !== undefined && fingerprint === worktree.record.fingerprint) return;
      worktree.update({ seen: await computeChangeStats(worktree, git), fingerprint });
    } catch (error) {
      ignoreGitFailure(error);
      const seen = { branch: worktree.branch, head: null, counts: null, isMerged: false };
      if (!worktree.isIntact()) worktree.update({ seen, fingerprint: undefined });
    }
  }
}
