// A machine's side of `roam join` and `roam leave`.

import { hostname } from 'node:os';
import type { Duplex } from 'node:stream';
import { ConnectionError } from '@roam/client/transport';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { type JoinedHub, machineName } from '@roam/protocol/machines';
import type { Devices } from '../access/devices.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { JoinedHubRecord } from '../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import { waitUntil } from '../platform/wait-until.ts';
import { hubDeviceName, parseLink } from './add-machine.ts';
import { Dialer } from './connectors/dialer.ts';
import { agentFor } from './connectors/url-connector.ts';
import { callOnce } from './machine-client.ts';

const ONLY_KEY = 'hub';
const JOIN_TIMEOUT_MS = 20_000;
/** A hub that signs out still gets its answer within this time. */
const LAST_RESPONSE_MS = 500;

interface HubMembershipDeps {
  database: Database;
  devices: Devices;
  serverId: string;
  clock: Clock;
}

function defaultName(): string {
  const name = hostname().toLowerCase().split('.')[0];
  if (machineName.safeParse(name).success) return name as string;
  throw new RoamError('bad-request', `The host name "${name}" cannot be a machine's name.`, 'Give a name with --name.');
}

/** The hub that this server has joined, if any. */
export class HubMembership {
  private record: JoinedHubRecord | undefined;
  private dialer: Dialer | undefined;
  private accept: (stream: Duplex) => void = (stream) => stream.destroy();
  private readonly table: KeyedTable<JoinedHubRecord>;
  private readonly deps: HubMembershipDeps;

  constructor(deps: HubMembershipDeps) {
    this.deps = deps;
    this.table = keyedTable(deps.database, 'joined_hub');
    [this.record] = this.table.all();
    deps.devices.on('revoked', (id) => {
      if (id !== this.record?.deviceId) return;
      const { dialer } = this;
      this.table.delete(ONLY_KEY);
      this.record = undefined;
      this.dialer = undefined;
      deps.clock.after(LAST_RESPONSE_MS, () => dialer?.close());
    });
  }

  /** `accept` serves the API on a stream that the hub has asked for. */
  start(accept: (stream: Duplex) => void): void {
    this.accept = accept;
    this.dial();
  }

  stop(): void {
    this.dialer?.close();
  }

  describe(): JoinedHub | null {
    if (!this.record) return null;
    const { url, name } = this.record;
    return { url, name, connected: this.dialer?.isConnected ?? false, problem: this.dialer?.problem ?? null };
  }

  async join(link: string, wantedName: string | undefined, madeBy: string | null): Promise<JoinedHub> {
    const { devices, clock } = this.deps;
    const { url, secret } = parseLink(link, 'join') ?? {};
    if (!url || !secret)
      throw new RoamError(
        'bad-request',
        'That is not a link for joining a hub.',
        'Give the whole link, in quotes, as `roam machine token` printed it.',
      );
    const earlier = this.record;
    if (earlier && earlier.url !== url)
      throw new RoamError('refused', `This machine has joined the hub at ${earlier.url}.`, {
        cli: 'Run `roam leave` first.',
        web: 'Leave that hub first.',
      });
    const name = wantedName ?? earlier?.name ?? defaultName();
    if (earlier?.name === name && this.dialer?.isConnected) return this.describe() as JoinedHub;

    const deviceId = earlier?.deviceId ?? (await devices.add(hubDeviceName(new URL(url).host), madeBy)).device.id;
    try {
      devices.markAsHub(deviceId);
      this.record = { url, deviceId, ...(await this.redeem(url, secret, name, deviceId)) };
      this.table.set(ONLY_KEY, this.record);
    } catch (error) {
      if (!earlier) devices.revoke(deviceId);
      // A machine that has joined already goes on dialling until the hub is back.
      if (earlier?.name === name && error instanceof ConnectionError) return this.describe() as JoinedHub;
      throw explainJoinFailure(error, url);
    }
    const dialer = this.dial() as Dialer;
    await waitUntil(clock, dialer, JOIN_TIMEOUT_MS, () => dialer.isConnected || dialer.problem !== undefined);
    return this.describe() as JoinedHub;
  }

  /** What the hub's users have sent or shared stays in place. */
  leave(): JoinedHub {
    const left = this.describe();
    if (!left || !this.record)
      throw new RoamError(
        'not-found',
        'This machine has not joined a hub.',
        '`roam devices` lists any hub that has added it.',
      );
    this.deps.devices.revoke(this.record.deviceId);
    return { ...left, connected: false, problem: null };
  }

  private async redeem(url: string, secret: string, name: string, deviceId: string) {
    const { devices, serverId } = this.deps;
    const agent = agentFor(url);
    const body = { secret, name, serverId, hubToken: await devices.tokenFor(deviceId) };
    const signal = AbortSignal.timeout(JOIN_TIMEOUT_MS);
    return callOnce({ url, agent }, undefined, 'POST /joins', { body, signal }).finally(() => agent.destroy());
  }

  private dial(): Dialer | undefined {
    this.dialer?.close();
    this.dialer = this.record && new Dialer({ ...this.record, clock: this.deps.clock, accept: this.accept });
    return this.dialer;
  }
}

function explainJoinFailure(error: unknown, url: string): unknown {
  if (errorCode(error) === 'not-found')
    return new RoamError(
      'machine-lacks',
      `The server at ${url} runs a version of roam that cannot be a hub.`,
      'Upgrade roam there.',
    );
  if (!(error instanceof ConnectionError)) return error;
  return new RoamError('machine-unreachable', `The hub at ${url} was not joined. ${error.message}`, error.remedy);
}
