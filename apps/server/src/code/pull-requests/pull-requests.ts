import { isDeepStrictEqual } from 'node:util';
import { RoamError } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import type { Journals } from '../../history/journals.ts';
import type { Variables } from '../../host/git/program.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { PullsRecord, TrackedPull } from '../../platform/database/records/code.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { ChangeCounter } from '../diff/change-counter.ts';
import type { Pull } from '../github/queries.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';
import { linksInOutput } from './output.ts';
import { Poller } from './poller.ts';
import { askAbout, type Finding } from './round.ts';
import { isOver, isPending } from './status.ts';
import { NO_PULLS, withLinks, withNews } from './tracked.ts';

export interface PullsDeps {
  database: Database;
  sessions: SessionRegistry;
  worktrees: Worktrees;
  changeCounter: ChangeCounter;
  settings: Settings;
  journals: Journals;
  clock: Clock;
  onError: OnError;
}

/** Every session's pull requests: those of its branch, and those that its output names. */
export class PullRequests {
  private readonly byId = new Map<string, PullsRecord>();
  private readonly readings = new WeakMap<ManagedSession, Promise<void>>();
  /** One round at a time, so that an older answer never follows a newer. */
  private readonly inTurn = pLimit(1);
  private readonly table: PerSessionTable<PullsRecord>;
  private readonly poller: Poller;
  private readonly deps: PullsDeps;

  constructor(deps: PullsDeps) {
    const { sessions, worktrees, changeCounter, settings, onError } = deps;
    this.deps = deps;
    this.table = perSessionTable(deps.database, 'pulls');
    this.poller = new Poller(
      deps.clock,
      () => settings.config.pr_poll,
      (due) => this.check(due).catch(onError),
    );
    sessions.onEach(({ id }) => this.byId.set(id, this.table.get(id) ?? NO_PULLS));
    sessions.on('removed', ({ id }) => {
      this.byId.delete(id);
      this.poller.forget(id);
    });
    changeCounter.on('head-moved', (worktree) => {
      for (const session of worktrees.sessionsIn(worktree)) this.checkSoon(session);
    });
  }

  of({ id }: ManagedSession): TrackedPull[] {
    return this.byId.get(id)?.pulls ?? [];
  }

  /** Says why the session's pull requests are not being tracked, if they are not. */
  warningFor({ id }: ManagedSession): string | undefined {
    const problem = this.byId.get(id)?.problem;
    return problem && `Pull requests are not being tracked. ${problem}`;
  }

  /** The pull request that can still be merged, of the branch that it is on now. */
  openOf(session: ManagedSession): TrackedPull | undefined {
    const { branch, record } = this.deps.worktrees.of(session) ?? {};
    const isCurrent = (pull: TrackedPull) =>
      (pull.number === record?.pullRequest && branch === record.branch) ||
      (pull.branch === branch && pull.number !== record?.pullRequest);
    return this.of(session).findLast((pull) => pull.source === 'branch' && !isOver(pull) && isCurrent(pull));
  }

  checkSoon(session: ManagedSession): void {
    if (this.mayChange(session)) this.poller.soon(session);
  }

  /** Asks GitHub now, and gives the reason for each session that it could not be asked about. */
  async check(sessions: ManagedSession[], env?: Variables): Promise<(RoamError | undefined)[]> {
    const { worktrees, onError } = this.deps;
    const subjectOf = (session: ManagedSession) => ({
      ...{ record: this.byId.get(session.id) ?? NO_PULLS, worktree: worktrees.of(session) },
      ...{ env: env ?? worktrees.envOf(session), createdAt: session.record.createdAt },
    });
    const failures = await this.inTurn(async () => {
      const findings = await askAbout(sessions.map(subjectOf)).catch((error): Finding[] => {
        onError(error);
        const failure = new RoamError(
          'internal',
          'Asking GitHub failed.',
          'The details are in server.log, in ROAM_HOME.',
        );
        return sessions.map(() => ({ changes: [], hasAsked: true, failure }));
      });
      return sessions.map((session, index) => this.take(session, findings[index] as Finding));
    });
    await Promise.all(sessions.map((session) => this.noteMerges(session).catch(onError)));
    return failures;
  }

  /** For what roam itself has just done on GitHub. */
  async learn(session: ManagedSession, pull: Pull): Promise<void> {
    const change = (record: PullsRecord) => withNews(record, { pull, isOwn: true, since: new Date(0).toISOString() });
    await this.inTurn(() => this.take(session, { changes: [change], hasAsked: true }));
    await this.noteMerges(session);
  }

  /** GitHub keeps a pull request's commits even when its branch is deleted. */
  async heldCommits(session: ManagedSession): Promise<string[]> {
    await this.check([session]);
    return this.of(session).flatMap(({ head }) => head ?? []);
  }

  /** Looks for links in what the session has printed since the last time. */
  scanOutput(session: ManagedSession): Promise<void> {
    const reading = this.waitForScan(session)
      .then(() => this.scan(session))
      .catch(this.deps.onError);
    this.readings.set(session, reading);
    return reading;
  }

  waitForScan(session: ManagedSession): Promise<void> {
    return this.readings.get(session) ?? Promise.resolve();
  }

  private async scan(session: ManagedSession): Promise<void> {
    const from = this.byId.get(session.id)?.unreadRow;
    if (from === undefined || session.record.run === 0) return;
    const { links, unreadRow } = await linksInOutput(this.deps.journals, session, from);
    const known = this.of(session);
    this.change(session, (before) => ({ ...withLinks(before, links), unreadRow }));
    if (this.of(session).some((pull) => !known.includes(pull))) this.checkSoon(session);
  }

  private take(session: ManagedSession, { changes, hasAsked, failure }: Finding): RoamError | undefined {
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

  private async noteMerges(session: ManagedSession): Promise<void> {
    const { worktrees, changeCounter } = this.deps;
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
      await changeCounter.fetchAndCount([worktree]);
    }
  }

  /** A branch with commits can get a pull request at any time. */
  private mayChange(session: ManagedSession): boolean {
    const { seen, remote, pullRequest } = this.deps.worktrees.of(session)?.record ?? {};
    const pulls = this.of(session);
    const isUnasked = pullRequest !== undefined && pulls.length === 0;
    return (
      isUnasked || pulls.some((pull) => !isOver(pull)) || Boolean(remote && seen?.counts?.commits && !seen.isMerged)
    );
  }

  /** Says whether that made a difference. */
  private change(session: ManagedSession, update: (record: PullsRecord) => PullsRecord): boolean {
    const before = this.byId.get(session.id);
    const after = before && update(before);
    if (!after || isDeepStrictEqual(after, before)) return false;
    this.table.set(session.id, after);
    this.byId.set(session.id, after);
    session.markChanged();
    return true;
  }
}
