import type { Message } from '@roam/protocol/agents';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { actorOf, deviceIdOf, type Principal } from '../access/principal.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import { interrupt } from '../agents/input/interrupt.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';
import type { Audit } from '../sessions/audit.ts';
import { sessionEndedError } from '../sessions/errors.ts';

export interface SendDeps {
  inbox: Inbox;
  audit: Audit;
  clock: Clock;
}

interface SendRequest {
  id?: string;
  text: string;
  /** The text is a command of the agent CLI. */
  command?: boolean;
  /** Interrupt the current turn, and put the message at the front of the queue. */
  now?: boolean;
  /** The guest who wrote the text, when the owner accepts a proposal. */
  proposer?: Actor;
  /** Gets the message's id, and runs in the transaction that stores the message. */
  inTransaction(id: string): void;
}

/** Queues a message, and interrupts or starts its agent where needed. The caller checks that the principal may send it. */
export async function sendMessage(
  deps: SendDeps,
  agent: SessionAgent,
  principal: Principal,
  request: SendRequest,
): Promise<Message> {
  const { inbox, audit } = deps;
  const { text, command, now, proposer, inTransaction } = request;
  const { session } = agent;
  const actor = actorOf(principal);
  session.refuseIfFrozen();
  if (!session.isAlive && !agent.record) throw sessionEndedError(session.name);

  // This starts first, so that it gets the keyboard before the message does.
  const interruption = now ? interruptForMessage(deps, agent, actor) : undefined;
  const flags = { isCommand: command, isUrgent: now, isAccepted: proposer && true };
  const message = { id: request.id, sender: proposer ?? actor, deviceId: deviceIdOf(principal), text, ...flags };
  const { id } = inbox.send(agent, message, inTransaction);
  if (proposer) audit.record(session.id, actor, 'accepted', `from ${proposer.name}: ${text}`);
  // Text for a program that is not an agent may be a password, so it stays out of the audit trail.
  else audit.record(session.id, actor, 'sent', agent.profile ? text : '');

  await interruption;
  await startRecipient(inbox, agent, actor, id);
  return inbox.find(id);
}

/** Answers a repeat of the request that stored this message. */
export async function finishEarlierSend(
  { inbox }: SendDeps,
  agent: SessionAgent,
  principal: Principal,
  id: string,
): Promise<Message> {
  const { status, createdAt } = inbox.find(id);
  const { endedAt } = agent.session.record;
  // The server may have been killed after it stored the message, and before it started the agent.
  if (status === 'queued' && endedAt && endedAt <= createdAt)
    await startRecipient(inbox, agent, actorOf(principal), id);
  return inbox.find(id);
}

/** A failure is not passed on. The message then waits in the queue, and its hold says why. */
async function interruptForMessage({ audit, clock }: SendDeps, agent: SessionAgent, actor: Actor): Promise<void> {
  try {
    await interrupt(agent, actor, clock);
    audit.record(agent.session.id, actor, 'interrupted');
  } catch (error) {
    if (actor.kind === 'agent' && errorCode(error) === 'refused')
      audit.recordUnlessRepeated(agent.session.id, actor, 'refused', errorMessage(error), errorMessage(error));
  }
}

/** Starts the agent if it has ended. A guest cannot start an agent, so a guest's message waits until someone else does. */
async function startRecipient(inbox: Inbox, agent: SessionAgent, sender: Actor, messageId: string): Promise<void> {
  if (sender.kind === 'agent') inbox.restartIfAllowed(agent, sender);
  if (sender.kind !== 'owner' || !agent.record || agent.session.isAliveOrDormant || !agent.mayStartForMessage) return;
  // The owner's request waits for the start, so that it can report a failure.
  await agent.session.respawn().catch((error) => {
    if (errorCode(error) === 'session-alive') return;
    if (agent.session.removed.aborted) throw error;
    const cause = `The message is queued as ${messageId}, but the agent could not start. ${errorMessage(error)}`;
    throw new RoamError('launch-failed', cause, {
      cli: 'Fix that, and use `roam respawn`.',
      web: 'Fix that, and choose Respawn in its menu.',
    });
  });
}
