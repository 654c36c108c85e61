import { EventEmitter } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Actor, Hold } from '@roam/protocol/schemas';
import type { MessageRecord, NewMessage } from '../../platform/database/records/agent.ts';
import { newId } from '../../platform/ids.ts';
import { ROAM_ITSELF } from '../../sessions/actor.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { InboxFacts, SessionAgent } from '../session-agent.ts';
import { type DeliveryDeps, DeliveryQueue } from './delivery-queue.ts';
import { isReleasable, PAUSED } from './hold.ts';
import type { Walk } from './message-table.ts';

/** How many messages may wait for one session. More than this means that a sender is caught in a loop. */
const MAX_OPEN_MESSAGES = 1000;

/** Once a queued system notice has this many characters, further notices go in a new message. */
const MAX_NOTICE_LENGTH = 50_000;

interface Events {
  /** A message of this session has changed, or the hold on its messages has. */
  changed: [sessionId: string];
  /** A message has been stored. `before` is undefined for a new message. */
  saved: [agent: SessionAgent, message: MessageRecord, before: MessageRecord | undefined];
  /** A message could be typed now, if the agent were not paused. */
  paused: [agent: SessionAgent];
  typed: [message: MessageRecord];
  accepted: [message: MessageRecord];
}

export const unknownMessageError = (id: string) =>
  new RoamError('unknown-message', `No message has the id "${id}".`, {
    cli: '`roam mail ID` lists them.',
    web: 'It may have been delivered or cancelled already. Reload the page.',
  });

type InboxDeps = DeliveryDeps & { sessions: SessionRegistry; agents: AgentRegistry };

/** All messages to all sessions. Each session has a `DeliveryQueue`, which types its messages when it is ready for them. */
export class Inbox extends EventEmitter<Events> {
  private readonly queues = new WeakMap<SessionAgent, DeliveryQueue>();
  private readonly deps: InboxDeps;

  constructor(deps: InboxDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    const { sessions, agents } = deps;
    agents.onEach((agent) => {
      const queue = new DeliveryQueue(agent, deps, (message, before) => this.onQueueChange(agent, message, before));
      this.queues.set(agent, queue);
    });
    agents.on('observed', (agent) => this.queueOf(agent).updateReceipts());
    sessions.on('changed', (session) => this.queueOf(agents.of(session)).advance());
    sessions.on('removed', ({ id }) => this.emit('changed', id));
  }

  /** At start-up, finishes the messages that were in flight in sessions that have ended, and resumes delivery in the rest. */
  recover(): void {
    for (const agent of this.deps.agents.all()) {
      // A holder that has not answered yet is observed when it does.
      if (agent.session.holder) agent.tracker.observe().catch(this.deps.onError);
      else if (!agent.session.isAlive) this.updateReceipts(agent);
    }
  }

  /** Finishes the message that was in flight when the agent ended. The agent's tracker must have caught up. */
  updateReceipts(agent: SessionAgent): void {
    this.queueOf(agent).updateReceipts();
  }

  /** Stores the first message of an agent that is being dispatched. Call this in the transaction that stores the session. */
  storeFirst(sessionId: string, message: NewMessage & { id?: string }): void {
    this.deps.table.save(this.toRecord(sessionId, message, true));
  }

  /** Queues a message. `inTransaction` gets its id, and runs in the transaction that stores it. */
  send(agent: SessionAgent, message: NewMessage & { id?: string }, inTransaction?: (id: string) => void): Message {
    const { session } = agent;
    const queue = this.queueOf(agent);
    session.refuseIfFrozen();
    if (queue.open.length >= MAX_OPEN_MESSAGES) {
      throw new RoamError('input-refused', `${MAX_OPEN_MESSAGES} messages already wait for "${session.name}".`, {
        cli: '`roam explain` says why they have not been delivered.',
        web: 'Cancel some of them, or wait until they are delivered.',
      });
    }
    const record = this.toRecord(session.id, message, agent.profile !== undefined);
    queue.save(record, () => inTransaction?.(record.id));
    if (session.record.dormant === 'idle') agent.wake().catch(this.deps.onError);
    return this.toMessage(record);
  }

  /**
   * Queues a system notice: a message from roam itself, such as "your process has ended".
   * Notices that arrive while the agent is busy are joined, so that together they cost one turn.
   */
  sendNotice(agent: SessionAgent, notice: string, inTransaction?: () => void): void {
    const queue = this.queueOf(agent);
    agent.session.refuseIfFrozen();
    const queued = queue.open.findLast(({ isBulletin, status }) => isBulletin && status === 'queued');
    const text = `${queued?.text}\n\n${notice}`;
    if (queued && text.length <= MAX_NOTICE_LENGTH) queue.save({ ...queued, text }, inTransaction);
    else this.send(agent, { sender: ROAM_ITSELF, text: notice, isBulletin: true, isForAgent: true }, inTransaction);
    // Restart an agent that has crashed. Exit code 0 means that the user quit, so do not restart that one.
    if (!agent.stoppedBy && agent.session.record.exitCode !== 0) this.restart(agent);
  }

  /** Starts an ended agent that has got mail or a ticket. Only the owner may restart an agent that a person has stopped. */
  restartIfAllowed(agent: SessionAgent, sender: Actor): void {
    if (sender.kind === 'owner' || (sender.kind === 'agent' && agent.stoppedBy !== 'person')) this.restart(agent);
  }

  /** The agent's messages that are not done, oldest first. */
  open(agent: SessionAgent): MessageRecord[] {
    return this.queueOf(agent).open;
  }

  /** The open messages that the agent has not accepted yet. */
  undelivered(agent: SessionAgent): MessageRecord[] {
    return this.open(agent).filter(({ status }) => status !== 'accepted');
  }

  hasUndelivered(agent: SessionAgent): boolean {
    return this.open(agent).some(({ status }) => status !== 'accepted');
  }

  factsFor(agent: SessionAgent): InboxFacts {
    return this.queueOf(agent).facts;
  }

  /** Why the agent's next message waits. */
  holdOn(agent: SessionAgent): Hold | undefined {
    return this.queueOf(agent).hold;
  }

  /** The agent's messages, oldest first unless `walk` says otherwise. Each is read only when the caller asks for it. */
  records({ session }: SessionAgent, walk?: Walk): Iterable<MessageRecord> {
    return this.deps.table.walk(session.id, walk);
  }

  /** The agent's oldest message, or the oldest that passes a test. */
  first(agent: SessionAgent, isWanted: (message: MessageRecord) => boolean = () => true): MessageRecord | undefined {
    for (const message of this.records(agent)) if (isWanted(message)) return message;
    return undefined;
  }

  record(id: string): MessageRecord | undefined {
    return this.deps.table.get(id);
  }

  /** A message as clients get it. */
  toMessage({ id, sessionId, sender, text, status, outcome, reply, done, createdAt }: MessageRecord): Message {
    const agent = this.deps.agents.get(sessionId);
    const held = (status === 'queued' && agent && this.holdOn(agent)) || null;
    return { id, sessionId, sender, text, status, held, outcome, reply, done, createdAt };
  }

  find(id: string): Message {
    return this.toMessage(this.findRecord(id));
  }

  cancel(id: string): Message {
    this.deps.agents.get(this.findRecord(id).sessionId)?.session.refuseIfFrozen();
    return this.revoke(id);
  }

  /** Cancels a message whose sender has lost access. That must work even during a move, which then fails if it still can. */
  revoke(id: string): Message {
    return this.changeQueued(id, { status: 'cancelled', done: true });
  }

  /** Overrides the hold that the person has seen. A message that waits behind a turn or a dialog cannot be released in advance. */
  release(id: string): Message {
    const { held } = this.find(id);
    if (held && !isReleasable(held))
      throw new RoamError('refused', 'That message is held for a reason that a release cannot override.', held.text);
    return this.changeQueued(id, { isReleased: true, isUrgent: true });
  }

  /** The agent is marked as dormant first, so that the next server starts it if this server is killed before it can. */
  private restart(agent: SessionAgent): void {
    if (!agent.record || agent.session.isAliveOrDormant || !agent.mayStartForMessage) return;
    agent.session.updateBestEffort({ dormant: 'idle' });
    agent.wake().catch(this.deps.onError);
  }

  private changeQueued(id: string, change: Partial<MessageRecord>): Message {
    const message = this.findRecord(id);
    if (message.status !== 'queued') {
      throw new RoamError('already-typed', `That message is no longer queued: it is ${message.status}.`, {
        cli: 'If the agent is working on it, `roam interrupt` ends that turn.',
        web: 'If the agent is working on it, you can interrupt it under Conversation.',
      });
    }
    this.queueOf(this.deps.agents.find(message.sessionId)).save({ ...message, ...change });
    return this.find(id);
  }

  private onQueueChange(agent: SessionAgent, message?: MessageRecord, before?: MessageRecord): void {
    const newStatus = message?.status !== before?.status && message?.status;
    if (message && (newStatus === 'typed' || newStatus === 'accepted')) this.emit(newStatus, message);
    if (message) this.emit('saved', agent, message, before);
    if (this.holdOn(agent) === PAUSED) this.emit('paused', agent);
    this.emit('changed', agent.session.id);
    // This also makes the queue advance.
    agent.session.markChanged();
  }

  private queueOf(agent: SessionAgent): DeliveryQueue {
    return this.queues.get(agent) as DeliveryQueue;
  }

  private findRecord(id: string): MessageRecord {
    const record = this.deps.table.get(id);
    if (!record) throw unknownMessageError(id);
    return record;
  }

  private toRecord(
    sessionId: string,
    { id = newId(), ...message }: NewMessage & { id?: string },
    isForAgent: boolean,
  ): MessageRecord {
    const receipt = { status: 'queued', outcome: null, reply: null, done: false } as const;
    return { id, sessionId, isForAgent, ...message, ...receipt, createdAt: this.deps.clock.nowIso() };
  }
}
