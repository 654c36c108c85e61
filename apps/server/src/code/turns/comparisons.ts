// Chooses the two checkpoints to compare for a turn, for the time since a look, or for two sessions.

import { RoamError } from '@roam/protocol/errors';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Git } from '../../host/git/git.ts';
import type { SavedCheckpoint } from '../../platform/database/records/turn.ts';
import { checkpointRef, readManifest, treeOf } from '../checkpoints/format.ts';
import type { Comparison } from '../diff/changes.ts';
import { toText } from '../worktrees/trash/files.ts';
import { type CheckoutDeps, gitToRead } from './checkouts.ts';
import type { SessionCheckpoints } from './session-checkpoints.ts';
import type { Turns } from './turns.ts';

export interface ComparisonDeps extends CheckoutDeps {
  turns: Turns;
  checkpoints: SessionCheckpoints;
}

async function compareCheckpoints(git: Git, from: string, to: string): Promise<Comparison> {
  const [base, target, before, after] = await Promise.all([
    treeOf(git, from),
    treeOf(git, to),
    readManifest(git, from),
    readManifest(git, to),
  ]);
  const leftOut = [...new Set([...before.leftOut, ...after.leftOut])].map(toText);
  return { git, base, target, head: after.head ?? undefined, baseHead: before.head ?? undefined, leftOut };
}

/** The session's files now, or as they last were if it is archived. */
export async function presentCheckpoint(
  { checkpoints, worktrees }: ComparisonDeps,
  agent: SessionAgent,
): Promise<SavedCheckpoint> {
  const { session } = agent;
  if (!session.isArchived) return (await checkpoints.take(agent)).saved;
  const { checkpoint: id, worktree } = worktrees.archives.get(session.id) ?? {};
  const last = id && worktree ? { id, root: worktree.path, gitDir: worktree.gitDir } : checkpoints.of(session).latest;
  if (last) return last;
  throw new RoamError(
    'no-checkpoint',
    `"${session.name}" is archived, and has no checkpoint.`,
    'Its history can still be read.',
  );
}

/** All that an archived session did. Its base may have taken that work in since, so it is compared with where it began. */
export async function compareArchived(deps: ComparisonDeps, agent: SessionAgent): Promise<Comparison> {
  const last = await presentCheckpoint(deps, agent);
  const git = await gitToRead(deps, agent, last);
  const base = deps.worktrees.archives.get(agent.session.id)?.worktree?.baseCommit;
  if (!base) return compareCheckpoints(git, deps.turns.endOf(agent, 0).checkpoint.id, last.id);
  return { ...(await compareCheckpoints(git, last.id, last.id)), base, baseHead: base };
}

/** A turn that is under way is compared as far as it has got. */
export async function compareTurn(deps: ComparisonDeps, agent: SessionAgent, number: number): Promise<Comparison> {
  const { turns } = deps;
  await turns.settled(agent);
  const { before, endedAt } = turns.require(agent, number);
  const after = endedAt === undefined ? await presentCheckpoint(deps, agent) : turns.endOf(agent, number).checkpoint;
  if (!before)
    throw new RoamError('no-checkpoint', `There is no checkpoint from before turn ${number}.`, 'Choose a later turn.');
  return compareCheckpoints(await gitToRead(deps, agent, after), before.id, after.id);
}

export async function compareSince(deps: ComparisonDeps, agent: SessionAgent, checkpoint: string): Promise<Comparison> {
  const now = await presentCheckpoint(deps, agent);
  const git = await gitToRead(deps, agent, now);
  if (await git.isAncestor(checkpoint, checkpointRef(agent.session.id)))
    return compareCheckpoints(git, checkpoint, now.id);
  throw new RoamError(
    'no-checkpoint',
    `"${agent.session.name}" has no checkpoint ${checkpoint.slice(0, 12)}.`,
    'Load its changes again.',
  );
}

/** Shows how `agent`'s files differ from `other`'s. */
export async function compareSessions(
  deps: ComparisonDeps,
  agent: SessionAgent,
  other: SessionAgent,
): Promise<Comparison> {
  const [ours, theirs] = await Promise.all([presentCheckpoint(deps, agent), presentCheckpoint(deps, other)]);
  if (ours.gitDir === theirs.gitDir) return compareCheckpoints(await gitToRead(deps, agent, ours), theirs.id, ours.id);
  const cause = `"${agent.session.name}" and "${other.session.name}" work in different repositories.`;
  throw new RoamError('bad-request', cause, 'Choose two sessions of one repository.');
}
