import { constants, mkdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { MovePlan } from '@roam/protocol/move-steps';
import type { RequestOf, ResponseOf } from '@roam/protocol/operations';
import { pluralize } from '@roam/protocol/work-text';
import type { Shares } from '../../access/shares.ts';
import type { ChangeCounter } from '../../code/diff/change-counter.ts';
import type { PullRequests } from '../../code/pull-requests/pull-requests.ts';
import { UNTRUSTED_NOTE } from '../../code/worktrees/trust.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import type { ArrivalRecord } from '../../platform/database/records/move.ts';
import { type KeyedTable, perSessionTable } from '../../platform/database/tables.ts';
import type { Audit } from '../../sessions/audit.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { forgottenMoveError } from '../errors.ts';
import { type InterruptionDeps, restartServices, startAgain, thaw } from '../interruption.ts';
import { storeRows } from '../package/rows.ts';
import { withKnownLinks } from './adopt-rows.ts';
import { checkArrival, refuseDuplicate } from './check.ts';
import { type PrepareDeps, type Prepared, prepareArrival } from './prepare.ts';
import { awaitStart } from './trial.ts';
import { discardWork } from './unpack-work.ts';

export interface ArrivalDeps extends PrepareDeps, InterruptionDeps {
  table: KeyedTable<ArrivalRecord>;
  database: Database;
  shares: Shares;
  audit: Audit;
  changeCounter: ChangeCounter;
  pulls: PullRequests;
  clock: Clock;
}

export type StartRequest = RequestOf<'POST /arrivals/:id/start'>['body'];
export type ArrivalOutcome = Exclude<ResponseOf<'POST /arrivals/:id/start', never>, { status: 'pending' }>;

const MAX_NOTE_LENGTH = 4000;
const MAX_NOTES = 100;
const shortened = (lines: string[]) => lines.slice(0, MAX_NOTES).map((line) => line.slice(0, MAX_NOTE_LENGTH));

export function refusedBy(error: unknown): ArrivalOutcome {
  const details = (error instanceof RoamError && error.details) || [];
  return { status: 'refused', reason: errorMessage(error).slice(0, MAX_NOTE_LENGTH), details: shortened(details) };
}

/** One move, on its target. Only the fact that the agent has arrived outlasts a restart. Anything less is deleted. */
export class Arrival {
  readonly id: string;
  /** Undefined until something outside the move's own folder is changed. */
  record: ArrivalRecord | undefined;

  private checking: ReturnType<typeof checkArrival> | undefined;
  private checked: { plan: MovePlan; repo: RepoRecord } | undefined;
  private preparing: Promise<Prepared> | undefined;
  private starting: Promise<void> | undefined;
  private discarding: Promise<void> | undefined;
  private readonly givenUp = new AbortController();
  private readonly deps: ArrivalDeps;

  constructor(id: string, record: ArrivalRecord | undefined, deps: ArrivalDeps) {
    this.id = id;
    this.record = record;
    this.deps = deps;
  }

  get sessionId(): string | undefined {
    return this.checked?.plan.sessionId;
  }

  get hasArrived(): boolean {
    return this.record?.notes !== undefined;
  }

  /** Whether the agent is listed here, and has not arrived yet. */
  get isOnTrial(): boolean {
    return this.starting !== undefined && !this.hasArrived && !this.discarding;
  }

  /** Resolves with the plan's commits that this machine has. A check that is under way is shared. */
  async check(plan: MovePlan): Promise<string[]> {
    this.givenUp.signal.throwIfAborted();
    this.checking ??= checkArrival(this.deps, plan);
    const { repo, commonCommits } = await this.checking;
    this.checked = { plan, repo };
    return commonCommits;
  }

  /** Call this once the hub has had the result of a check, so that the next one looks again. */
  endCheck(): void {
    this.checking = undefined;
  }

  async writePiece(offset: number, bytes: Uint8Array): Promise<void> {
    this.givenUp.signal.throwIfAborted();
    if (this.preparing) return;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const file = await open(this.file, constants.O_WRONLY | constants.O_CREAT, 0o600);
    await file.write(bytes, 0, bytes.length, offset).finally(() => file.close());
  }

  prepare(hubDeviceId: string | undefined): Promise<Prepared> {
    const {
      checked,
      file,
      givenUp: { signal },
    } = this;
    signal.throwIfAborted();
    if (!checked) throw forgottenMoveError('target');
    if (this.preparing) return this.preparing;
    refuseDuplicate(this.deps, checked.plan.sessionId, null);
    const record = { id: this.id, sessionId: checked.plan.sessionId, gitDir: checked.repo.gitDir };
    this.save(record);
    const beforeAdvance = (advanced: ArrivalRecord['advanced']) => this.save({ ...record, advanced });
    const folder = join(this.folder, 'unpacked');
    this.preparing = prepareArrival(this.deps, { ...checked, file, folder, hubDeviceId, signal, beforeAdvance });
    return this.preparing;
  }

  /** It resolves with `refused` only once nothing of the agent is left here. */
  async start(request: StartRequest, hubDeviceId: string | undefined): Promise<ArrivalOutcome> {
    if (request.giveUp) this.givenUp.abort(new Error('The move was cancelled.'));
    this.starting ??= this.hasArrived ? Promise.resolve() : this.runTrial(request, hubDeviceId);
    const failure = await this.starting.catch((error: unknown) => error);
    if (this.record?.notes) return { status: 'arrived', notes: this.record.notes };
    await this.discard();
    return refusedBy(failure);
  }

  /** Deletes all that the move has made here, unless the agent has arrived. */
  discard(): Promise<void> {
    this.givenUp.abort(forgottenMoveError('target'));
    this.discarding ??= Promise.allSettled([this.preparing, this.starting])
      .then(() => this.deleteAll())
      .catch((error) => {
        this.discarding = undefined;
        throw error;
      });
    return this.discarding;
  }

  private get folder(): string {
    return join(this.deps.settings.home.moves, `in-${this.id}`);
  }

  private get file(): string {
    return join(this.folder, 'package.tar.gz');
  }

  private async runTrial(request: StartRequest, hubDeviceId: string | undefined): Promise<void> {
    const {
      deps,
      givenUp: { signal },
    } = this;
    const prepared = await this.preparing;
    signal.throwIfAborted();
    if (!prepared || !this.record) throw forgottenMoveError('target');
    const { interruption, worktree, branchNote, oldFolder } = prepared;
    const { session, notes: listingNotes } = this.list(prepared, request, hubDeviceId);
    const agent = deps.agents.of(session);
    await agent.tracker.catchUp();
    await startAgain(agent, interruption);
    if (interruption.wasRunning) await awaitStart(agent, deps.clock, signal);
    const services = await restartServices(deps, agent, interruption);
    await deps.changeCounter.count(worktree);
    signal.throwIfAborted();

    const branchNotes = branchNote ? [branchNote] : [];
    const notes = shortened([...services.notes, ...branchNotes, ...listingNotes, ...prepared.notes]);
    const record = { ...this.record, notes };
    thaw(deps, agent, {
      interruption,
      opening: `roam has moved you to another machine. You now work in ${session.record.cwd}, which has your files from ${oldFolder}. Use the paths in the new folder. Files that git ignores, such as build output, may be missing.`,
      losses: [...services.losses, ...branchNotes],
      inTransaction: deps.database.transaction(() => {
        deps.database.prepare('DELETE FROM departed WHERE id = ?').run(session.id);
        this.save(record);
      }),
    });
    deps.audit.record(session.id, request.actor, 'moved', `from ${request.from} to ${request.to}`);
    deps.pulls.checkSoon(session);
  }

  /** Stores the session, frozen. */
  private list(prepared: Prepared, { links, to, notified }: StartRequest, hubDeviceId: string | undefined) {
    const { sessions, database, settings, shares } = this.deps;
    const { record, worktree, sessionFolder } = prepared;
    const { id } = record;
    const rows = withKnownLinks(prepared.rows, links, hubDeviceId);
    // A hub that gets the agent itself has been the one to notify of it.
    const [notices] = rows.notices;
    rows.notices = [{ muted: notices?.muted, handled: hubDeviceId === undefined ? notified : notices?.handled }];
    refuseDuplicate(this.deps, id, rows.agents[0]?.conversation.id ?? null);
    const isNameTaken = sessions.all().some((other) => [other.name, other.id].includes(record.name));
    const name = isNameTaken ? sessions.freeName(record.name) : record.name;
    // A guest must not see a name that was made from an earlier prompt, whatever has been added to it.
    for (const agent of rows.agents) if (agent.adoptedName === record.name) agent.adoptedName = name;

    const session: ManagedSession = sessions.store(
      { ...record, name },
      () => {
        storeRows(database, id, rows);
        const place = {
          gitDir: worktree.record.gitDir,
          checkout: worktree.path,
          notes: worktree.isUntrusted ? [UNTRUSTED_NOTE] : [],
        };
        perSessionTable(database, 'places').set(id, place);
        mkdirSync(settings.home.sessions, { recursive: true, mode: 0o700 });
        rmSync(settings.home.session(id), { recursive: true, force: true });
        renameSync(sessionFolder, settings.home.session(id));
      },
      { to, step: 'starting' },
    );
    worktree.update({ isUnused: undefined });
    worktree.isBusy = false;
    shares.adopt(id);
    session.markChanged();
    const endedLinks = prepared.rows.shares.length - rows.shares.length;
    const notes = [
      ...(isNameTaken ? [`It is now named "${name}", because another session there is named "${record.name}".`] : []),
      ...(endedLinks > 0
        ? [`The hub did not know ${pluralize(endedLinks, 'share link')} of it. Make new ones through the hub.`]
        : []),
    ];
    return { session, notes };
  }

  private async deleteAll(): Promise<void> {
    const { deps, record } = this;
    const { sessions, worktrees, processes, host } = deps;
    if (record && !this.hasArrived) {
      const { sessionId } = record;
      const session = sessions.get(sessionId);
      const env = await creatorEnvironment({});
      const unused = worktrees.all().find(({ record: { isUnused, madeFor } }) => isUnused && madeFor === sessionId);
      if (session?.isFrozen) {
        await session.removeForMove(async () => {
          await processes.killOwnedBy(sessionId);
          await discardWork(deps, record, worktrees.of(session), env);
        });
      } else if (!sessions.exists(sessionId)) {
        await discardWork(deps, record, unused, env);
        await host.removeFolder(sessionId);
      }
    }
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    if (record && !this.hasArrived) deps.table.delete(this.id);
  }

  private save(record: ArrivalRecord): void {
    this.deps.table.set(this.id, record);
    this.record = record;
  }
}
