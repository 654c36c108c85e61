import { EventEmitter } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import { isResting } from '@roam/protocol/session-view';
import { ROAM_ITSELF } from '../../access/principal.ts';
import type { MessageRecord, NewMessage } from '../../platform/database/records/agent.ts';
import { newId } from '../../platform/references.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Occupant } from '../session-agent.ts';
import { Courier, type CourierParts } from './delivery-queue.ts';
import { isReleasable, PAUSED } from './hold.ts';

/** Messages that may wait for one session. More means that a sender is caught in a loop. */
const MAX_WAITING = 1000;

/** Past this many characters, further news makes another turn. */
const MAX_BULLETIN_LENGTH = 50_000;

interface Events {
  /** A message of this session has changed, or the reason that holds them. */
  changed: [sessionId: string];
  /** A message could be typed, but for the pause. */
  paused: [occupant: Occupant];
  typed: [message: MessageRecord];
  accepted: [message: MessageRecord];
}

export const unknownMessage = (id: string) =>
  new RoamError('unknown-message', `No message has the id "${id}".`, '`roam mail ID` lists them.');

/** Every message to every session. */
export class Inbox extends EventEmitter<Events> {
  isPaused: CourierParts['isPaused'] = () => false;

  private readonly couriers = new Map<string, Courier>();
  private readonly sessions: Sessions;
  private readonly occupants: Occupants;
  private readonly parts: CourierParts;

  constructor(sessions: Sessions, occupants: Occupants, parts: Omit<CourierParts, 'onChange' | 'isPaused'>) {
    super();
    this.setMaxListeners(0);
    this.sessions = sessions;
    this.occupants = occupants;
    this.parts = {
      ...parts,
      isPaused: (occupant) => this.isPaused(occupant),
      onChange: (occupant, message, before) => {
        const status = message?.status !== before?.status && message?.status;
        if (message && (status === 'typed' || status === 'accepted')) this.emit(status, message);
        if (this.couriers.get(occupant.session.id)?.hold === PAUSED) this.emit('paused', occupant);
        this.emit('changed', occupant.session.id);
        occupants.announce(occupant);
      },
    };
    sessions.onEach(({ id }) => this.couriers.set(id, new Courier(occupants.find(id), this.parts)));
    sessions.on('removed', (id) => {
      this.couriers.delete(id);
      this.emit('changed', id);
    });
    sessions.on('changed', ({ id }) => this.couriers.get(id)?.advance());
    occupants.on('seen', ({ session }) => this.couriers.get(session.id)?.seen());
    sessions.extend({
      describe: (session) => {
        const { open = [], hold = null } = this.couriers.get(session.id) ?? {};
        const waiting = open.filter(({ status }) => status !== 'accepted');
        // Between a process's end and the turn that it begins, its owner is not done.
        const isDue = isResting(session) && waiting.some(({ isBulletin }) => isBulletin);
        return { inbox: { waiting: waiting.length, held: hold }, ...(isDue && { state: 'waiting' }) };
      },
    });
  }

  /** Settles what was under way in sessions that have ended, and works out what holds the rest. */
  recover(): void {
    for (const [id, courier] of this.couriers) {
      if (this.sessions.find(id).isAlive) this.occupants.find(id).observer.look().catch(this.parts.onFault);
      else courier.seen();
    }
  }

  /** For an agent that is being dispatched, and has no courier yet. */
  store(sessionId: string, letter: NewMessage): void {
    this.parts.table.save(newMessage(sessionId, letter, true));
  }

  /** `alongside` gets the message's id, in the transaction that stores it. */
  send(occupant: Occupant, letter: NewMessage, alongside?: (id: string) => void): Message {
    const { session } = occupant;
    const courier = this.courierOf(session.id);
    if (courier.open.length >= MAX_WAITING) {
      throw new RoamError(
        'input-refused',
        `${MAX_WAITING} messages already wait for "${session.name}".`,
        '`roam explain` says what holds them.',
      );
    }
    const message = newMessage(session.id, letter, occupant.agent !== undefined);
    courier.save(message, () => alongside?.(message.id));
    courier.advance();
    if (session.record.dormant === 'idle') occupant.wake().catch(this.parts.onFault);
    return this.describe(message);
  }

  /** News from roam. All that comes while the agent is busy makes one turn. It is stored with what `alongside` writes. */
  tell(occupant: Occupant, news: string, alongside?: () => void): void {
    const courier = this.courierOf(occupant.session.id);
    const pending = courier.open.findLast(({ isBulletin, status }) => isBulletin && status === 'queued');
    const text = `${pending?.text}\n\n${news}`;
    if (pending && text.length <= MAX_BULLETIN_LENGTH) courier.save({ ...pending, text }, alongside);
    else this.send(occupant, { sender: ROAM_ITSELF, text: news, isBulletin: true, isForAgent: true }, alongside);
    // Only a person makes an agent exit well.
    if (!occupant.stoppedBy && occupant.session.record.exitCode !== 0) this.coldStart(occupant);
  }

  /** For mail or a ticket. An agent undoes a crash or another agent's stop, and only the owner a person's stop. */
  rouse(occupant: Occupant, { kind }: Pick<Actor, 'kind'>): void {
    if (kind === 'owner' || (kind === 'agent' && occupant.stoppedBy !== 'person')) this.coldStart(occupant);
  }

  /** Starts a dispatched agent whose process has gone. It is dormant first, so the next server would do so too. */
  private coldStart(occupant: Occupant): void {
    const { session, dispatched } = occupant;
    if (!dispatched || session.isAlive || session.record.dormant) return;
    session.note({ dormant: 'idle' });
    occupant.wake().catch(this.parts.onFault);
  }

  /** Asks a courier to think again, after a change that no look shows. */
  nudge({ session }: Occupant): void {
    this.couriers.get(session.id)?.advance();
  }

  open({ session }: Occupant): MessageRecord[] {
    return this.couriers.get(session.id)?.open ?? [];
  }

  list({ session }: Occupant): Message[] {
    return this.parts.table.all(session.id).map((message) => this.describe(message));
  }

  find(id: string): Message {
    return this.describe(this.recordOf(id));
  }

  cancel(id: string): Message {
    return this.amend(id, { status: 'cancelled', done: true });
  }

  /** A release is for the hold that the person saw, and no licence for whatever comes after a dialog or a turn. */
  release(id: string): Message {
    const { held } = this.find(id);
    if (held && !isReleasable(held))
      throw new RoamError('refused', 'No release overrides what holds that message.', held.text);
    return this.amend(id, { isReleased: true, isUrgent: true });
  }

  /** Changes a message that has not been typed. */
  private amend(id: string, change: Partial<MessageRecord>): Message {
    const message = this.recordOf(id);
    if (message.status !== 'queued') {
      throw new RoamError(
        'already-typed',
        `That message is no longer queued: it is ${message.status}.`,
        '`roam interrupt` ends a turn that it began.',
      );
    }
    const courier = this.courierOf(message.sessionId);
    courier.save({ ...message, ...change });
    courier.advance();
    return this.find(id);
  }

  private recordOf(id: string): MessageRecord {
    const message = this.parts.table.get(id);
    if (!message) throw unknownMessage(id);
    return message;
  }

  private courierOf(sessionId: string): Courier {
    return this.couriers.get(this.sessions.find(sessionId).id) as Courier;
  }

  private describe({ id, sessionId, sender, text, status, outcome, reply, done, createdAt }: MessageRecord): Message {
    const held = (status === 'queued' && this.couriers.get(sessionId)?.hold) || null;
    return { id, sessionId, sender, text, status, held, outcome, reply, done, createdAt };
  }
}

function newMessage(sessionId: string, letter: NewMessage, isForAgent: boolean): MessageRecord {
  const receipt = { status: 'queued', outcome: null, reply: null, done: false } as const;
  return { id: newId(), sessionId, isForAgent, ...letter, ...receipt, createdAt: new Date().toISOString() };
}
