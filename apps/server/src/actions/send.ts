import type { Message } from '@roam/protocol/agents';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { deviceIdOf } from '../access/devices.ts';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import { interrupt } from '../agents/input/interrupt.ts';
import type { Occupant } from '../agents/session-agent.ts';
import type { Audit } from '../sessions/audit.ts';
import { sessionEnded } from '../sessions/type-keys.ts';

export interface PostParts {
  inbox: Inbox;
  audit: Audit;
}

interface Posting {
  text: string;
  command?: boolean;
  now?: boolean;
  /** Whose words they are, if the principal only accepts them. */
  proposer?: Actor;
  /** Gets the message's id, in the transaction that stores it. */
  alongside(id: string): void;
}

/** Sends a message that its sender may send, with the interruption or the respawn that it calls for. */
export async function post(
  { inbox, audit }: PostParts,
  occupant: Occupant,
  principal: Principal,
  { text, command, now, proposer, alongside }: Posting,
): Promise<Message> {
  const { session, dispatched } = occupant;
  if (!session.isAlive && !dispatched) throw sessionEnded(session);

  // The interruption is first at the keyboard. If it fails, the message waits, and says why.
  const onInterrupted = () => audit.record(session.id, principal, 'interrupted');
  const onFailure = (error: unknown) => {
    if (principal.kind === 'agent' && codeOf(error) === 'refused')
      audit.recordOnce(session.id, principal, 'refused', messageOf(error), messageOf(error));
  };
  const interrupted = now && interrupt(occupant, principal).then(onInterrupted, onFailure);
  const sender = proposer ?? actorOf(principal);
  const flags = { isCommand: command, isUrgent: now, isAccepted: proposer && true };
  const { id } = inbox.send(occupant, { sender, deviceId: deviceIdOf(principal), text, ...flags }, alongside);
  if (proposer) audit.record(session.id, principal, 'accepted', `from ${proposer.name}: ${text}`);
  // A line for a program that is no agent is keystrokes, and may be a password.
  else audit.record(session.id, principal, 'sent', occupant.agent ? text : '');
  await interrupted;
  await startReader(inbox, occupant, principal, id);
  return inbox.find(id);
}

/** The answer to a repeat of the request that stored this message. */
export async function postedEarlier(
  { inbox }: PostParts,
  occupant: Occupant,
  principal: Principal,
  id: string,
): Promise<Message> {
  const { status, createdAt } = inbox.find(id);
  const { endedAt } = occupant.session.record;
  // The server may have been killed between storing the message and starting its agent.
  if (status === 'queued' && endedAt && endedAt <= createdAt) await startReader(inbox, occupant, principal, id);
  return inbox.find(id);
}

/** Starts the agent that a message is for, if it has ended and the sender may start it. */
async function startReader(inbox: Inbox, occupant: Occupant, principal: Principal, id: string): Promise<void> {
  const { session, dispatched } = occupant;
  // The owner waits for the start, and hears of a failure. A guest's message waits for a respawn.
  if (principal.kind === 'agent') inbox.rouse(occupant, principal);
  if (dispatched && !session.isAlive && !session.record.dormant && principal.kind === 'owner') {
    await session.respawn().catch((error) => {
      if (codeOf(error) === 'session-alive') return;
      const cause = `The message is queued as ${id}, but the agent could not start. ${messageOf(error)}`;
      throw new RoamError('launch-failed', cause, 'Mend that, and use `roam respawn`.');
    });
  }
}
