import { EventEmitter } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import pLimit from 'p-limit';
import type { Occupants } from '../../agents/agent-registry.ts';
import type { Variables } from '../../host/git/program.ts';
import { accountEnvironment } from '../../host/login-shell.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { survey } from './change-stats.ts';

/** How many worktrees are counted at once. */
const AT_ONCE = 3;

/** No event tells of an edit, so a worktree is counted again: soon while its agent works, and ever later at rest. */
const WORKING_MS = 10_000;
const RESTING_MS = 30_000;
const MAX_RESTING_MS = 15 * 60_000;
/** A huge worktree takes no more than this share of the time. */
const MAX_DUTY = 0.05;

interface Counter {
  /** One that has not begun, which a new request can join. */
  next?: Promise<void>;
  last: Promise<void>;
  timer?: NodeJS.Timeout;
  restMs: number;
}

export interface ReviewParts {
  sessions: Sessions;
  occupants: Occupants;
  worktrees: Worktrees;
  onFault(error: unknown): void;
}

/** Keeps each worktree's counts current, and says which sessions are ready for review. */
export class Reviews extends EventEmitter<{ moved: [worktree: Worktree] }> {
  private readonly counters = new WeakMap<Worktree, Counter>();
  private readonly limit = pLimit(AT_ONCE);
  private readonly parts: ReviewParts;

  constructor(parts: ReviewParts) {
    super();
    this.parts = parts;
    parts.sessions.extend({ describe: (session) => this.describe(session) });
  }

  /** Resolves once a count that began after this call is done. */
  count(worktree: Worktree): Promise<void> {
    const counter = this.counters.get(worktree) ?? { last: Promise.resolve(), restMs: RESTING_MS };
    this.counters.set(worktree, counter);
    counter.next ??= counter.last.then(() =>
      this.limit(() => {
        counter.next = undefined;
        return this.measure(worktree, counter).catch(this.parts.onFault);
      }),
    );
    counter.last = counter.next;
    return counter.next;
  }

  /** Fetches each base first, so that a merge made elsewhere shows. */
  async catchUp(worktrees: Worktree[]): Promise<void> {
    const bases = new Map(
      worktrees.map((worktree) => [`${worktree.record.gitDir}\0${worktree.record.base}`, worktree]),
    );
    const fetches = [...bases.values()].map((worktree) =>
      worktree.remote(worktree.shared(this.envFor(worktree)))?.fetchBranch(worktree.record.base ?? ''),
    );
    await Promise.allSettled(fetches);
    await Promise.all(worktrees.map((worktree) => this.count(worktree)));
  }

  private envFor(worktree: Worktree): Variables {
    const { worktrees } = this.parts;
    const [session] = worktrees.sessionsIn(worktree);
    return session ? worktrees.envOf(session) : accountEnvironment();
  }

  private async measure(worktree: Worktree, counter: Counter): Promise<void> {
    clearTimeout(counter.timer);
    const before = worktree.record.seen;
    const start = performance.now();
    try {
      worktree.update({ seen: await survey(worktree, worktree.git(this.envFor(worktree))) });
    } catch (error) {
      // The agent may be in the middle of anything, and the next count will tell.
      if (!(error instanceof RoamError)) throw error;
      if (!worktree.isIntact())
        worktree.update({ seen: { branch: worktree.branch, head: null, counts: null, isMerged: false } });
    }
    const { seen } = worktree.record;
    const sessions = this.parts.worktrees.sessionsIn(worktree);
    if (seen !== before) for (const session of sessions) session.emit('changed');
    if (seen?.head !== before?.head || seen?.branch !== before?.branch) this.emit('moved', worktree);
    if (sessions.length === 0) return;

    counter.restMs = seen === before ? Math.min(2 * counter.restMs, MAX_RESTING_MS) : RESTING_MS;
    const isWorking = sessions.some((session) => session.describe().state === 'working');
    const pauseMs = Math.max(isWorking ? WORKING_MS : counter.restMs, (performance.now() - start) / MAX_DUTY);
    counter.timer = setTimeout(() => this.count(worktree), pauseMs);
  }

  private describe({ id, agent, state, inbox }: Session): Partial<Session> | undefined {
    const { sessions, occupants, worktrees } = this.parts;
    const seen = worktrees.of(sessions.find(id))?.record.seen;
    if (!seen?.counts) return undefined;
    const occupant = occupants.get(id);
    const hasHadTurn = occupant?.record?.conversation.isStarted || occupant?.observer.evidence.turn !== undefined;
    const hasEnded = state === 'completed' || (hasHadTurn && ['idle', 'failed', 'stopped'].includes(state));
    const isAboutToGoOn = inbox.waiting > 0 && state !== 'stopped';
    return {
      changes: seen.counts,
      readyForReview: agent !== null && hasEnded && !isAboutToGoOn && seen.counts.files > 0,
      merged: agent !== null && seen.isMerged,
    };
  }
}
