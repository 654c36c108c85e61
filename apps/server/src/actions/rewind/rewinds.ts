import { existsSync } from 'node:fs';
import type { Conversation } from '@roam/agents/command-line';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { previewLines } from '@roam/protocol/turn-text';
import type { Rewind, RewindPreview } from '@roam/protocol/turns';
import type { Shares } from '../../access/shares.ts';
import type { Conversations } from '../../agents/conversation/conversations.ts';
import { readHandOver } from '../../agents/conversation/hand-over-file.ts';
import { cutConversation, deleteCut } from '../../agents/cut-conversation.ts';
import type { Inbox } from '../../agents/inbox/inbox.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { readManifest } from '../../code/checkpoints/format.ts';
import { captureBeforeRestore, moveRef, restoreCheckpoint } from '../../code/checkpoints/restore.ts';
import type { ChangeCounter } from '../../code/diff/change-counter.ts';
import { type Checkout, findCheckout, savedIn } from '../../code/turns/checkouts.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { RewindRecord } from '../../platform/database/records/turn.ts';
import { type SessionListTable, sessionListTable } from '../../platform/database/tables.ts';
import { realFolder } from '../../platform/folders.ts';
import { newId } from '../../platform/ids.ts';
import type { OnError } from '../../platform/log.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import type { Audit } from '../../sessions/audit.ts';
import { refuseIfChangedSince } from './changed-since.ts';
import { type PlanDeps, planRewind, type RewindPlan, type RewindTarget, refuseDuringTurn, undoTarget } from './plan.ts';
import { agentNotice, earlierFilesNote, forkNotice, leftAloneNote, rewindNotes, rewindSummary } from './texts.ts';

/** Another git command may hold the index's lock for a moment, such as one that a killed server left running. */
const LOCK_WAIT_MS = 5000;
const LOCK_POLL_MS = 50;

interface RewindsDeps extends PlanDeps {
  database: Database;
  conversations: Conversations;
  inbox: Inbox;
  changeCounter: ChangeCounter;
  shares: Shares;
  audit: Audit;
  clock: Clock;
  onError: OnError;
}

/**
 * Carries out rewinds. Each is stored before the first file changes, so that the next server can finish it. A rewind
 * holds the agent's keyboard, so no message is typed while the files are half restored.
 */
export class Rewinds {
  private readonly table: SessionListTable<RewindRecord>;
  private readonly deps: RewindsDeps;

  constructor(deps: RewindsDeps) {
    this.deps = deps;
    this.table = sessionListTable(deps.database, 'rewinds');
  }

  /** Finishes the rewinds that an earlier server began. Call it before that server's sessions are connected. */
  recover(connected: Promise<unknown>): void {
    const unfinished = this.deps.database
      .prepare<[], string>("SELECT id FROM rewinds WHERE value ->> 'status' = 'begun'")
      .pluck();
    for (const rewind of unfinished.all().flatMap((id) => this.table.get(id) ?? [])) {
      const agent = this.deps.agents.get(rewind.sessionId);
      const finish = async (agent: SessionAgent) => {
        await connected;
        const checkout = await findCheckout(this.deps, agent, rewind.from);
        await this.exclusively(agent, checkout, rewind.toConversation !== undefined, async () => {
          const now = await captureBeforeRestore(checkout.git, agent.session.id, rewind.to);
          await refuseIfChangedSince(checkout.git, rewind, now);
          await this.finish(agent, checkout, rewind);
        });
      };
      agent?.keyboard
        .exclusively(() => finish(agent).catch((error) => this.giveUp(agent, rewind, error)))
        .catch(this.deps.onError);
    }
  }

  /** The rewind that an undo would take back. */
  last({ session }: SessionAgent): RewindRecord | undefined {
    return this.table.forSession(session.id).findLast(({ status, undoes }) => status !== 'undone' && !undoes);
  }

  /** Returns a rewind once it is finished. */
  find(agent: SessionAgent, id: string): Promise<RewindRecord> {
    return agent.keyboard.exclusively(() => this.table.get(id) as RewindRecord);
  }

  async preview(agent: SessionAgent, request: Rewind): Promise<RewindPreview> {
    return (await this.plan(agent, request)).preview;
  }

  /** `inTransaction` gets the rewind's id, and runs in the transaction that first stores it. */
  rewind(
    agent: SessionAgent,
    request: Rewind,
    actor: Actor,
    inTransaction: (id: string) => void,
  ): Promise<RewindRecord> {
    return agent.keyboard.exclusively(async () => {
      const plan = await this.plan(agent, request);
      checkConfirmed(plan.preview, request);
      refuseDuringTurn(this.deps, agent);
      return this.exclusively(agent, plan.checkout, plan.preview.conversation === 'cut', async () => {
        const toConversation = await this.chooseConversation(agent, plan);
        const store = this.deps.database.transaction((rewind: RewindRecord) => {
          this.table.save(rewind);
          inTransaction(rewind.id);
          return rewind;
        });
        const rewind = await this.prepare(agent, plan, toConversation)
          .then(store)
          .catch(async (error) => {
            await this.deleteUnusedCut(agent, toConversation, plan.target.undoes);
            throw error;
          });
        this.deps.audit.record(agent.session.id, actor, 'rewound', rewind.undoes ? 'undo' : `to turn ${rewind.toTurn}`);
        return this.finish(agent, plan.checkout, rewind).catch((error) => this.giveUp(agent, rewind, error));
      });
    });
  }

  private async plan(agent: SessionAgent, { turn, undo }: Rewind): Promise<RewindPlan> {
    const { turns } = this.deps;
    agent.session.refuseIfFrozen();
    if ((turn === undefined) === !undo)
      throw new RoamError(
        'bad-request',
        'A rewind goes to one turn, or undoes the last rewind.',
        'Give either a turn or `undo`.',
      );
    if (agent.session.isAlive && !agent.session.isUnreachable) await agent.tracker.observe();
    refuseDuringTurn(this.deps, agent);
    await turns.settled(agent);
    const target: RewindTarget = turn === undefined ? this.targetOfUndo(agent) : { turn, ...turns.endOf(agent, turn) };
    return planRewind(this.deps, agent, target);
  }

  private targetOfUndo(agent: SessionAgent): RewindTarget {
    const last = this.last(agent);
    if (last) return undoTarget(last);
    throw new RoamError('not-found', `"${agent.session.name}" has no rewind to undo.`, 'Rewind to a turn instead.');
  }

  /** Keeps commits, merges and removal away during `step`. With `stopsAgent`, the agent is stopped for that time. */
  private async exclusively<Result>(
    agent: SessionAgent,
    { git, worktree }: Checkout,
    stopsAgent: boolean,
    step: () => Promise<Result>,
  ): Promise<Result> {
    const { clock, onError } = this.deps;
    const { session } = agent;
    const lock = await git.pathOf('index.lock');
    const locked = async () => {
      for (let waited = 0; existsSync(lock); waited += LOCK_POLL_MS) {
        if (waited >= LOCK_WAIT_MS)
          throw new RoamError(
            'not-ready',
            `git is at work in ${git.folder}.`,
            `Try again. If no git is running there, delete ${lock}.`,
          );
        await clock.sleep(LOCK_POLL_MS);
      }
      return step();
    };
    const run = () => (worktree ? worktree.withLock(locked) : locked());
    if (!stopsAgent) return run();

    const { isAlive, record } = session;
    let result: Result | undefined;
    try {
      await session.whileStopped(record.dormant ?? (isAlive ? 'idle' : null), async () => {
        result = await run();
      });
    } finally {
      if (session.record.dormant === 'idle') await agent.wake().catch(onError);
    }
    return result as Result;
  }

  /** Returns the conversation that the agent resumes afterwards, if that changes. */
  private async chooseConversation(agent: SessionAgent, { preview, target }: RewindPlan) {
    const { conversations, agents } = this.deps;
    await conversations.catchUp(agent);
    if (preview.conversation !== 'cut') return undefined;
    // An undo returns to the conversation that the rewind left, unless another session has adopted that.
    const original = target.undoes?.toConversation && target.undoes.fromConversation;
    const isAdopted =
      original?.id && agents.all().some((other) => other !== agent && other.conversationId === original.id);
    return original && !isAdopted ? original : cutConversation(agent, target.conversation, agent.session.record);
  }

  private async deleteUnusedCut(agent: SessionAgent, cut: Conversation | undefined, undoes: RewindRecord | undefined) {
    if (cut && cut.id !== undoes?.fromConversation?.id && cut.id !== agent.record?.conversation.id)
      await deleteCut(agent, cut, agent.session.record).catch(this.deps.onError);
  }

  /** Makes all that the rewind needs, while nothing has changed yet. */
  private async prepare(
    agent: SessionAgent,
    { preview, target, checkout, headPlan }: RewindPlan,
    toConversation: Conversation | undefined,
  ): Promise<RewindRecord> {
    const { turns, shares, clock } = this.deps;
    const { session } = agent;
    const { turn, undoes } = target;
    const fromConversation = agent.record && (await agent.conversationToResume());
    const outcome = preview.conversation === 'cut' && !toConversation ? 'told' : preview.conversation;
    const hasLimitedGuests = (await shares.list()).some(
      ({ sessionId, history }) => sessionId === session.id && !history,
    );
    let notice: string | undefined;
    if (outcome === 'told') notice = agentNotice(turns.changeTo(agent, turn), preview.changes, hasLimitedGuests);
    else if (agent.record?.isFork && turn === 0 && toConversation) {
      const handOver = readHandOver(this.deps.settings.home.session(session.id));
      if (toConversation.isStarted || handOver) notice = forkNotice(agent, handOver, hasLimitedGuests);
    }
    // The agent's last commands have only just been ended, so the preview's checkpoint may be out of date.
    const from = await captureBeforeRestore(checkout.git, session.id, target.checkpoint.id);
    return {
      ...{ id: newId(), sessionId: session.id, time: clock.now(), status: 'begun', undoes: undoes?.id },
      ...{ fromTurn: turns.head(agent), toTurn: turn, from: savedIn(checkout, from.id), to: target.checkpoint.id },
      ...{ head: headPlan.head, otherBranch: headPlan.otherBranch, fromConversation, toConversation },
      resetBranch: await findBranchToReset(checkout, undoes),
      notice,
      summary: rewindSummary(session.name, turn, undoes !== undefined, preview.changes),
      notes: rewindNotes(outcome, headPlan),
    };
  }

  /** Every step can be repeated. */
  private async finish(agent: SessionAgent, checkout: Checkout, rewind: RewindRecord): Promise<RewindRecord> {
    const { turns, checkpoints, conversations, inbox, changeCounter, database } = this.deps;
    const { session } = agent;
    const { from, to, head, resetBranch, toConversation, toTurn, notice, undoes } = rewind;
    const keptFolder = realFolder(await this.deps.shells.presentFolderOf(session));
    const restored = await restoreCheckpoint(checkout.git, session.id, { from: from.id, to, head, keptFolder });
    if (resetBranch && head === 'restore') await moveRef(checkout.git, resetBranch.ref, resetBranch.tip);
    if (toConversation) {
      await agent.resumeNext(toConversation);
      await conversations.setUndone(agent, turns.timesOutside(agent, toTurn));
    }

    const done: RewindRecord = {
      ...rewind,
      status: 'done',
      notes: [...rewind.notes, ...leftAloneNote(restored.leftAlone), ...(undoes ? [earlierFilesNote(from.id)] : [])],
    };
    const store = database.transaction(() => {
      const undone = undoes && this.table.get(undoes);
      if (undone) this.table.save({ ...undone, status: 'undone' });
      this.table.save(done);
      turns.setHead(agent, toTurn);
      checkpoints.update(session, { latest: savedIn(checkout, restored.checkpoint) });
    });
    if (notice === undefined) store();
    else inbox.sendNotice(agent, notice, store);
    if (checkout.worktree) await changeCounter.count(checkout.worktree);
    session.markChanged();
    return done;
  }

  /** A rewind that has failed is not tried again at the next start, when the user may have gone on working. It can still be undone. */
  private async giveUp(agent: SessionAgent, rewind: RewindRecord, error: unknown): Promise<never> {
    if (this.table.get(rewind.id)?.status === 'begun') {
      this.table.save({
        ...rewind,
        status: 'done',
        toConversation: undefined,
        notice: undefined,
        summary: 'The rewind failed part of the way through.',
        notes: [],
      });
      await this.deleteUnusedCut(
        agent,
        rewind.toConversation,
        rewind.undoes ? this.table.get(rewind.undoes) : undefined,
      );
    }
    const cause = `The rewind failed part of the way through. ${errorMessage(error)}`;
    const remedy = {
      cli: 'Nothing is lost. Fix that, and then rewind again, or go back with `roam rewind --undo`.',
      web: 'Nothing is lost. Fix that, and then rewind again, or choose “Undo the last rewind”.',
    };
    throw new RoamError('git-failed', cause, remedy, error instanceof RoamError ? error.details : undefined);
  }
}

function checkConfirmed(preview: RewindPreview, { confirm, force }: Rewind): void {
  if (force || confirm === preview.checkpoint || (!confirm && !preview.shared)) return;
  const cause = confirm ? 'The files have changed since the preview.' : preview.shared;
  const remedy = {
    cli: 'Nothing was changed. To go ahead, add --yes.',
    web: 'Nothing was changed. Look at the new list, and confirm again.',
  };
  throw new RoamError('needs-confirmation', `${cause} It would do this:`, remedy, shortenList(previewLines(preview)));
}

/** A rewind to another branch has moved that branch too. Its undo moves it back, unless someone has added to it since. */
async function findBranchToReset({ git }: Checkout, undoes: RewindRecord | undefined) {
  if (!undoes?.otherBranch) return undefined;
  const [{ branch }, tip = null] = await Promise.all([
    readManifest(git, undoes.to),
    git.commitOf(undoes.otherBranch.ref),
  ]);
  return tip === branch?.tip ? undoes.otherBranch : undefined;
}
