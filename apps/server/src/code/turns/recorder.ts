import type { Turn as LiveTurn } from '@roam/agents/signals/agent-signals';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { MAX_TURN_PATHS, MAX_TURN_PROMPT } from '@roam/protocol/limits';
import pLimit from 'p-limit';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Clock } from '../../platform/clock.ts';
import type { TurnRecord } from '../../platform/database/records/turn.ts';
import type { OnError } from '../../platform/log.ts';
import { treeOf } from '../checkpoints/format.ts';
import { listChanges } from '../diff/changes.ts';
import { toText } from '../worktrees/trash/files.ts';
import type { SessionCheckpoints, Taken } from './session-checkpoints.ts';
import { isPending, type TurnTable } from './turn-table.ts';

export interface RecorderDeps {
  table: TurnTable;
  checkpoints: SessionCheckpoints;
  clock: Clock;
  onError: OnError;
}

const TOO_LATE = 'The next turn began before roam could take a checkpoint.';

async function summarizeChanges({ before }: TurnRecord, { checkout: { git }, saved, manifest }: Taken) {
  const leftOut = manifest.leftOut.slice(0, MAX_TURN_PATHS).map(toText);
  if (before?.gitDir !== saved.gitDir) return undefined;
  if (before.id === saved.id) return { files: 0, insertions: 0, deletions: 0, paths: [], leftOut };
  const [base, target] = await Promise.all([treeOf(git, before.id), treeOf(git, saved.id)]);
  const { files, counts } = await listChanges({ git, head: undefined, base, target });
  const paths = files.slice(0, MAX_TURN_PATHS).map(({ path }) => path);
  return { files: counts.files, insertions: counts.insertions, deletions: counts.deletions, paths, leftOut };
}

/** Records one agent's turns, with a checkpoint before and after each. */
export class TurnRecorder {
  /** The latest turn. `live` is what the agent has signalled about it, unless only the screen has shown it. */
  private current: { record: TurnRecord; live?: LiveTurn; isFoundLate: boolean } | undefined;
  /** The run in which the recorder has last seen to it that there is a checkpoint before the first turn. */
  private preparedRun: number | undefined;
  private readonly queue = pLimit(1);
  private readonly agent: SessionAgent;
  private readonly deps: RecorderDeps;

  constructor(agent: SessionAgent, deps: RecorderDeps) {
    this.agent = agent;
    this.deps = deps;
    const record = deps.table.last(agent.session.id);
    this.current = record && { record, isFoundLate: true };
  }

  get isInTurn(): boolean {
    return this.current !== undefined && this.current.record.endedAt === undefined;
  }

  /** The prompt of the latest turn, as far as it is known by now. */
  get prompt(): string | undefined {
    const { live, record } = this.current ?? {};
    const { tracker, task } = this.agent;
    const { delivery, personsInput } = tracker.signals;
    const isFromMessage = live ? delivery?.turn === live : (delivery?.pasted ?? 0) > (personsInput?.event ?? 0);
    // A hook reports a message with what roam has added to it, such as its sender.
    return (record?.prompt ?? (isFromMessage ? task : undefined) ?? live?.prompt)?.slice(0, MAX_TURN_PROMPT);
  }

  /** Resolves once the checkpoints that are due have been taken. */
  settled(): Promise<void> {
    return this.queue(() => {});
  }

  /** Takes a checkpoint, for the turn that has just ended and for the one that is about to begin. It never rejects. */
  checkpoint(afterTurn = this.current?.record.number ?? 0): Promise<void> {
    this.preparedRun = this.agent.session.record.run;
    return this.queue(() => this.takeBetweenTurns(afterTurn)).catch((error) => {
      if (!this.agent.session.removed.aborted) this.deps.onError(error);
    });
  }

  /** The agent has signalled a turn. After a restart of the server, it may be one that is recorded already. */
  begin(live: LiveTurn, run: number): void {
    const { current, agent } = this;
    const { record } = current ?? {};
    const order = record && (run - record.run || live.event - (record.event ?? 0));
    if (current && order === 0) current.live = live;
    if (order !== undefined && order <= 0) return;

    if (current && this.isInTurn && record?.run === run && record.event === undefined) {
      // The screen has shown this turn a moment before its signal came.
      current.live = live;
      this.save({ ...current.record, event: live.event });
      return;
    }
    if (this.isInTurn) this.end(live.time - 1);
    const { delivery } = agent.tracker.signals;
    const hasCheckpoint = delivery?.entered !== undefined && (delivery.turn ?? live) === live;
    this.open({ run, event: live.event, startedAt: live.time }, live, hasCheckpoint);
  }

  /** Call this after each observation of the agent. */
  update(): void {
    const { session, tracker, profile } = this.agent;
    const { observation, signals } = tracker;
    const { run } = session.record;
    if (!tracker.isCaughtUp || (session.isAlive && observation?.run !== run)) return;
    const state = session.isAlive && observation?.agent ? observation.detected.state : undefined;
    const { record, live } = this.current ?? {};

    if (this.isInTurn) {
      const isResting = state === undefined || state === 'idle' || state === 'completed' || state === 'failed';
      const endedAt = session.isAlive ? this.deps.clock.now() : Date.parse(session.record.endedAt ?? '');
      if (isResting || live?.outcome || record?.run !== run) this.end(endedAt);
    } else if (state === 'working' && record && live && live === signals.turn && !live.outcome && !record.isUndone) {
      // The screen had looked as if the turn was over.
      this.save({ ...record, endedAt: undefined, after: undefined, changes: undefined, problem: undefined });
    } else if (state === 'working' && !signals.turn) {
      this.open({ run, startedAt: this.deps.clock.now() }, undefined, false);
    } else if (profile && state === 'idle' && this.preparedRun !== run) {
      this.preparedRun = run;
      // If the first turn's own checkpoint comes too late, this one takes its place.
      if (!this.deps.checkpoints.of(session).latest) void this.checkpoint();
    }
  }

  private open(
    start: Pick<TurnRecord, 'run' | 'event' | 'startedAt'>,
    live: LiveTurn | undefined,
    hasCheckpoint: boolean,
  ): void {
    const { table, checkpoints } = this.deps;
    const { session, tracker } = this.agent;
    const previous = this.current?.record.number ?? 0;
    const record = {
      ...{ ...start, number: previous + 1, parent: table.head(session.id), isUndone: false },
      ...{ conversation: this.conversationId, before: checkpoints.of(session).latest },
    };
    this.current = { record, live, isFoundLate: !tracker.isCaughtUp };
    this.save(record);
    if (!hasCheckpoint) void this.checkpoint(previous);
  }

  private end(fallbackTime: number): void {
    if (!this.current) return;
    const { record, live } = this.current;
    const endedAt = Math.max(live?.endedAt ?? fallbackTime, record.startedAt);
    this.save({ ...record, endedAt, prompt: this.prompt, conversation: this.conversationId });
    void this.checkpoint(record.number);
  }

  /** While the event log is being read, the agent's record is not up to date. */
  private get conversationId(): string | null {
    return this.agent.tracker.signals.conversation.current?.id ?? this.agent.conversationId;
  }

  /** Whether a turn after this one may have changed a file. `changedAt` is when a file was last written. */
  private hasLaterTurnActed(afterTurn: number, changedAt = 0): boolean {
    if (!this.current || this.current.record.number <= afterTurn) return false;
    const { record, live, isFoundLate } = this.current;
    const hasJustBegun = record.number === afterTurn + 1 && this.isInTurn && !isFoundLate;
    return !hasJustBegun || live?.outcome !== undefined || live?.tool !== undefined || changedAt >= record.startedAt;
  }

  private async takeBetweenTurns(afterTurn: number): Promise<void> {
    const { checkpoints } = this.deps;
    const { session } = this.agent;
    let taken: Taken | undefined;
    let problem = TOO_LATE;
    try {
      if (!this.hasLaterTurnActed(afterTurn)) taken = await checkpoints.take(this.agent);
    } catch (error) {
      if (!(error instanceof RoamError)) this.deps.onError(error);
      problem = [errorMessage(error), error instanceof RoamError && error.details?.at(-1)].filter(Boolean).join(' ');
    }
    session.removed.throwIfAborted();
    const isReopened = this.isInTurn && this.current?.record.number === afterTurn;
    if (isReopened) return;
    if (taken && this.hasLaterTurnActed(afterTurn, taken.changedAt)) taken = undefined;

    if (taken) checkpoints.update(session, { latest: taken.saved });
    if (taken && this.current?.record.number === afterTurn + 1)
      this.save({ ...this.current.record, before: taken.saved });
    const ended = this.find(afterTurn);
    if (!ended || !isPending(ended)) return;
    // A checkpoint may be gone from git, as after a restore on another machine.
    const changes = taken && (await summarizeChanges(ended, taken).catch(() => undefined));
    this.finish(afterTurn, taken ? { after: taken.saved, changes } : { problem });
  }

  private finish(number: number, result: Pick<TurnRecord, 'after' | 'changes' | 'problem'>): void {
    const { table } = this.deps;
    const { session, dispatchedProfile } = this.agent;
    const record = this.find(number);
    if (record?.endedAt === undefined) return;
    const { live } = (this.current?.record === record && this.current) || {};
    const prompt = record === this.current?.record ? this.prompt : record.prompt;
    // Some agents report work while they start, or for a command such as /status.
    const isEmpty = record === this.current?.record && !prompt && !live?.tool && !live?.reply && !result.changes?.files;
    if (!isEmpty || !dispatchedProfile?.hooks || this.agent.hasSilentHooks) this.save({ ...record, ...result, prompt });
    else {
      table.delete(session.id, number);
      const previous = table.last(session.id);
      this.current = previous && { record: previous, isFoundLate: true };
    }
    session.markChanged();
  }

  /** Reads the latest turn again, after a rewind has changed it. */
  reload(): void {
    const record = this.deps.table.last(this.agent.session.id);
    this.current = record && { record, isFoundLate: true };
  }

  private find(number: number): TurnRecord | undefined {
    return this.current?.record.number === number
      ? this.current.record
      : this.deps.table.get(this.agent.session.id, number);
  }

  /** A full disk must not keep an agent from working, so a failed write is only logged. */
  private save(record: TurnRecord): void {
    if (this.current?.record.number === record.number) this.current.record = record;
    try {
      if (!this.agent.session.removed.aborted) this.deps.table.save(this.agent.session.id, record);
    } catch (error) {
      this.deps.onError(error);
    }
  }
}
