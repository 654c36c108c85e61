import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { RemoveDeps } from '../../actions/remove.ts';
import { mayHaveJustSubmitted } from '../../agents/inbox/typing.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Clock } from '../../platform/clock.ts';
import type { DepartureRecord } from '../../platform/database/records/move.ts';
import type { SessionListTable } from '../../platform/database/tables.ts';
import { forgottenMoveError } from '../errors.ts';
import {
  describeInterruption,
  halt,
  type InterruptionDeps,
  isInTurn,
  restartServices,
  startAgain,
  thaw,
} from '../interruption.ts';
import { leave } from './leave.ts';
import { type PackDeps, packAgent, packageIn } from './pack.ts';
import { type PlanDeps, planDeparture } from './plan.ts';

/** A piece has to get through a proxy's limit on bodies, and over a slow connection well within the lease. */
const PIECE_BYTES = MIB;

export interface DepartureDeps extends PlanDeps, PackDeps, InterruptionDeps, RemoveDeps {
  table: SessionListTable<DepartureRecord>;
  clock: Clock;
}

type Packing = { status: 'in-turn' } | { status: 'packed'; size: number };

export interface DepartureEnd {
  status: 'stayed' | 'left';
  notes: string[];
}

/** One move, on its source. */
export class Departure {
  readonly id: string;
  readonly agent: SessionAgent;
  /** Undefined until the session is frozen. Before that, a restart simply forgets the move. */
  record: DepartureRecord | undefined;

  private packing: Promise<Packing> | undefined;
  /** The messages that waited when the package was written. */
  private packedMessages: unknown;
  private ending: Promise<DepartureEnd> | undefined;
  private readonly givenUp = new AbortController();
  private readonly to: string;
  private readonly deps: DepartureDeps;

  constructor(agent: SessionAgent, { id, to }: { id: string; to: string }, deps: DepartureDeps) {
    this.id = id;
    this.agent = agent;
    this.to = to;
    this.deps = deps;
    this.record = deps.table.get(id);
  }

  /** Whether only the hub can say what becomes of the agent. */
  get isReleased(): boolean {
    return this.record !== undefined && this.record.status !== 'frozen';
  }

  get isWaiting(): boolean {
    return !this.record && !this.packing;
  }

  get move() {
    return { to: this.to, step: this.isReleased ? 'starting' : this.record ? 'copying' : 'waiting' } as const;
  }

  /** Whether the agent could be stopped now. Even with `now`, a message that is half typed is finished first. */
  isReady(now: boolean): boolean {
    const { agent, deps } = this;
    const { observation } = agent.tracker;
    if (this.record || !agent.session.isAlive || agent.session.isUnreachable) return true;
    const statuses = deps.inbox.open(agent).map(({ status }) => status);
    if (now) return !statuses.includes('typed');
    return (
      observation !== undefined &&
      !isInTurn(observation) &&
      statuses.every((status) => status === 'queued') &&
      !mayHaveJustSubmitted(agent, observation, deps.clock.now())
    );
  }

  pack(now: boolean, commonCommits: string[], hubDeviceId: string | undefined): Promise<Packing> {
    this.refuseIfGivenUp();
    // An earlier server's package may be half written.
    if (this.record && !this.packing) throw forgottenMoveError('source');
    this.packing ??= this.freeze(now).then(async (record) => {
      if (!record) {
        this.packing = undefined;
        return { status: 'in-turn' };
      }
      const request = { ...record, folder: this.folder, commonCommits, hubDeviceId, signal: this.givenUp.signal };
      await this.agent.tracker.catchUp();
      this.deps.inbox.updateReceipts(this.agent);
      this.packedMessages = this.deps.inbox.open(this.agent);
      const { size, checkpoint } = await packAgent(this.deps, this.agent, request);
      this.refuseIfGivenUp();
      this.save({ ...record, checkpoint });
      return { status: 'packed', size };
    });
    return this.packing;
  }

  async readPiece(offset: number): Promise<Buffer> {
    this.refuseIfGivenUp();
    const file = await open(packageIn(this.folder));
    const read = await file.read(Buffer.alloc(PIECE_BYTES), 0, PIECE_BYTES, offset).finally(() => file.close());
    return read.buffer.subarray(0, read.bytesRead);
  }

  release(): void {
    this.refuseIfGivenUp();
    if (this.isReleased) return;
    if (!this.record?.checkpoint || !this.packedMessages) throw forgottenMoveError('source');
    if (this.deps.inbox.open(this.agent) !== this.packedMessages)
      throw new RoamError('move-failed', 'One of its waiting messages was revoked meanwhile.', 'Try again.');
    this.save({ ...this.record, status: 'released' });
  }

  /** Keeps the agent here. If it may be running elsewhere, it stays stopped. */
  stay({ mayRunElsewhere = false } = {}): Promise<DepartureEnd> {
    const { record } = this;
    if (!this.ending && record?.status === 'released') {
      const interruption = { wasRunning: false, wasInTurn: false, hadOwnWork: false, processes: [] };
      if (mayRunElsewhere) {
        this.agent.updateBestEffort({ mayRunOn: this.to });
        this.agent.session.updateBestEffort({ dormant: null, stopRequested: true });
      }
      this.save({ ...record, status: 'frozen', ...(mayRunElsewhere && { interruption }) });
    }
    return this.end(async () => ({ status: 'stayed', notes: await this.resume() }));
  }

  leave(): Promise<DepartureEnd> {
    this.deps.database.prepare('REPLACE INTO departed VALUES (?, ?)').run(this.agent.session.id, this.to);
    if (!this.ending && this.record?.status === 'released') this.save({ ...this.record, status: 'arrived' });
    return this.end(async () => ({
      status: 'left',
      notes: await leave(this.deps, this.agent.session, this.record as DepartureRecord),
    }));
  }

  private get folder(): string {
    return join(this.deps.settings.home.moves, `out-${this.id}`);
  }

  /** The first ending counts, unless it fails. */
  private end(finish: () => Promise<DepartureEnd>): Promise<DepartureEnd> {
    this.givenUp.abort(forgottenMoveError('source'));
    this.ending ??= Promise.allSettled([this.packing])
      .then(() => rm(this.folder, { recursive: true, force: true }))
      .then(finish)
      .catch((error) => {
        this.ending = undefined;
        throw error;
      });
    return this.ending;
  }

  /** The agent starts while it is still frozen. So if the server is killed at any point, the next one does all of this again. */
  private async resume(): Promise<string[]> {
    const { agent, deps, record } = this;
    const { session } = agent;
    if (!record) {
      session.setMove(null);
      return [];
    }
    const { interruption } = record;
    await halt(deps, agent);
    const failure = await startAgain(agent, interruption).then(
      () => [],
      (error) => [`It could not be started again. ${errorMessage(error)}`],
    );
    const { notes, losses } = await restartServices(deps, agent, interruption);
    const opening =
      'roam stopped you in order to move you to another machine. That did not happen, and you are still in the same folder.';
    thaw(deps, agent, { interruption, opening, losses, inTransaction: () => deps.table.delete(this.id) });
    return [...failure, ...notes];
  }

  /** Returns undefined if the agent has begun another turn. It holds the keyboard, so no message or rewind can come between. */
  private async freeze(now: boolean): Promise<DepartureRecord | undefined> {
    const { agent, deps } = this;
    const { session, tracker } = agent;
    // The last turn may have changed what the hub was told.
    await planDeparture(deps, agent);
    return agent.keyboard.exclusively(async () => {
      const { time = 0, endedAt = time } = tracker.signals.turn ?? {};
      if (findAdapter(agent.dispatchedProfile ?? {})) await agent.waitUntilSaved(endedAt);
      const freezeIfReady = async () => {
        const observation = session.isAlive && !session.isUnreachable ? await tracker.observe() : undefined;
        if (!this.isReady(now) || (!now && observation?.isStable === false)) return;
        await halt(deps, agent, () => {
          this.refuseIfGivenUp();
          const interruption = describeInterruption(deps, agent);
          this.save({ id: this.id, sessionId: session.id, to: this.to, status: 'frozen', interruption });
        });
      };
      await (deps.worktrees.of(session)?.withLock(freezeIfReady) ?? freezeIfReady());
      return this.record;
    });
  }

  private save(record: DepartureRecord): void {
    this.deps.table.save(record);
    this.record = record;
    this.agent.session.setMove(this.move);
  }

  private refuseIfGivenUp(): void {
    this.givenUp.signal.throwIfAborted();
  }
}
