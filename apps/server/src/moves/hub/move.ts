import { errorMessage, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { LimitFunction } from 'p-limit';
import type { Marks } from '../../hub/marks.ts';
import { printable } from '../../machines/checks.ts';
import type { MoveRecord } from '../../platform/database/records/move.ts';
import type { KeyedTable } from '../../platform/database/tables.ts';
import type { OnError } from '../../platform/log.ts';
import { End, type EndDeps, FOR_EVER } from './end.ts';
import { handOver } from './hand-over.ts';
import { linksOf, type SwitchOverDeps, switchOver } from './switch-over.ts';

const RETRY_MS = 2000;
const RECHECK_MS = 100;
/** A result waits at most this long for a machine to resume the agent, or to delete its copy. */
const TIDY_UP_MS = 2 * 60_000;

export interface MoveDeps extends EndDeps, SwitchOverDeps {
  table: KeyedTable<MoveRecord>;
  marks: Marks;
  onError: OnError;
  slotsOf(source: End): LimitFunction;
  checkTarget(move: Move): void;
  /** Tells the owner of something that no caller will see. */
  warn(move: Move, text: string): void;
}

/** `failure` is undefined if the agent has arrived. */
export interface MoveResult {
  failure: RoamError | undefined;
  notes: string[];
}

/** One move, on its hub. Each decision is stored before any machine hears of it, so a new server can go on from there. */
export class Move {
  record: MoveRecord;
  readonly source: End;
  readonly target: End;
  /** Resolves once the outcome is known, and the source has acted on it or is unreachable. */
  readonly result: Promise<MoveResult>;
  hasResult = false;
  /** The source has found nothing against a move, so another target might do. */
  couldLeave = false;
  /** How many requests wait for the result. */
  waiters = 0;

  private report: (result: MoveResult) => void = () => {};
  private failure: RoamError | undefined;
  private sentLinks: string[] = [];
  private readonly notes: string[] = [];
  private readonly cancelling = new AbortController();
  private readonly deps: MoveDeps;

  constructor(record: MoveRecord, deps: MoveDeps) {
    this.record = record;
    this.deps = deps;
    this.source = new End(record.from, record.id, deps);
    this.target = new End(record.to, record.id, deps);
    this.result = new Promise((resolve) => (this.report = resolve));
  }

  get isCancelled(): boolean {
    return this.record.isCancelled === true;
  }

  save(change: Partial<MoveRecord>): void {
    const record = { ...this.record, ...change };
    this.deps.table.set(record.id, record);
    this.record = record;
  }

  /** Brings forward the time at which a turn is interrupted. */
  hurry(interruptAt: number | undefined): this {
    if (interruptAt !== undefined && interruptAt < (this.record.interruptAt ?? Number.POSITIVE_INFINITY))
      this.save({ interruptAt });
    return this;
  }

  cancel(): void {
    this.save({ isCancelled: true });
    this.cancelling.abort(new RoamError('move-failed', 'It was cancelled.', 'Move it again when you want to.'));
  }

  /** Resolves once both machines are done with the move. It never rejects. */
  async run(onArrival: () => void): Promise<void> {
    if (this.isCancelled) this.cancelling.abort(new Error('It was cancelled.'));
    if (this.record.step === 'waiting') await this.handOver();
    else if (this.record.step === 'copying') await this.persist(() => this.askSource());
    if (this.record.step === 'starting') await this.persist(() => this.start(onArrival));
    const targetDone = this.persist(
      async () => this.target.machine && this.target.take('DELETE /arrivals/:id', {}, FOR_EVER),
    );
    const sourceDone = this.persist(() => this.tellSource());
    await this.whileReachable(this.source, sourceDone);
    await this.whileReachable(this.target, targetDone);
    this.hasResult = true;
    this.report({
      failure: this.record.step === 'arrived' ? undefined : this.describeFailure(),
      notes: this.notes.map(printable),
    });
    await Promise.all([sourceDone, targetDone, this.persist(async () => this.save({ isReported: true }))]);
    await this.persist(async () => this.deps.table.delete(this.record.id));
  }

  private async handOver(): Promise<void> {
    const { clock, slotsOf, checkTarget } = this.deps;
    const { source, target } = this;
    try {
      await handOver({
        ...{ sessionId: this.record.sessionId, source, target, clock },
        signal: this.cancelling.signal,
        withSlot: slotsOf(source),
        mayInterrupt: () => clock.now() >= (this.record.interruptAt ?? Number.POSITIVE_INFINITY),
        checkTarget: () => checkTarget(this),
        onPlanned: () => (this.couldLeave = true),
        onPacked: () => this.save({ step: 'copying' }),
      });
      // Once the target has been told to start, only its answer can free the agent. So it is not told if it is away.
      if (target.machine !== LOCAL_MACHINE) await target.machine?.requireReachable();
      if (!target.machine) throw new Error(`The machine "${target.name}" was removed.`);
      this.save({ step: 'starting' });
    } catch (error) {
      await this.persist(async () => this.fail(error));
    }
  }

  /** After a restart, the hub does not know how far the copying had got. Only a release shows that it was finished. */
  private async askSource(): Promise<void> {
    const body = { outcome: 'given-up', sessionId: this.record.sessionId } as const;
    const { status, notes = [] } =
      (this.source.machine && (await this.source.take('POST /departures/:id/end', { body }, FOR_EVER))) ?? {};
    this.notes.push(...notes);
    if (status === 'released' && this.target.machine) this.save({ step: 'starting' });
    else this.fail(new Error('The hub was restarted.'));
  }

  private async start(onArrival: () => void): Promise<void> {
    const { source, target, record, cancelling } = this;
    if (!target.machine) return this.save({ step: 'unknown' });
    const { sessionId, actor } = record;
    const giveUp = this.isCancelled;
    const known = { links: linksOf(this.deps, sessionId, source), notified: this.deps.marks.get(sessionId)?.handled };
    const body = { sessionId, actor, from: source.name, to: target.name, ...known, giveUp };
    this.sentLinks.push(...body.links.map(({ id }) => id));
    const outcome = await target
      .take('POST /arrivals/:id/start', { body }, { ...FOR_EVER, signal: giveUp ? undefined : cancelling.signal })
      .catch((error) => (giveUp !== this.isCancelled || !target.machine ? undefined : Promise.reject(error)));
    if (!outcome) return this.start(onArrival);
    if (outcome.status === 'refused')
      return this.fail(
        new RoamError(
          'move-failed',
          printable(outcome.reason),
          'Fix that, and try again.',
          outcome.details.map(printable),
        ),
      );
    onArrival();
    this.save({ step: 'arrived' });
    this.notes.push(...outcome.notes);
  }

  private async tellSource(): Promise<void> {
    const { source, target, deps } = this;
    const { step, sessionId, name } = this.record;
    if (step === 'arrived') await switchOver(deps, this, this.sentLinks);
    this.sentLinks = [];
    if (!source.machine) return;
    const outcome = step === 'arrived' || step === 'unknown' ? step : 'refused';
    const { status, notes } = await source.take('POST /departures/:id/end', { body: { outcome, sessionId } }, FOR_EVER);
    this.notes.push(...notes);
    if (step === 'arrived' && status === 'stayed')
      deps.warn(
        this,
        `"${name}" has moved to ${target.name}, but was also taken back on ${source.name}. Remove one of the two.`,
      );
    if (source.machine !== LOCAL_MACHINE) await source.machine?.sync();
  }

  private fail(error: unknown): void {
    this.save({ step: 'failed', problem: errorMessage(error) });
    if (error instanceof RoamError) this.failure = error;
  }

  private describeFailure(): RoamError {
    const { source, target, failure } = this;
    const { step, name, problem } = this.record;
    if (step === 'unknown') {
      const cause = `The machine "${target.name}" was removed while it was starting "${name}", so the agent may be running there. Its copy on ${source.name} stays stopped.`;
      return new RoamError('move-failed', cause, `Look on ${target.name} before you respawn that copy.`);
    }
    // A refusal comes before anything is stopped, and says all that there is to say.
    if (failure && ['refused', 'moving', 'session-ended', 'unknown-session'].includes(failure.code)) return failure;
    const where = source.isReachable
      ? `stays on ${source.name}`
      : `stays on ${source.name}, and goes on when that machine can`;
    const details = [...(failure?.details ?? []), ...this.notes.map(printable)];
    const remedy = { cli: failure?.remedy ?? 'Try again.', web: failure?.web?.remedy };
    return new RoamError(
      'move-failed',
      `"${name}" did not move to ${target.name}, and ${where}. ${problem}`,
      remedy,
      details,
    );
  }

  /** Repeats a step until it succeeds. A full disk on either side must not leave an agent frozen for good. */
  private async persist(step: () => Promise<unknown>): Promise<void> {
    for (let hasFailed = false; ; hasFailed = true) {
      try {
        await step();
        return;
      } catch (error) {
        if (!hasFailed) this.deps.onError(error);
        await this.deps.clock.sleep(RETRY_MS);
      }
    }
  }

  private async whileReachable(end: End, work: Promise<void>): Promise<void> {
    let isDone = false;
    const finished = work.then(() => (isDone = true));
    const { clock } = this.deps;
    for (const until = clock.monotonic() + TIDY_UP_MS; !isDone && end.isReachable && clock.monotonic() < until; )
      await clock.waitAtMost(RECHECK_MS, finished);
  }
}
