// A fork is a dispatch that starts from another agent's turn, with that turn's files and the conversation so far.

import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Conversation } from '@roam/agents/command-line';
import { inQuotes } from '@roam/agents/message-text';
import { RoamError } from '@roam/protocol/errors';
import { MAX_MESSAGE_LENGTH } from '@roam/protocol/limits';
import type { Fork, Forked } from '@roam/protocol/turns';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Conversations } from '../agents/conversation/conversations.ts';
import { keepHandOver } from '../agents/conversation/hand-over-file.ts';
import { cutConversation, deleteCut } from '../agents/cut-conversation.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import { type ComparisonDeps, presentCheckpoint } from '../code/turns/comparisons.ts';
import { makeForkWorktree } from '../code/turns/fork-worktree.ts';
import type { TurnEnd } from '../code/turns/turns.ts';
import type { StorePlace } from '../host/conversations/database.ts';
import type { Clock } from '../platform/clock.ts';
import { isWithin, realFolder } from '../platform/folders.ts';
import { newId } from '../platform/ids.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import { type DispatchDeps, dispatch } from './dispatch.ts';
import { finishEarlierStart } from './finish-earlier-start.ts';

/** A hand-over is typed as one message, and takes room in the new agent's context. */
const MAX_HAND_OVER_LENGTH = 40_000;

export interface ForkDeps extends DispatchDeps, ComparisonDeps {
  conversations: Conversations;
  clock: Clock;
}

interface ForkResult {
  session: ManagedSession;
  conversation: Forked['conversation'];
}

/** Without a number, a fork starts from the files as they are now, or from before the turn that is under way. */
async function findStart(
  deps: ForkDeps,
  source: SessionAgent,
  number: number | undefined,
): Promise<TurnEnd & { turn: number }> {
  const { turns, clock } = deps;
  await turns.settled(source);
  if (number !== undefined) return { turn: number, ...turns.endOf(source, number) };
  const head = turns.head(source);
  if (turns.isInTurn(source) && head > 0) {
    // Unlike the end of the turn before, this checkpoint has what the user changed between the two.
    const { parent, before } = turns.require(source, head);
    if (before) return { turn: parent, checkpoint: before, conversation: turns.conversationAt(source, parent) };
    throw new RoamError('no-checkpoint', `There is no checkpoint from before turn ${head}.`, 'Wait for it to end.');
  }
  const conversation = { id: source.conversationId, until: clock.now() };
  return { turn: head, conversation, checkpoint: await presentCheckpoint(deps, source) };
}

/** The conversation is full of paths in the source's folder, so the new agent has to be told at once that it has moved. */
function briefing({ session }: SessionAgent, from: string, to: string, handOver: string, hasPrompt: boolean): string {
  const task = hasPrompt
    ? 'Your task is at the top of this message.'
    : 'Change nothing now. Reply in one line, and wait for your next task.';
  return [
    `You are a fork of the agent ${inQuotes(session.name)}. You now work in ${to}, which is a copy of ${from}. Use the paths in your own folder, and leave the other folder alone.`,
    handOver,
    task,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** `storeKey` runs in the transaction that stores the new session. It gets what `finishEarlierFork` needs. */
export async function fork(
  deps: ForkDeps,
  source: SessionAgent,
  request: Fork,
  principal: Principal,
  storeKey: (effect: string) => void,
): Promise<ForkResult> {
  const { turns, conversations, worktrees, sessions, audit } = deps;
  const {
    session: { id: sourceId, name, record, isArchived },
    profile,
  } = source;
  const agent = request.agent ?? profile?.name;
  if (agent === undefined)
    throw new RoamError('bad-request', `No agent runs in "${name}" now.`, {
      cli: 'Name the new agent with --agent.',
      web: 'Choose the new agent.',
    });
  const start = await findStart(deps, source, request.turn);
  const { checkpoint } = start;
  const part = { until: start.conversation.until, undone: turns.timesOutside(source, start.turn) };
  await conversations.catchUp(source);

  const isSameAgent = agent === source.dispatchedProfile?.name;
  // An archived session's folder may be another worktree's by now.
  const present = source.record ? worktrees.of(source.session) : worktrees.containing(checkpoint.root);
  const worktree = present?.record ?? worktrees.archives.get(sourceId)?.worktree;
  const root = present?.path ?? checkpoint.root;
  const folder = worktree && !(present && existsSync(root)) ? worktree.mainPath : root;
  const cwd = realFolder(record.cwd);
  const id = newId();
  let copied: Conversation | undefined;
  let handOver = '';
  let place: StorePlace | undefined;
  const how = () => (copied?.isStarted && 'copied') || (handOver ? 'hand-over' : 'none');

  const session = await dispatch(
    deps,
    { ...request, agent, cwd: folder },
    principal,
    () => storeKey(`${id} ${how()}`),
    {
      id,
      defaultName: `${name}-fork`,
      // The secrets in an archived session's environment have been erased.
      launch: isSameAgent ? { command: record.command, env: isArchived ? undefined : record.env } : undefined,
      makeWorkdir: (workdirDeps, task, env) =>
        makeForkWorktree(
          workdirDeps,
          {
            ...{
              sessionId: id,
              checkpoint: checkpoint.id,
              folder,
              source: worktree,
              isTrusted: request.trust === true,
            },
            subfolder: isWithin(cwd, root) ? relative(root, cwd) : '',
            async whenReady(ready) {
              place = { cwd: ready, env };
              copied = isSameAgent ? await cutConversation(source, start.conversation, place) : undefined;
              const room = Math.min(MAX_HAND_OVER_LENGTH, MAX_MESSAGE_LENGTH - (request.prompt?.length ?? 0));
              if (!copied) handOver = await conversations.writeHandOver(source, part, room);
            },
          },
          task,
          env,
        ),
      conversation: () => copied,
      briefing: () =>
        place && how() !== 'none'
          ? briefing(source, record.cwd, place.cwd, handOver, request.prompt !== undefined)
          : undefined,
      async beforeLaunch(forked) {
        if (handOver) keepHandOver(deps.settings.home.session(id), handOver);
        else if (copied?.isStarted) await conversations.inherit(forked, source, part);
      },
    },
  ).catch(async (error) => {
    if (copied && place && !sessions.exists(id)) await deleteCut(source, copied, place).catch(deps.onError);
    throw error;
  });
  if (sessions.exists(sourceId))
    audit.record(sourceId, actorOf(principal), 'forked', `to ${session.name}, from turn ${start.turn}`);
  return { session, conversation: how() };
}

/** Answers a repeat of the request that made a fork. */
export async function finishEarlierFork({ sessions }: ForkDeps, effect: string): Promise<ForkResult> {
  const [id = '', conversation] = effect.split(' ');
  return { session: await finishEarlierStart(sessions, id), conversation: conversation as ForkResult['conversation'] };
}
