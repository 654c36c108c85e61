// A dispatch for another machine is stored before it is sent, with the id that its session will have. It is then sent
// to one machine until that machine answers. So neither a retry nor a lost connection can start a second agent.

import { clipped } from '@roam/agents/state/summary';
import type { Dispatch } from '@roam/protocol/agents';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { actingFor } from '../../access/acting-for.ts';
import type { Devices } from '../../access/devices.ts';
import { type DispatchDeps, dispatch } from '../../actions/dispatch.ts';
import type { Machines, Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { NotificationSender } from '../../notifications/sender.ts';
import { serverNotification } from '../../notifications/texts.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { PendingDispatchRecord } from '../../platform/database/records/machine.ts';
import { newId } from '../../platform/ids.ts';
import { copyUploads, type ForwardDeps, withoutLocalFields } from '../forward.ts';
import type { HubDirectory } from '../hub-directory.ts';
import type { HubRequest } from '../hub-request.ts';
import type { Locator } from '../locator.ts';
import { ownerNamed } from '../outbox/outbox.ts';
import type { PendingTable } from '../waiting/pending-table.ts';
import type { Placement, Survey } from './placement.ts';

const MAX_PENDING = 1000;
/** A round follows each change of a session after this long, and repeats at the longer interval while nothing changes. */
const ROUND_DELAY_MS = 500;
const ROUND_INTERVAL_MS = 10_000;

/** The machine may have the dispatch, and only it can say. */
const UNANSWERED: unknown[] = ['machine-unreachable', 'maybe-done'];

interface PendingDispatchesDeps extends ForwardDeps, DispatchDeps {
  pendingTable: PendingTable;
  placement: Placement;
  machines: Machines;
  hubDirectory: HubDirectory;
  locator: Locator;
  devices: Devices;
  sender: NotificationSender;
  clock: Clock;
}

const isWaiting = ({ machineId, failure }: PendingDispatchRecord) => machineId === undefined && !failure;

export class PendingDispatches {
  /** The tries that are under way. Each rejects with the machine's refusal. */
  private readonly tries = new Map<string, Promise<void>>();
  /** The dispatches whose request is still open, so that a refusal can be its answer. */
  private readonly awaited = new Set<string>();
  private round: { timer: Timer; isSoon: boolean } | undefined;
  private isPlacing = false;
  private readonly deps: PendingDispatchesDeps;

  constructor(deps: PendingDispatchesDeps) {
    this.deps = deps;
  }

  start(): void {
    const { machines, remoteSessions, sessions, pendingTable } = this.deps;
    const soon = () => this.scheduleRound(true);
    machines.on('changed', soon);
    remoteSessions.on('changed', soon);
    sessions.on('changed', soon).on('unlisted', soon);
    machines.on('removed', (machine) => {
      for (const record of pendingTable.all())
        if (record.machineId === machine.id && !record.failure)
          this.fail(record, `"${machine.name}" was removed before it answered. The agent may be running there.`);
    });
    soon();
  }

  async dispatchOn(machine: RemoteMachine, body: Dispatch, request: HubRequest): Promise<Session | undefined> {
    return this.sendAndWait(this.store(body, request, machine), machine);
  }

  /** `answerHere` is used if the hub itself has the most room, since the caller's folder and environment apply there. */
  async dispatchOnAny(body: Dispatch, request: HubRequest, answerHere: () => Promise<unknown>): Promise<unknown> {
    const { placement, pendingTable } = this.deps;
    const survey = await placement.survey(`${body.agent}`);
    if (survey.offers.every(({ obstacle }) => obstacle?.startsWith('it has no profile'))) return answerHere();
    // Those that have waited go first.
    for (const record of pendingTable.all())
      if (isWaiting(record) && record.request.agent === body.agent) this.place(record, survey);
    const choice = placement.take(survey);
    if (choice.target === LOCAL_MACHINE) return answerHere().finally(choice.release);
    const record = this.store(body, request, choice.target);
    if (choice.target) return this.sendAndWait(record, choice.target, choice.release);
    pendingTable.setReason(record.id, `Waiting for a machine. ${choice.reason}`);
    this.scheduleRound(false);
    return this.deps.locator.viewOf(record.id);
  }

  /** Returns undefined if the session is not on another machine, and does not wait for one. */
  async answerRepeat(id: string): Promise<Session | undefined> {
    const { pendingTable, machines, hubDirectory } = this.deps;
    const record = pendingTable.get(id);
    const machine = !record?.failure && machines.get(record?.machineId ?? '');
    if (machine) await machine.requireReachable().catch(() => {});
    return record && machine && pendingTable.get(id) ? this.sendAndWait(record, machine) : hubDirectory.get(id);
  }

  stop(id: string): void {
    const record = this.requireUnsent(id);
    const failure = { time: this.deps.clock.nowIso(), text: 'It was stopped before it had a machine.', isStop: true };
    if (!record.failure) this.deps.pendingTable.save({ ...record, failure });
  }

  /** Lets a dispatch that has failed or was stopped wait for a machine again. */
  resume(id: string): void {
    this.deps.pendingTable.save({ ...this.requireUnsent(id), machineId: undefined, failure: undefined });
    this.scheduleRound(true);
  }

  remove(id: string): void {
    this.deps.pendingTable.delete(this.requireUnsent(id).id);
  }

  /** Returns how many dispatches were stopped. */
  stopFrom(deviceId: string): number {
    const waiting = this.deps.pendingTable
      .all()
      .filter((record) => isWaiting(record) && record.person.id === deviceId && !this.tries.has(record.id));
    for (const { id } of waiting) this.stop(id);
    return waiting.length;
  }

  private requireUnsent(id: string): PendingDispatchRecord {
    const record = this.deps.pendingTable.get(id) as PendingDispatchRecord;
    if (record.failure || (isWaiting(record) && !this.tries.has(id))) return record;
    throw new RoamError(
      'not-ready',
      'That agent has been sent to a machine, which has not answered yet.',
      'Try again once it has.',
    );
  }

  private store(
    body: Dispatch,
    { principal, key }: HubRequest,
    machine: RemoteMachine | undefined,
  ): PendingDispatchRecord {
    const { pendingTable, uploads, clock } = this.deps;
    if (pendingTable.all().length >= MAX_PENDING)
      throw new RoamError(
        'limit-reached',
        `${MAX_PENDING} dispatches already wait for a machine.`,
        'Add a machine, or remove some of them.',
      );
    uploads.checkExist(body.files);
    const record = {
      ...{ id: newId(), messageId: newId(), person: actingFor(principal), createdAt: clock.nowIso() },
      request: withoutLocalFields(body),
      machineId: machine?.id,
    };
    pendingTable.save(record, () => key?.store(record.id));
    return record;
  }

  /** Resolves with the new session, or with the pending dispatch if the machine is slow or away. */
  private async sendAndWait(
    record: PendingDispatchRecord,
    machine: RemoteMachine,
    onAnswer?: () => void,
  ): Promise<Session> {
    const { id } = record;
    this.awaited.add(id);
    await machine.whileResponsive(this.send(record, machine, onAnswer)).finally(() => this.awaited.delete(id));
    const view = this.deps.locator.viewOf(id);
    if (view) return view;
    throw new RoamError(
      'already-done',
      'That session was started, and has been removed since.',
      'Send a new request if you want another session.',
    );
  }

  private send(record: PendingDispatchRecord, target: Target, onAnswer?: () => void): Promise<void> {
    const { id } = record;
    const thisTry =
      this.tries.get(id) ??
      this.sendOnce(record, target).finally(() => {
        this.tries.delete(id);
        onAnswer?.();
        this.scheduleRound(false);
      });
    this.tries.set(id, thisTry);
    return thisTry;
  }

  private async sendOnce(record: PendingDispatchRecord, target: Target): Promise<void> {
    const { pendingTable, remoteSessions, devices, locator } = this.deps;
    const { id, messageId, person } = record;
    const body = { ...(record.request as Dispatch), id, messageId };
    try {
      if (target === LOCAL_MACHINE) await dispatch(this.deps, body, ownerNamed(devices, person), () => {});
      else await this.sendTo(target, record, body);
    } catch (error) {
      if (target !== LOCAL_MACHINE && UNANSWERED.includes(errorCode(error)))
        return pendingTable.setReason(
          id,
          `It was sent to "${target.name}", which has not answered. It starts there once that machine is back.`,
        );
      if (target !== LOCAL_MACHINE) await target.sync();
      // A session whose program could not start exists all the same.
      if (this.awaited.has(id) || locator.targetOf(id) || errorCode(error) === 'already-done') pendingTable.delete(id);
      else this.fail(record, [errorMessage(error), error instanceof RoamError ? error.remedy : ''].join(' '));
      if (this.awaited.has(id)) throw error;
      return;
    }
    // Until the machine has listed the session, the dispatch stands in for it.
    if (!locator.targetOf(id) && target !== LOCAL_MACHINE && !target.isResponsive) return;
    remoteSessions.flush();
    pendingTable.delete(id);
  }

  private async sendTo(machine: RemoteMachine, { id, person }: PendingDispatchRecord, body: Dispatch): Promise<void> {
    this.deps.pendingTable.setReason(id, `Starting on "${machine.name}".`);
    const files = await copyUploads(this.deps, machine, body.files);
    const idempotency = { key: `pending-dispatch-${id}`, firstTry: this.deps.clock.steadyNow() };
    await machine.call('POST /agents', { body: { ...body, files }, actingFor: person, idempotency });
    await machine.sync();
  }

  private fail(record: PendingDispatchRecord, text: string): void {
    const { pendingTable, clock, sender, locator } = this.deps;
    pendingTable.save({ ...record, failure: { time: clock.nowIso(), text } });
    void sender.send(
      serverNotification(
        `dispatch-${record.id}`,
        clipped(`"${locator.viewOf(record.id)?.name}" could not start. ${text}`),
      ),
    );
  }

  private place(record: PendingDispatchRecord, survey: Survey): void {
    const { placement, pendingTable, onError } = this.deps;
    if (this.tries.has(record.id)) return;
    const choice = placement.take(survey);
    if (!choice.target) return void pendingTable.setReason(record.id, `Waiting for a machine. ${choice.reason}`);
    const placed = { ...record, machineId: choice.target === LOCAL_MACHINE ? undefined : choice.target.id };
    pendingTable.save(placed);
    this.send(placed, choice.target, choice.release).catch(onError);
  }

  private scheduleRound(isSoon: boolean): void {
    const { pendingTable, clock, onError } = this.deps;
    if (this.round?.isSoon || (this.round && !isSoon) || pendingTable.all().every(({ failure }) => failure)) return;
    this.round?.timer.cancel();
    const timer = clock.after(isSoon ? ROUND_DELAY_MS : ROUND_INTERVAL_MS, () => {
      this.round = undefined;
      if (this.isPlacing) return this.scheduleRound(true);
      this.isPlacing = true;
      void this.placeAll()
        .catch(onError)
        .finally(() => {
          this.isPlacing = false;
          this.scheduleRound(false);
        });
    });
    this.round = { timer, isSoon };
  }

  private async placeAll(): Promise<void> {
    const { pendingTable, placement, machines, locator, onError } = this.deps;
    for (const record of pendingTable.all()) {
      const machine = record.failure ? undefined : machines.get(record.machineId ?? '');
      if (this.tries.has(record.id)) continue;
      if (locator.targetOf(record.id)) pendingTable.delete(record.id);
      else if (machine?.isReachable) this.send(record, machine).catch(onError);
    }
    const waitingFor = (agent: unknown) =>
      pendingTable.all().filter((record) => isWaiting(record) && record.request.agent === agent);
    for (const agent of new Set(
      pendingTable
        .all()
        .filter(isWaiting)
        .map(({ request }) => request.agent),
    )) {
      const survey = await placement.survey(`${agent}`);
      for (const record of waitingFor(agent)) this.place(record, survey);
    }
  }
}
