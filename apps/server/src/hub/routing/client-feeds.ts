// A client's events socket says which sessions it has open and follows. For those on other machines, the hub opens an
// events socket to each such machine in that client's name, so that presence and limits are the machine's own.

import type { Following } from '@roam/protocol/client-frames';
import { encodeFrame } from '@roam/protocol/frames';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import type { WebSocket } from 'ws';
import { actingFor } from '../../access/acting-for.ts';
import type { Principal } from '../../access/principal.ts';
import type { FrameSocket } from '../../attach/frame-socket.ts';
import { readFrame } from '../../machines/frame-schemas.ts';
import type { Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { OutboxRecord } from '../../platform/database/records/machine.ts';
import { type MessageRouteDeps, messagesAtHub } from '../outbox/message-routes.ts';

const REOPEN_MS = 1000;

export interface Interest extends Following {
  session: string | null;
}

/** One client's share of the work. `onLocalChange` gets the part of its interest that is on the hub itself. */
export class ClientFeeds {
  private interest: Interest = { session: null, conversations: [], messages: [] };
  private readonly upstreams = new Map<RemoteMachine, WebSocket>();
  /** Where each session of the interest was at the last update, and whether that could be reached. */
  private places = new Map<string, Target | undefined>();
  private readonly deps: MessageRouteDeps;
  private readonly socket: FrameSocket;
  private readonly principal: Principal;
  private readonly onLocalChange: (interest: Interest) => void;

  constructor(
    deps: MessageRouteDeps,
    socket: FrameSocket,
    principal: Principal,
    onLocalChange: (interest: Interest) => void,
  ) {
    this.deps = deps;
    this.socket = socket;
    this.principal = principal;
    this.onLocalChange = onLocalChange;
    const onOutbox = ({ id, sessionId }: OutboxRecord) => {
      const record = this.interest.messages.includes(sessionId) && deps.outboxTable.get(id);
      // A message that is about to be delivered is not shown as waiting.
      if (record && (record.status !== 'queued' || !this.placeOf(sessionId)))
        socket.send({ type: 'message', id: sessionId, message: deps.outbox.describe(record) });
    };
    deps.outboxTable.on('changed', onOutbox);
    socket.onClose(() => {
      deps.outboxTable.off('changed', onOutbox);
      this.interest = { session: null, conversations: [], messages: [] };
      for (const upstream of this.upstreams.values()) upstream.terminate();
    });
  }

  change(change: Partial<Interest>, isTyping = false): void {
    const before = this.interest.messages;
    this.interest = { ...this.interest, ...change };
    this.update(isTyping);
    for (const id of this.interest.messages)
      if (!before.includes(id) && !this.placeOf(id) && this.deps.hubDirectory.get(id))
        this.socket.send({ type: 'messages', id, messages: messagesAtHub(this.deps, id) });
  }

  /** Call this when a session has changed. It may have moved, or its machine may be back. */
  recheck(id: string): void {
    if (!this.places.has(id) || this.places.get(id) === this.placeOf(id)) return;
    this.update(false);
    if (this.interest.messages.includes(id) && !this.placeOf(id))
      for (const message of messagesAtHub(this.deps, id)) this.socket.send({ type: 'message', id, message });
  }

  private placeOf(id: string): Target | undefined {
    const target = this.deps.locator.targetOf(id);
    return target === LOCAL_MACHINE || target?.isReachable ? target : undefined;
  }

  private partOn(target: Target): Interest {
    const { session, conversations, messages } = this.interest;
    const isThere = (id: string) => this.places.get(id) === target;
    return {
      session: session !== null && isThere(session) ? session : null,
      conversations: conversations.filter(isThere),
      messages: messages.filter(isThere),
    };
  }

  private update(isTyping: boolean): void {
    const { session, conversations, messages } = this.interest;
    const ids = [...(session === null ? [] : [session]), ...conversations, ...messages];
    this.places = new Map(ids.map((id) => [id, this.placeOf(id)]));
    this.onLocalChange(this.partOn(LOCAL_MACHINE));
    const wanted = new Set(
      [...this.places.values()].flatMap((place) => (place && place !== LOCAL_MACHINE ? place : [])),
    );
    for (const [machine, upstream] of this.upstreams) {
      if (wanted.has(machine)) continue;
      this.upstreams.delete(machine);
      upstream.terminate();
    }
    for (const machine of wanted)
      this.tell(machine, this.upstreams.get(machine) ?? this.open(machine, isTyping), isTyping);
  }

  private tell(machine: RemoteMachine, upstream: WebSocket, typing: boolean): void {
    if (upstream.readyState !== upstream.OPEN) return;
    const { session, ...following } = this.partOn(machine);
    upstream.send(encodeFrame({ type: 'visit', ...{ session, typing } }));
    upstream.send(encodeFrame({ type: 'follow', ...following }));
  }

  private open(machine: RemoteMachine, isTyping: boolean): WebSocket {
    const upstream = machine.openSocket('/events');
    this.upstreams.set(machine, upstream);
    upstream.on('open', () => {
      const token = machine.tokenFor(actingFor(this.principal));
      upstream.send(encodeFrame({ type: 'hello', ...{ version: PROTOCOL_VERSION, token, sessions: false } }));
      this.tell(machine, upstream, isTyping);
    });
    upstream.on('message', (data) => {
      try {
        this.pass(machine, data as Buffer);
      } catch {
        upstream.terminate();
      }
    });
    upstream.on('close', () => {
      if (this.upstreams.get(machine) !== upstream) return;
      this.upstreams.delete(machine);
      this.deps.clock.after(REOPEN_MS, () => this.socket.isOpen && this.update(false));
    });
    return upstream;
  }

  private pass(machine: RemoteMachine, data: Buffer): void {
    const frame = readFrame(data)?.header;
    if (frame?.type !== 'conversation-changed' && frame?.type !== 'messages' && frame?.type !== 'message') return;
    if (this.places.get(frame.id) !== machine) return;
    const sent = frame.type === 'messages' ? frame.messages : frame.type === 'message' ? [frame.message] : [];
    for (const message of sent) this.deps.whereabouts.noteItem(message.id, { sessionId: frame.id });
    if (frame.type !== 'messages') return void this.socket.send(frame);
    const waiting = messagesAtHub(this.deps, frame.id).filter(
      ({ id, done }) => !done && !sent.some((other) => other.id === id),
    );
    this.socket.send({ ...frame, messages: [...sent, ...waiting] });
  }
}
