// Works out what a rewind would do. Nothing here changes a file, a branch or a conversation.

import { RoamError } from '@roam/protocol/errors';
import { MAX_LISTED_FILES } from '@roam/protocol/limits';
import type { RewindPreview } from '@roam/protocol/turns';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { type CutPoint, canCut } from '../../agents/cut-conversation.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { readManifest, treeOf } from '../../code/checkpoints/format.ts';
import { planFiles } from '../../code/checkpoints/plan-files.ts';
import { captureBeforeRestore } from '../../code/checkpoints/restore.ts';
import { listChanges } from '../../code/diff/changes.ts';
import { type Checkout, findCheckout } from '../../code/turns/checkouts.ts';
import type { ComparisonDeps } from '../../code/turns/comparisons.ts';
import { type HeadPlan, planHead } from '../../code/turns/plan-head.ts';
import { restoreIfDeleted } from '../../code/worktrees/restore.ts';
import { toText } from '../../code/worktrees/trash/files.ts';
import type { RewindRecord, SavedCheckpoint } from '../../platform/database/records/turn.ts';
import { isWithin, realFolder } from '../../platform/folders.ts';
import { leftAloneNote, rewindNotes } from './texts.ts';

export interface PlanDeps extends ComparisonDeps {
  agents: AgentRegistry;
}

export interface RewindTarget {
  turn: number;
  checkpoint: SavedCheckpoint;
  conversation: CutPoint;
  undoes?: RewindRecord;
}

export interface RewindPlan {
  preview: RewindPreview;
  target: RewindTarget;
  checkout: Checkout;
  headPlan: HeadPlan;
}

export function undoTarget(rewind: RewindRecord): RewindTarget {
  const conversation = { id: rewind.fromConversation?.id ?? null, until: rewind.time };
  return { turn: rewind.fromTurn, checkpoint: rewind.from, conversation, undoes: rewind };
}

export function refuseDuringTurn({ turns }: PlanDeps, agent: SessionAgent, whose = ''): void {
  if (!turns.isInTurn(agent)) return;
  throw new RoamError('not-ready', `"${agent.session.name}"${whose} is in the middle of a turn.`, {
    cli: 'Wait for the turn to end, or use `roam interrupt`.',
    web: 'Wait for the turn to end, or interrupt it under Conversation.',
  });
}

/** Says who else may have changed the checkout. It throws if another agent is at work there. */
async function findSharers(deps: PlanDeps, agent: SessionAgent, { git, worktree }: Checkout): Promise<string | null> {
  const { agents, shells, worktrees } = deps;
  const others = worktree
    ? (await worktrees.usersOf(worktree)).map((session) => agents.of(session))
    : agents
        .all()
        .filter(
          ({ session }) =>
            session.isAlive &&
            isWithin(realFolder(shells.of(session)?.cwd ?? session.record.cwd), git.folder) &&
            !worktrees.of(session),
        );
  const sharers = others.filter((other) => other !== agent);
  for (const other of sharers) if (other.profile) refuseDuringTurn(deps, other, ', which works in the same folder,');
  const names = sharers.map(({ session }) => `"${session.name}"`).join(', ');
  if (names) return `${git.folder} is shared with ${names}, so the rewind also takes back what was done from there.`;
  return worktree?.record.isOwn && agent.record
    ? null
    : `${git.folder} is your own folder, so the rewind also takes back what you have changed there.`;
}

function conversationOutcome({ turns }: PlanDeps, agent: SessionAgent, { turn, conversation, undoes }: RewindTarget) {
  const isSameTurn = turn === turns.head(agent);
  const wasTold = undoes?.notice !== undefined && !undoes.toConversation;
  if (!canCut(agent) || wasTold) return isSameTurn || !agent.profile ? 'kept' : 'told';
  return isSameTurn && conversation.id === agent.conversationId ? 'kept' : 'cut';
}

export async function planRewind(deps: PlanDeps, agent: SessionAgent, target: RewindTarget): Promise<RewindPlan> {
  const { session } = agent;
  const worktree = deps.worktrees.of(session);
  if (worktree) await restoreIfDeleted(worktree, session.record.env);
  const checkout = await findCheckout(deps, agent, target.checkpoint);
  const { git } = checkout;
  const shared = await findSharers(deps, agent, checkout);
  if (!(await git.commitOf(target.checkpoint.id)))
    throw new RoamError(
      'no-checkpoint',
      `That checkpoint is no longer in the repository at ${git.folder}.`,
      'Choose a later turn.',
    );

  const { id } = await captureBeforeRestore(git, session.id, target.checkpoint.id);
  const files = await planFiles(git, id, target.checkpoint.id);
  const exempt = target.undoes?.head === 'restore' ? (await readManifest(git, target.undoes.to)).head : null;
  const headPlan = await planHead(checkout, files.current, files.target, exempt);

  const [base, tree] = await Promise.all([treeOf(git, id), treeOf(git, target.checkpoint.id)]);
  const planned = new Set([...files.deletions, ...files.writes.map(({ path }) => path)].map(toText));
  const changes = await listChanges({ git, head: undefined, base, target: tree }, ({ path }) => planned.has(path));
  changes.commits = headPlan.dropped.slice(0, MAX_LISTED_FILES);
  changes.counts.commits = headPlan.dropped.length;

  const conversation = conversationOutcome(deps, agent, target);
  const notes = [...rewindNotes(conversation, headPlan), ...leftAloneNote(files.leftAlone.map(toText))];
  return {
    preview: { turn: target.turn, checkpoint: id, changes, conversation, shared, notes },
    target,
    checkout,
    headPlan,
  };
}
