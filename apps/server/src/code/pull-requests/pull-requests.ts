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
import { findLinksInOutput } from './output-links.ts';
import { Poller } from './poller.ts';
import { type ProjectCache, type RefreshResult, refreshPulls } from './refresh.ts';
import { isClosedOrMerged, isPending } from './status.ts';
import { NO_PULLS, withLinks, withPullUpdate } from './tracked.ts';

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

const isListed = (session: ManagedSession) => !session.isArchived && !session.removed.aborted;

/** Tracks each session's pull requests: the ones for its branch, and the ones that its output links to. */
export class PullRequests {
  private readonly records = new WeakMap<ManagedSession, PullsRecord>();
  /** Kept between the polls of stopped agents, so that those run no git while nobody looks. */
  private readonly projects: ProjectCache = new Map();
  private readonly scans = new WeakMap<ManagedSession, Promise<void>>();
  /** Only one refresh runs at a time, so that an older response never overwrites a newer one. */
  private readonly withLock = pLimit(1);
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
      (due) => this.poll(due).catch(onError),
    );
    sessions.onEach((session) => this.records.set(session, this.table.get(session.id) ?? NO_PULLS));
    sessions.on('unlisted', (session) => this.poller.forget(session));
    sessions.on('unarchived', (session) => this.resumePolling(session));
    changeCounter.on('head-moved', (worktree) => {
      for (const session of worktrees.sessionsIn(worktree)) this.checkSoon(session);
    });
  }

  of(session: ManagedSession): TrackedPull[] {
    return this.recordOf(session).pulls;
  }

  /** Says why the session's pull requests are not being tracked, if they are not. */
  warningFor(session: ManagedSession): string | undefined {
    const { problem } = this.recordOf(session);
    return problem && `Pull requests are not being tracked. ${problem}`;
  }

  /** Returns the open pull request of the branch that the session has checked out. */
  openOf(session: ManagedSession): TrackedPull | undefined {
    const { branch, record } = this.deps.worktrees.of(session) ?? {};
    const isCurrent = (pull: TrackedPull) =>
      (pull.number === record?.pullRequest && branch === record.branch) ||
      (pull.branch === branch && pull.number !== record?.pullRequest);
    return this.of(session).findLast((pull) => pull.source === 'branch' && !isClosedOrMerged(pull) && isCurrent(pull));
  }

  checkSoon(session: ManagedSession): void {
    if (this.mayChange(session)) this.poller.pollSoon(session);
  }

  /** For a session that an earlier server polled, or that is back from the archive. */
  resumePolling(session: ManagedSession): void {
    if (!this.needsLook(session)) this.checkSoon(session);
    else if (this.mayChange(session)) this.poller.pollAfterLook(session);
  }

  /** Someone has looked at this session, or at all of them. */
  noteLook(session?: ManagedSession): void {
    this.projects.clear();
    this.poller.noteLook(session);
  }

  /** Makes the polls of these sessions that were put off because nobody looked. */
  async checkOverdue(sessions: ManagedSession[]): Promise<void> {
    const overdue = sessions.filter((session) => this.poller.isOverdue(session));
    if (overdue.length > 0) await this.check(overdue).catch(this.deps.onError);
  }

  setWatched(isWatched: boolean): void {
    this.poller.setWatched(isWatched);
  }

  /**
   * Refreshes these sessions' pull requests from GitHub. Returns, for each session, the error if its refresh failed.
   */
  check(sessions: ManagedSession[], env?: Variables): Promise<(RoamError | undefined)[]> {
    return this.refresh(sessions, new Map(), env);
  }

  private async poll(sessions: ManagedSession[]): Promise<void> {
    for (const session of sessions.filter(({ isAlive }) => isAlive))
      this.projects.delete(this.deps.worktrees.of(session)?.record.gitDir ?? '');
    await this.refresh(sessions, this.projects);
  }

  private async refresh(sessions: ManagedSession[], projects: ProjectCache, env?: Variables) {
    const { worktrees, onError } = this.deps;
    const toRefreshInput = (session: ManagedSession) => ({
      ...{ record: this.recordOf(session), worktree: worktrees.of(session) },
      ...{ env: env ?? worktrees.envOf(session), createdAt: session.record.createdAt },
    });
    const failures = await this.withLock(async () => {
      const results = await refreshPulls(sessions.map(toRefreshInput), projects).catch((error): RefreshResult[] => {
        onError(error);
        const failure = new RoamError(
          'internal',
          'Asking GitHub failed.',
          'The details are in server.log, in ROAM_HOME.',
        );
        return sessions.map(() => ({ changes: [], hasQueried: true, failure }));
      });
      return sessions.map((session, index) => this.applyResult(session, results[index] as RefreshResult));
    });
    await Promise.all(sessions.map((session) => this.recordMerges(session).catch(onError)));
    return failures;
  }

  /** Records a pull request that roam itself has just opened or merged. */
  async recordPull(session: ManagedSession, pull: Pull): Promise<void> {
    const change = (record: PullsRecord) =>
      withPullUpdate(record, { pull, isOwn: true, since: new Date(0).toISOString() });
    await this.withLock(() => this.applyResult(session, { changes: [change], hasQueried: true }));
    await this.recordMerges(session);
  }

  /**
   * Returns the last commit of each of the session's pull requests. GitHub keeps those even after the branch is
   * deleted.
   */
  async findCommitsOnGitHub(session: ManagedSession): Promise<string[]> {
    await this.check([session]);
    return this.of(session).flatMap(({ head }) => head ?? []);
  }

  /** Looks for pull request links in what the session has printed since the last scan. */
  scanOutput(session: ManagedSession): Promise<void> {
    const scanning = this.waitForScan(session)
      .then(() => this.scan(session))
      .catch(this.deps.onError);
    this.scans.set(session, scanning);
    return scanning;
  }

  waitForScan(session: ManagedSession): Promise<void> {
    return this.scans.get(session) ?? Promise.resolve();
  }

  /** Whether the session has ended, and all of its output has been scanned since. */
  hasScannedToEnd(session: ManagedSession): boolean {
    return !session.isAlive && (this.recordOf(session).scannedRun ?? 0) === session.record.run;
  }

  private recordOf(session: ManagedSession): PullsRecord {
    return this.records.get(session) ?? NO_PULLS;
  }

  private async scan(session: ManagedSession): Promise<void> {
    if (!isListed(session) || this.hasScannedToEnd(session)) return;
    const ended = !session.isAlive && { scannedRun: session.record.run };
    const { links, unreadRow } = await findLinksInOutput(this.deps.journals, session, this.recordOf(session).unreadRow);
    const known = this.of(session);
    this.updateRecord(session, (before) => ({ ...withLinks(before, links), unreadRow, ...ended }));
    if (this.of(session).some((pull) => !known.includes(pull))) this.checkSoon(session);
  }

  private applyResult(session: ManagedSession, { changes, hasQueried, failure }: RefreshResult): RoamError | undefined {
    const problem = failure && `${failure.message} ${failure.remedy}`;
    const hasChanged = this.updateRecord(session, (before) => ({
      ...changes.reduce((record, change) => change(record), before),
      problem,
    }));
    if (!isListed(session)) return failure;
    const hasPendingChecks = this.of(session).some(isPending);
    this.poller.recordResult(session, {
      isDone: !hasQueried || !this.mayChange(session),
      hasChanged,
      hasPendingChecks,
      hasFailed: failure !== undefined,
      needsLook: this.needsLook(session),
    });
    return failure;
  }

  private async recordMerges(session: ManagedSession): Promise<void> {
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
      const git = worktree.sharedGit(worktrees.envOf(session));
      await worktree.fetchIfMissing(git, number, head);
      if (await git.commitOf(head)) worktree.recordMerge({ tip: head });
      await changeCounter.fetchAndCount([worktree]);
    }
  }

  /**
   * Whether the session needs polling. An unmerged branch with commits does, since someone can open a pull request for
   * it at any time.
   */
  private mayChange(session: ManagedSession): boolean {
    const { seen, remote, pullRequest } = this.deps.worktrees.of(session)?.record ?? {};
    const pulls = this.of(session);
    const isNotLookedUp = pullRequest !== undefined && pulls.length === 0;
    if (!isListed(session)) return false;
    return (
      isNotLookedUp ||
      pulls.some((pull) => !isClosedOrMerged(pull)) ||
      Boolean(remote && seen?.counts?.commits && !seen.isMerged)
    );
  }

  /** A stopped agent is polled by itself only while it has an open pull request, whose news can cause a notification. */
  private needsLook(session: ManagedSession): boolean {
    return !session.isAlive && !this.of(session).some((pull) => pull.id !== undefined && !isClosedOrMerged(pull));
  }

  /** Updates and stores a session's record. Returns whether the record changed. */
  private updateRecord(session: ManagedSession, update: (record: PullsRecord) => PullsRecord): boolean {
    const before = this.recordOf(session);
    const after = update(before);
    if (!isListed(session) || isDeepStrictEqual(after, before)) return false;
    this.table.set(session.id, after);
    this.records.set(session, after);
    session.markChanged();
    return true;
  }
}
