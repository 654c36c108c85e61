import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import pLimit from 'p-limit';
import type { Variables } from '../../host/git/program.ts';
import type { SessionHost } from '../../host/holders/host.ts';
import type { Database } from '../../platform/database/database.ts';
import type { PullsRecord, TrackedPull } from '../../platform/database/records/code.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Reviews } from '../diff/reviews.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { linksInOutput } from './output.ts';
import { Poller } from './poller.ts';
import type { Pull } from './queries.ts';
import { askAbout, type Finding } from './round.ts';
import { isOver, isPending } from './status.ts';
import { NO_PULLS, shown, withLinks, withNews } from './tracked.ts';

export interface PullsParts {
  database: Database;
  sessions: Sessions;
  worktrees: Worktrees;
  reviews: Reviews;
  settings: Settings;
  host: SessionHost;
  onFault(error: unknown): void;
}

/** Every session's pull requests: those of its branch, and those that its output names. */
export class Pulls {
  private readonly byId = new Map<string, PullsRecord>();
  private readonly readings = new WeakMap<Supervised, Promise<void>>();
  /** One round at a time, so that an older answer never follows a newer. */
  private readonly inTurn = pLimit(1);
  private readonly table: PerSessionTable<PullsRecord>;
  private readonly poller: Poller;
  private readonly parts: PullsParts;

  constructor(parts: PullsParts) {
    const { sessions, worktrees, reviews, settings, onFault } = parts;
    this.parts = parts;
    this.table = perSessionTable(parts.database, 'pulls');
    this.poller = new Poller(
      () => settings.config.pr_poll,
      (due) => this.check(due).catch(onFault),
    );
    sessions.onEach(({ id }) => this.byId.set(id, this.table.get(id) ?? NO_PULLS));
    sessions.on('removed', (id) => {
      this.byId.delete(id);
      this.poller.forget(id);
    });
    sessions.extend({ describe: (session) => this.describe(session) });
    reviews.on('moved', (worktree) => {
      for (const session of worktrees.sessionsIn(worktree)) this.checkSoon(session);
    });
  }

  of({ id }: Supervised): TrackedPull[] {
    return this.byId.get(id)?.pulls ?? [];
  }

  /** The pull request that can still be merged, of the branch that it is on now. */
  openOf(session: Supervised): TrackedPull | undefined {
    const { branch, record } = this.parts.worktrees.of(session) ?? {};
    const isCurrent = (pull: TrackedPull) =>
      (pull.number === record?.pullRequest && branch === record.branch) ||
      (pull.branch === branch && pull.number !== record?.pullRequest);
    return this.of(session).findLast((pull) => pull.source === 'branch' && !isOver(pull) && isCurrent(pull));
  }

  checkSoon(session: Supervised): void {
    if (this.mayChange(session)) this.poller.soon(session);
  }

  /** Asks GitHub now, and gives the reason for each session that it could not be asked about. */
  async check(sessions: Supervised[], env?: Variables): Promise<(RoamError | undefined)[]> {
    const { worktrees, onFault } = this.parts;
    const subjectOf = (session: Supervised) => ({
      ...{ record: this.byId.get(session.id) ?? NO_PULLS, worktree: worktrees.of(session) },
      ...{ env: env ?? worktrees.envOf(session), createdAt: session.record.createdAt },
    });
    const failures = await this.inTurn(async () => {
      const findings = await askAbout(sessions.map(subjectOf)).catch((error): Finding[] => {
        onFault(error);
        const failure = new RoamError(
          'internal',
          'Asking GitHub failed.',
          'The details are in server.log, in ROAM_HOME.',
        );
        return sessions.map(() => ({ changes: [], hasAsked: true, failure }));
      });
      return sessions.map((session, index) => this.take(session, findings[index] as Finding));
    });
    await Promise.all(sessions.map((session) => this.noteMerges(session).catch(onFault)));
    return failures;
  }

  /** For what roam itself has just done on GitHub. */
  async learn(session: Supervised, pull: Pull): Promise<void> {
    const change = (record: PullsRecord) => withNews(record, { pull, isOwn: true, since: new Date(0).toISOString() });
    await this.inTurn(() => this.take(session, { changes: [change], hasAsked: true }));
    await this.noteMerges(session);
  }

  /** GitHub keeps a pull request's commits even when its branch is deleted. */
  async heldCommits(session: Supervised): Promise<string[]> {
    await this.check([session]);
    return this.of(session).flatMap(({ head }) => head ?? []);
  }

  /** Looks for links in what the session has printed since the last time. */
  readOutput(session: Supervised): Promise<void> {
    const reading = this.settled(session)
      .then(() => this.scan(session))
      .catch(this.parts.onFault);
    this.readings.set(session, reading);
    return reading;
  }

  settled(session: Supervised): Promise<void> {
    return this.readings.get(session) ?? Promise.resolve();
  }

  private async scan(session: Supervised): Promise<void> {
    const from = this.byId.get(session.id)?.unreadRow;
    if (from === undefined || session.record.run === 0) return;
    const { links, unreadRow } = await linksInOutput(this.parts.host, session, from);
    const known = this.of(session);
    this.change(session, (before) => ({ ...withLinks(before, links), unreadRow }));
    if (this.of(session).some((pull) => !known.includes(pull))) this.checkSoon(session);
  }

  private take(session: Supervised, { changes, hasAsked, failure }: Finding): RoamError | undefined {
    const problem = failure && `${failure.message} ${failure.remedy}`;
    const hasNews = this.change(session, (before) => ({
      ...changes.reduce((record, change) => change(record), before),
      problem,
    }));
    if (!this.byId.has(session.id)) return failure;
    const hasPendingChecks = this.of(session).some(isPending);
    this.poller.checked(session, {
      isDone: !hasAsked || !this.mayChange(session),
      hasNews,
      hasPendingChecks,
      hasFailed: failure !== undefined,
    });
    return failure;
  }

  private async noteMerges(session: Supervised): Promise<void> {
    const { worktrees, reviews } = this.parts;
    const worktree = worktrees.of(session);
    for (const { source, status, head, number } of this.of(session)) {
      if (
        !worktree ||
        !head ||
        source !== 'branch' ||
        status !== 'merged' ||
        worktree.record.merges.some(({ tip, at }) => tip === head && !at)
      )
        continue;
      const git = worktree.shared(worktrees.envOf(session));
      await worktree.fetchIfMissing(git, number, head);
      if (await git.commitOf(head)) worktree.noteMerged({ tip: head });
      await reviews.catchUp([worktree]);
    }
  }

  /** A branch with commits can get a pull request at any time. */
  private mayChange(session: Supervised): boolean {
    const { seen, remote, pullRequest } = this.parts.worktrees.of(session)?.record ?? {};
    const pulls = this.of(session);
    const isUnasked = pullRequest !== undefined && pulls.length === 0;
    return (
      isUnasked || pulls.some((pull) => !isOver(pull)) || Boolean(remote && seen?.counts?.commits && !seen.isMerged)
    );
  }

  /** Says whether that made a difference. */
  private change(session: Supervised, update: (record: PullsRecord) => PullsRecord): boolean {
    const before = this.byId.get(session.id);
    const after = before && update(before);
    if (!after || JSON.stringify(after) === JSON.stringify(before)) return false;
    this.table.set(session.id, after);
    this.byId.set(session.id, after);
    session.emit('changed');
    return true;
  }

  private describe({ id, warnings }: Session): Partial<Session> {
    const { pulls, problem } = this.byId.get(id) ?? NO_PULLS;
    return {
      pullRequests: pulls.map(shown),
      warnings: problem ? [...warnings, `Pull requests are not being tracked. ${problem}`] : warnings,
    };
  }
}
