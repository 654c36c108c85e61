import type { Message } from '@roam/protocol/agents';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { actorOf, type Principal } from '../access/principal.ts';
import { interrupt } from '../agents/interrupt.ts';
import type { Occupant } from '../agents/occupant.ts';
import type { Audit } from '../audit/audit.ts';
import { sessionEnded } from '../sessions/type-keys.ts';
import type { Inbox } from './inbox.ts';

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
}

/** Sends a message that its sender may send, with the interruption or the respawn that it calls for. */
export async function post(
  { inbox, audit }: PostParts,
  occupant: Occupant,
  principal: Principal,
  { text, command, now, proposer }: Posting,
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
  const { id } = inbox.send(occupant, {
    sender,
    text,
    isCommand: command,
    isUrgent: now,
    isAccepted: proposer && true,
  });
  if (proposer) audit.record(session.id, principal, 'accepted', `from ${proposer.name}: ${text}`);
  else audit.record(session.id, principal, 'sent', text);
  await interrupted;
  // The owner waits for the start, and hears of a failure. A guest's message waits for a respawn.
  if (principal.kind === 'agent') inbox.rouse(occupant, principal);
  if (dispatched && !session.isAlive && !session.record.dormant && principal.kind === 'owner') {
    await session.respawn().catch((error) => {
      if (codeOf(error) === 'session-alive') return;
      const cause = `The message is queued as ${id}, but the agent could not start. ${messageOf(error)}`;
      throw new RoamError('launch-failed', cause, 'Mend that, and use `roam respawn`.');
    });
  }
  return inbox.find(id);
}
