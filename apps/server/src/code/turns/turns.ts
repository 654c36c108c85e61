import { RoamError } from '@roam/protocol/errors';
import { CHECKPOINT_WAIT_MS } from '@roam/protocol/limits';
import type { Turn, TurnsQuery } from '@roam/protocol/turns';
import { pluralize } from '@roam/protocol/work-text';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { CutPoint } from '../../agents/cut-conversation.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Database } from '../../platform/database/database.ts';
import type { SavedCheckpoint, TurnRecord } from '../../platform/database/records/turn.ts';
import { lineageOf, timesOutside } from './lineage.ts';
import { type RecorderDeps, TurnRecorder } from './recorder.ts';
import { type TurnTable, turnTable } from './turn-table.ts';

type TurnsDeps = Omit<RecorderDeps, 'table'> & { database: Database; agents: AgentRegistry };

/** The files and the conversation at the end of a turn. */
export interface TurnEnd {
  checkpoint: SavedCheckpoint;
  conversation: CutPoint;
}

const isoOrNull = (time: number | undefined) => (time === undefined ? null : new Date(time).toISOString());

const LIST_TURNS = { cli: '`roam turns` lists the turns.', web: 'Choose another turn under Changes.' };

/** The turns of all agents. Each agent has a `TurnRecorder`, from the moment at which it is first needed. */
export class Turns {
  private readonly recorders = new WeakMap<SessionAgent, TurnRecorder>();
  private readonly table: TurnTable;
  private readonly deps: TurnsDeps;

  constructor(deps: TurnsDeps) {
    const { agents } = deps;
    this.deps = deps;
    this.table = turnTable(deps.database);
    agents.onEach((agent) => {
      const { session, tracker } = agent;
      if (session.isArchived) return;
      tracker.on('turn', (live, run) => tracker.reader.profile && this.recorderOf(agent).begin(live, run));
    });
    agents.on('observed', (agent) => {
      if (agent.profile || this.recorders.has(agent)) this.recorderOf(agent).update();
    });
  }

  /** Finishes the turns that an earlier server left without a checkpoint. Call it once the agents' states are known. */
  recover(): void {
    for (const { sessionId, number } of this.table.pending()) {
      const agent = this.deps.agents.get(sessionId);
      if (!agent) continue;
      this.recorderOf(agent).update();
      if (this.table.get(sessionId, number)?.endedAt !== undefined) void this.recorderOf(agent).checkpoint(number);
    }
  }

  /** Takes the checkpoint for a message that is about to be typed. */
  async beforeMessage(agent: SessionAgent): Promise<void> {
    if (agent.profile) await this.deps.clock.waitAtMost(CHECKPOINT_WAIT_MS, this.recorderOf(agent).checkpoint());
  }

  /** Resolves once each turn that has ended has its checkpoint. */
  async settled(agent: SessionAgent): Promise<void> {
    const { session, tracker } = agent;
    if (!this.recorders.has(agent)) return;
    if (!session.isAlive && this.recorderOf(agent).isInTurn) {
      await tracker.catchUp();
      this.recorderOf(agent).update();
    }
    await this.recorderOf(agent).settled();
  }

  isInTurn(agent: SessionAgent): boolean {
    return agent.session.isAlive && (this.recorderOf(agent).isInTurn || agent.activity?.state === 'working');
  }

  async list(agent: SessionAgent, { limit, before }: TurnsQuery): Promise<{ turns: Turn[]; hasEarlier: boolean }> {
    await this.settled(agent);
    const records = this.table.list(agent.session.id, limit + 1, before);
    const turns = records
      .slice(-limit)
      .map(({ number, startedAt, endedAt, prompt, isUndone, after, changes, problem }) => ({
        ...{ number, startedAt: new Date(startedAt).toISOString(), endedAt: isoOrNull(endedAt), undone: isUndone },
        prompt: (endedAt === undefined ? this.recorderOf(agent).prompt : prompt) ?? null,
        ...{ checkpoint: after?.id ?? null, changes: changes ?? null, problem: problem ?? null },
      }));
    return { turns, hasEarlier: records.length > limit };
  }

  /** The number of the last turn that is not undone, or 0. */
  head({ session }: SessionAgent): number {
    return this.table.head(session.id);
  }

  require({ session }: SessionAgent, number: number): TurnRecord {
    const turn = this.table.get(session.id, number);
    if (turn) return turn;
    const count = this.table.last(session.id)?.number ?? 0;
    const cause = count > 0 ? `has no turn ${number}: it has had ${pluralize(count, 'turn')}` : 'has had no turn yet';
    throw new RoamError('unknown-turn', `"${session.name}" ${cause}.`, LIST_TURNS);
  }

  /** Turn 0 ends where turn 1 begins. Throws if there is no such turn, or it has no checkpoint. */
  endOf(agent: SessionAgent, number: number): TurnEnd {
    const conversation = this.conversationAt(agent, number);
    const { before, after, problem } = this.require(agent, number || 1);
    const checkpoint = number === 0 ? before : after;
    if (checkpoint) return { checkpoint, conversation };
    const what = number === 0 ? 'The start' : `Turn ${number}`;
    throw new RoamError('no-checkpoint', `${what} has no checkpoint. ${problem ?? ''}`.trim(), LIST_TURNS);
  }

  /** The conversation at the end of a turn. Throws if there is no such turn, or it has not ended. */
  conversationAt(agent: SessionAgent, number: number): CutPoint {
    const { endedAt, conversation } = this.require(agent, number || 1);
    const until = number === 0 ? Date.parse(agent.session.record.createdAt) : endedAt;
    if (until !== undefined) return { id: conversation, until };
    throw new RoamError('not-ready', `Turn ${number} is still under way.`, 'Wait for it to end.');
  }

  /** The turns that stop counting, and those that count again, if `last` becomes the last turn. */
  changeTo({ session }: SessionAgent, last: number): { undone: TurnRecord[]; restored: TurnRecord[] } {
    const all = this.table.list(session.id);
    const lineage = lineageOf(all, last);
    return {
      undone: all.filter(({ number, isUndone }) => !isUndone && !lineage.has(number)),
      restored: all.filter(({ number, isUndone }) => isUndone && lineage.has(number)),
    };
  }

  /** The times of the turns that do not lead up to `last`. */
  timesOutside({ session }: SessionAgent, last: number) {
    return timesOutside(this.table.list(session.id), last, Date.parse(session.record.createdAt));
  }

  /** Call this in the transaction that ends a rewind. */
  setHead(agent: SessionAgent, last: number): void {
    const { undone, restored } = this.changeTo(agent, last);
    for (const turn of [...undone, ...restored])
      this.table.save(agent.session.id, { ...turn, isUndone: !turn.isUndone });
    this.recorderOf(agent).reload();
  }

  private recorderOf(agent: SessionAgent): TurnRecorder {
    const recorder = this.recorders.get(agent) ?? new TurnRecorder(agent, { ...this.deps, table: this.table });
    this.recorders.set(agent, recorder);
    return recorder;
  }
}
