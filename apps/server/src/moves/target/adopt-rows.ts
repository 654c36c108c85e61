// Turns the rows in a package into rows for this machine. These functions do no I/O.

import { join, normalize } from 'node:path';
import { isPlainId } from '@roam/agents/adapter-api/conversation-store';
import { commitId, type KnownLink } from '@roam/protocol/move-steps';
import { isGuestOf } from '../../access/shares.ts';
import type { AgentRecord, NewMessage } from '../../platform/database/records/agent.ts';
import type { SavedCheckpoint } from '../../platform/database/records/turn.ts';
import { isWithin } from '../../platform/folders.ts';
import { fromPackage } from '../device-ids.ts';
import { badPackageError } from '../errors.ts';
import type { Rows } from '../package/rows.ts';

export interface Places {
  from: { root: string; session: string };
  to: { root: string; session: string; gitDir: string };
}

/** The same place in the new worktree, or undefined if the path is outside the old one. */
export function inNewWorktree(path: string, { from, to }: Places): string | undefined {
  const moved = normalize(join(to.root, path.slice(from.root.length)));
  return isWithin(path, from.root) && isWithin(moved, to.root) ? moved : undefined;
}

/** These go into paths and command lines. */
function checkIds({ agents, turns, rewinds, checkpoints }: Rows): void {
  const conversations = [
    ...agents.flatMap(({ conversation, earlierConversations = [] }) => [conversation, ...earlierConversations]),
    ...rewinds.flatMap(({ fromConversation, toConversation }) => [fromConversation, toConversation]),
    ...turns.map(({ conversation: id }) => ({ id })),
  ];
  const commits = [
    ...turns.flatMap(({ before, after }) => [before?.id, after?.id]),
    ...rewinds.flatMap(({ from, to }) => [from.id, to]),
    ...checkpoints.flatMap(({ latest, lastLook, earlierLook }) => [
      latest?.id,
      lastLook?.checkpoint,
      earlierLook?.checkpoint,
    ]),
  ];
  if (conversations.some((other) => other?.id && !isPlainId(other.id)))
    throw badPackageError("a conversation's id is not valid");
  if (commits.some((id) => id !== undefined && !commitId.safeParse(id).success))
    throw badPackageError("a checkpoint's id is not valid");
}

/** Returns the agent's record without what ties it to a team, a token, a profile or a file of the source. */
export function adoptAgent(
  rows: Rows,
  { profile, definition }: Pick<AgentRecord, 'profile' | 'definition'>,
): AgentRecord {
  const [record] = rows.agents;
  if (!record) throw badPackageError('it has no agent');
  checkIds(rows);
  const { isCoordinator, tokenHash, transcript, keptAt, switchedTo, ...kept } = record;
  return { ...kept, profile, definition, ancestors: [], resumesAtBoot: false };
}

export function relocateRows(rows: Rows, { from, to }: Places, hubDeviceId: string | undefined): Rows {
  const here = ({ id }: SavedCheckpoint) => ({ id, root: to.root, gitDir: to.gitDir });
  /** A message names its attached files by their paths in the session's folder. */
  const adopt = <Message extends NewMessage>(message: Message, isStillToType: boolean) => ({
    ...message,
    text: isStillToType
      ? message.text.replaceAll(`${from.session}/uploads/`, () => `${to.session}/uploads/`)
      : message.text,
    deviceId: fromPackage(message.deviceId, hubDeviceId),
  });
  return {
    ...rows,
    messages: rows.messages.map((message) => adopt(message, message.status === 'queued')),
    schedules: rows.schedules.map((schedule) => ({ ...schedule, letter: adopt(schedule.letter, true) })),
    turns: rows.turns.map(({ before, after, ...turn }) => ({
      ...turn,
      before: before && here(before),
      after: after && here(after),
    })),
    // The other branches that a rewind has moved are in the source's repository.
    rewinds: rows.rewinds.flatMap(({ otherBranch, resetBranch, ...rewind }) =>
      rewind.status === 'begun' ? [] : { ...rewind, from: here(rewind.from) },
    ),
    checkpoints: [
      {
        ...rows.checkpoints[0],
        gitDirs: [to.gitDir],
        latest: rows.checkpoints[0]?.latest && here(rows.checkpoints[0].latest),
      },
    ],
  };
}

/** Keeps the links that the hub knows, as the hub knows them. The others end as if they had been revoked. */
export function withKnownLinks(rows: Rows, links: KnownLink[], hubDeviceId: string | undefined): Rows {
  const shares = rows.shares.flatMap((share) => {
    const link = links.find(({ id }) => id === share.id);
    return link ? { ...share, ...link, madeBy: fromPackage(link.madeBy, hubDeviceId) } : [];
  });
  const ended = rows.shares.filter(({ id }) => !shares.some((kept) => kept.id === id));
  const hasLostAccess = ({ sender }: Pick<NewMessage, 'sender'>) => ended.some((share) => isGuestOf(share, sender.id));
  return {
    ...rows,
    shares,
    messages: rows.messages.map((message) =>
      message.status === 'queued' && !message.isAccepted && hasLostAccess(message)
        ? { ...message, status: 'cancelled', done: true }
        : message,
    ),
    proposals: rows.proposals.map((proposal) =>
      proposal.status === 'open' && hasLostAccess(proposal) ? { ...proposal, status: 'dropped' } : proposal,
    ),
  };
}
