// `roam machine add`: the hub pairs itself with a machine that it can reach.

import { hostname } from 'node:os';
import { ConnectionError } from '@roam/client/transport';
import { errorCode, RoamError } from '@roam/protocol/errors';
import type { NewMachine } from '@roam/protocol/machines';
import type { Clock } from '../platform/clock.ts';
import type { MachineRecord } from '../platform/database/records/machine.ts';
import { newId } from '../platform/ids.ts';
import { waitUntil } from '../platform/wait-until.ts';
import type { Connector } from './connectors/connector.ts';
import { SshConnector } from './connectors/ssh-connector.ts';
import { installOverSsh } from './connectors/ssh-install.ts';
import { callOnce, signOut } from './machine-client.ts';
import type { Machines } from './machines.ts';
import type { RemoteMachine } from './remote-machine.ts';

const REQUEST_TIMEOUT_MS = 20_000;

export interface AddMachineDeps {
  machines: Machines;
  serverId: string;
  clock: Clock;
  inBundle(name: string): string;
}

/** Splits a link into its server's URL and its secret. */
export function parseLink(link: string, page: 'pair' | 'join'): { url: string; secret: string } | undefined {
  const [, url = '', secret] = new RegExp(`^(https?://[^#?\\s]+?)/${page}#(\\S+)$`).exec(link.trim()) ?? [];
  return secret && URL.canParse(url) ? { url, secret } : undefined;
}

/** The name under which a machine lists this server among its devices. */
export const hubDeviceName = (host = hostname()) => `Hub on ${host}`.slice(0, 100);

function parseAddress({ address, env = {} }: NewMachine): { access: MachineRecord['access']; code?: string } {
  if (address.startsWith('ssh://')) {
    const kept = Object.entries(env).filter(([name]) => name === 'PATH' || name === 'SSH_AUTH_SOCK');
    return { access: { kind: 'ssh', address, env: Object.fromEntries(kept) } };
  }
  const link = parseLink(address, 'pair');
  if (link) return { access: { kind: 'url', address: link.url }, code: link.secret };
  const remedy = 'Give ssh://HOST, or the whole link that `roam pair` prints on that machine.';
  throw new RoamError('bad-request', 'That is neither an SSH address nor a pairing link.', remedy);
}

export const nameTakenError = (name: string) =>
  new RoamError(
    'name-taken',
    `The hub has another machine named "${name}".`,
    'Choose another name, or remove that machine.',
  );

/** Throws if the server is the hub itself, or is listed under another name. Returns its entry if it has one under this name. */
export function findSameServer({ machines, serverId }: AddMachineDeps, name: string, id: string | undefined) {
  const remedy = 'If it is a copy of that home, start it with an empty ROAM_HOME.';
  if (id === serverId) throw new RoamError('refused', 'That server is the hub itself.', remedy);
  const same = id === undefined ? undefined : machines.known().find(({ record }) => record.serverId === id);
  if (same && same.name !== name)
    throw new RoamError(
      'name-taken',
      `The hub already has that server, as "${same.name}".`,
      `Use that name, or remove it first. ${remedy}`,
    );
  return same;
}

export const newMachineRecord = (
  fields: Pick<MachineRecord, 'name' | 'access' | 'token' | 'serverId'>,
  earlier: RemoteMachine | undefined,
): MachineRecord => ({ id: newId(), lacks: [], isDraining: false, revokedDevices: [], ...earlier?.record, ...fields });

async function pair(route: Pick<Connector, 'url' | 'agent'>, code: string): Promise<string> {
  const request = { body: { code, name: hubDeviceName() }, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
  return (await callOnce(route, undefined, 'POST /devices', request)).token;
}

async function pairOverSsh(deps: AddMachineDeps, connector: SshConnector, { install }: NewMachine): Promise<string> {
  await connector.prepare(install ? (shell) => installOverSsh(shell, deps.inBundle('.')) : undefined);
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const key = await connector.readOwnerKey();
  const { version, host, port } = await callOnce(connector, key, 'GET /server', { signal });
  const { code } = await callOnce(connector, key, 'POST /pairings', { signal });
  // That release cannot pair a device on its Unix socket.
  return pair(version === '0.1.0' ? await connector.throughPort(host, port) : connector, code);
}

/** Returns undefined for a version of roam that does not know hubs. */
async function askServerId(connector: Connector, token: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    await callOnce(connector, token, 'POST /hub/check-in', { body: { revokedDevices: [] }, signal });
    return (await callOnce(connector, token, 'GET /hub/status', { signal })).id;
  } catch (error) {
    if (errorCode(error) === 'not-found') return undefined;
    throw error;
  }
}

async function store(
  deps: AddMachineDeps,
  request: NewMachine,
  access: MachineRecord['access'],
  connector: Connector,
  token: string,
) {
  const { machines } = deps;
  const { name } = request;
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  try {
    const serverId = await askServerId(connector, token, signal);
    const same = findSameServer(deps, name, serverId);
    const earlier = machines.known().find((machine) => machine.name === name);
    if (earlier && earlier !== same && !earlier.connection.isLockedOut) throw nameTakenError(name);
    // The machine would otherwise list this hub twice.
    if (same) await signOut(connector, same.record.token, signal).catch(() => {});
    return machines.add(newMachineRecord({ name, access, token, serverId }, earlier), connector);
  } catch (error) {
    await signOut(connector, token, signal).catch(() => {});
    throw error;
  }
}

/** Adding a machine again under its name gives it a new address or a new token. */
export async function addMachine(deps: AddMachineDeps, request: NewMachine): Promise<RemoteMachine> {
  const { access, code } = parseAddress(request);
  const connector = deps.machines.connectorFor(access);
  try {
    const token = await (connector instanceof SshConnector
      ? pairOverSsh(deps, connector, request)
      : pair(connector, code ?? ''));
    const machine = await store(deps, request, access, connector, token);
    await waitUntil(deps.clock, machine, REQUEST_TIMEOUT_MS, () => machine.isReachable);
    return machine;
  } catch (error) {
    const problem = connector.explainFailure?.();
    connector.disconnect();
    // These codes would make the client think that it has lost the hub, or its own pairing.
    if (error instanceof ConnectionError || errorCode(error) === 'unauthorized') {
      const { message, remedy } = error as RoamError;
      throw new RoamError('machine-unreachable', `"${request.name}" was not added. ${problem ?? message}`, remedy);
    }
    throw error;
  }
}
