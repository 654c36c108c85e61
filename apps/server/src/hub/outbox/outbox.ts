// Delivers the owner's messages to the sessions on other machines, in order and once each. A message is stored before it
// is sent, and has its id from the hub. A server that already has a message with that id only returns it.

import { EventEmitter } from 'node:events';
import { clipped } from '@roam/agents/state/summary';
import { type Message, type MessageRequest, messageSchema } from '@roam/protocol/agents';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { isInTransit, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { actingFor } from '../../access/acting-for.ts';
import type { Devices } from '../../access/devices.ts';
import type { Principal } from '../../access/principal.ts';
import { type SendDeps, sendMessage } from '../../actions/send.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Machines } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { NotificationSender } from '../../notifications/sender.ts';
import { serverNotification } from '../../notifications/texts.ts';
import type { Timer } from '../../platform/clock.ts';
import type { OutboxRecord } from '../../platform/database/records/machine.ts';
import type { OnError } from '../../platform/log.ts';
import { copyUploads, type ForwardDeps } from '../forward.ts';
import type { HubDirectory } from '../hub-directory.ts';
import type { Locator } from '../locator.ts';
import { relabel } from '../relabel.ts';
import { type OutboxTable, toMessage } from '../waiting/outbox-table.ts';

const MAX_QUEUED_PER_SESSION = 1000;
const RETRY_MS = 2000;
/** A message that was cancelled or refused at the hub can be read for this long. */
const KEEP_ENDED_MS = 30 * 24 * 3_600_000;

/** After these errors the message is sent again. A session that is unknown may just have moved. */
const PASSING_ERRORS: unknown[] = ['machine-unreachable', 'maybe-done', 'moving', 'unknown-session', 'stopping'];

interface OutboxDeps extends ForwardDeps, SendDeps {
  outboxTable: OutboxTable;
  hubDirectory: HubDirectory;
  locator: Locator;
  machines: Machines;
  agents: AgentRegistry;
  devices: Devices;
  sender: NotificationSender;
  onError: OnError;
}

/** The owner as they were when they sent something that the hub has kept. */
export const ownerNamed = (devices: Devices, { id }: { id: string }): Principal => ({
  kind: 'owner',
  device: devices.list().find((device) => device.id === id) ?? null,
});

export class Outbox {
  /** Emits each message's id with its outcome, for the request that still waits for it. */
  private readonly outcomes = new EventEmitter();
  private readonly rounds = new Map<string, Promise<void>>();
  private retry: Timer | undefined;
  private readonly deps: OutboxDeps;

  constructor(deps: OutboxDeps) {
    this.deps = deps;
  }

  start(): void {
    const { hubDirectory, outboxTable, clock, machines } = this.deps;
    for (const record of outboxTable.all())
      if (record.status !== 'queued' && Date.parse(record.createdAt) < clock.now() - KEEP_ENDED_MS)
        outboxTable.delete(record);
    hubDirectory.on('changed', (id) => this.nextFor(id) && clock.soon(() => this.deliverAll(id)));
    machines.on('removed', () => this.retryAll());
    this.retryAll();
  }

  /** Resolves with the machine's answer, or with the waiting message as soon as the machine is slow or away. */
  async send(
    view: Session,
    id: string,
    { text, files, command }: MessageRequest,
    principal: Principal,
  ): Promise<Message> {
    const { outboxTable, uploads, clock, locator } = this.deps;
    if (!outboxTable.get(id)) {
      if (outboxTable.queuedFor(view.id).length >= MAX_QUEUED_PER_SESSION)
        throw new RoamError(
          'input-refused',
          `${MAX_QUEUED_PER_SESSION} messages already wait for "${view.name}".`,
          'Wait until its machine is back.',
        );
      uploads.checkExist(files);
      const fields = { id, sessionId: view.id, person: actingFor(principal), text, files, isCommand: command };
      outboxTable.save({ ...fields, createdAt: clock.nowIso(), status: 'queued' });
    }
    let outcome: Message | Error | undefined;
    const onOutcome = (result: Message | Error) => (outcome = result);
    const target = locator.targetOf(view.id);
    this.outcomes.on(id, onOutcome);
    if (target && target !== LOCAL_MACHINE) await target.requireReachable().catch(() => {});
    const delivered = this.deliverAll(view.id);
    await (target && target !== LOCAL_MACHINE ? target.whileResponsive(delivered) : delivered);
    this.outcomes.off(id, onOutcome);
    if (outcome instanceof Error) throw outcome;
    return outcome ?? this.describe(outboxTable.get(id) as OutboxRecord);
  }

  describe(record: OutboxRecord): Message {
    return toMessage(record, this.deps.locator.viewOf(record.sessionId));
  }

  /** Throws if the machine may have the message already. It is then withdrawn there as soon as that is possible. */
  cancel(record: OutboxRecord): Message {
    if (record.status !== 'queued') return this.describe(record);
    const cancelled: OutboxRecord = { ...record, status: record.mayHaveArrived ? 'withdrawn' : 'cancelled' };
    this.deps.outboxTable.save(cancelled);
    if (!record.mayHaveArrived) return this.describe(cancelled);
    const cause = 'That message was sent just as the connection was lost, so the agent may have it already.';
    throw new RoamError('maybe-done', cause, 'If it is still queued when the machine is back, roam cancels it then.');
  }

  /** Returns how many messages were cancelled. */
  cancelFrom(deviceId: string): number {
    const { outboxTable } = this.deps;
    const queued = outboxTable.all().filter(({ person, status }) => person.id === deviceId && status === 'queued');
    for (const record of queued)
      outboxTable.save({ ...record, status: record.mayHaveArrived ? 'withdrawn' : 'cancelled' });
    return queued.length;
  }

  /** For sessions that are gone for good. Returns the messages that were still queued. */
  giveUpOn(sessionIds: string[], reason: string): OutboxRecord[] {
    const { outboxTable } = this.deps;
    const open = sessionIds.flatMap((id) => outboxTable.forSession(id)).filter(isOpen);
    for (const record of open)
      outboxTable.save({ ...record, status: record.status === 'queued' ? 'refused' : 'cancelled', reason });
    return open.filter(({ status }) => status === 'queued');
  }

  private nextFor(sessionId: string): OutboxRecord | undefined {
    return this.deps.outboxTable.forSession(sessionId).find(isOpen);
  }

  private retryAll(): void {
    this.retry?.cancel();
    this.retry = undefined;
    const open = this.deps.outboxTable.all().filter(isOpen);
    for (const sessionId of new Set(open.map((record) => record.sessionId))) void this.deliverAll(sessionId);
  }

  /** Resolves when the session's messages have all been delivered, or the next has to wait. */
  private deliverAll(sessionId: string): Promise<void> {
    const run = async () => {
      for (let next = this.nextFor(sessionId); next; next = this.nextFor(sessionId))
        if (!(await this.deliver(next))) break;
    };
    const round =
      this.rounds.get(sessionId) ??
      run()
        .catch(this.deps.onError)
        .finally(() => {
          this.rounds.delete(sessionId);
          if (this.nextFor(sessionId)) this.retry ??= this.deps.clock.after(RETRY_MS, () => this.retryAll());
        });
    this.rounds.set(sessionId, round);
    return round;
  }

  /** Returns false if the message has to wait. */
  private async deliver(record: OutboxRecord): Promise<boolean> {
    const { locator, machines, outboxTable } = this.deps;
    const view = locator.viewOf(record.sessionId);
    const target = locator.targetOf(record.sessionId);
    // A session that no machine lists may have moved to one that is away.
    if (!view && machines.all().every(({ isReachable }) => isReachable))
      return this.refuse(record, new Error('The session was removed or archived.'));
    if (!view?.reachable || !target || isInTransit(view)) return false;
    try {
      if (record.status === 'withdrawn') return await this.withdraw(record, target);
      const message = await (target === LOCAL_MACHINE ? this.sendHere(record) : this.sendTo(target, record));
      this.outcomes.emit(record.id, message);
      // If it was cancelled meanwhile, the next step withdraws it.
      if (outboxTable.get(record.id)?.status === 'queued') outboxTable.delete(record);
      return true;
    } catch (error) {
      const latest = outboxTable.get(record.id) ?? record;
      if (errorCode(error) === 'moving' && !record.mayHaveArrived && latest.status === 'queued')
        outboxTable.save(record);
      if (PASSING_ERRORS.includes(errorCode(error))) return false;
      return this.refuse(latest, error as Error);
    }
  }

  private async sendTo(machine: RemoteMachine, record: OutboxRecord): Promise<Message> {
    const { id, sessionId, person, text, isCommand: command } = record;
    if (!record.mayHaveArrived) this.deps.outboxTable.save({ ...record, mayHaveArrived: true });
    const files = await copyUploads(this.deps, machine, record.files);
    const input = { params: { id: sessionId }, body: { messageId: id, text, files, command }, actingFor: person };
    const message = await machine.call('POST /sessions/:id/messages', input);
    await machine.sync();
    return relabel(this.deps, machine, messageSchema, message);
  }

  private async sendHere({ id, sessionId, person, text, files, isCommand }: OutboxRecord): Promise<Message> {
    const { agents, inbox, uploads, devices } = this.deps;
    if (inbox.record(id)) return inbox.find(id);
    const agent = agents.find(sessionId);
    const request = {
      id,
      text: uploads.attach(sessionId, agent.profile, text, files),
      command: isCommand,
      inTransaction() {},
    };
    return sendMessage(this.deps, agent, ownerNamed(devices, person), request);
  }

  private async withdraw(record: OutboxRecord, target: RemoteMachine | typeof LOCAL_MACHINE): Promise<boolean> {
    const { id, person } = record;
    try {
      if (target === LOCAL_MACHINE) this.deps.inbox.cancel(id);
      else await target.call('POST /messages/:id/cancel', { params: { id }, actingFor: person });
    } catch (error) {
      if (errorCode(error) === 'unknown-message') {
        this.deps.outboxTable.save({ ...record, status: 'cancelled' });
        return true;
      }
      if (errorCode(error) !== 'already-typed') throw error;
    }
    this.deps.outboxTable.delete(record);
    return true;
  }

  /** A sender who still waits gets the error. Otherwise the owner is notified, and the text stays readable. */
  private refuse(record: OutboxRecord, error: Error): boolean {
    const { outboxTable, sender, locator } = this.deps;
    // After `launch-failed` the machine has the message, and has only failed to start the agent.
    if (this.outcomes.emit(record.id, error) || errorCode(error) === 'launch-failed' || record.status !== 'queued') {
      outboxTable.delete(record);
      return true;
    }
    outboxTable.save({ ...record, status: 'refused', reason: errorMessage(error) });
    const name = locator.viewOf(record.sessionId)?.name ?? record.sessionId;
    const text = `A message for "${name}" was not delivered. ${errorMessage(error)} It said: ${record.text}`;
    void sender.send(serverNotification(`message-${record.id}`, clipped(text)));
    return true;
  }
}

const isOpen = ({ status }: OutboxRecord) => status === 'queued' || status === 'withdrawn';
