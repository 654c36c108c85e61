// The routes with which a hub's owner adds, lists and removes machines, and those on which machines dial in.

import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import { API_PREFIX } from '@roam/protocol/sockets';
import { pluralize } from '@roam/protocol/work-text';
import type { FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { deviceIdOf } from '../../access/principal.ts';
import type { HubDirectory } from '../../hub/hub-directory.ts';
import type { Outbox } from '../../hub/outbox/outbox.ts';
import { type AddMachineDeps, addMachine } from '../../machines/add-machine.ts';
import type { Capacity } from '../../machines/capacity.ts';
import { DIAL_PATHS, DialInConnector } from '../../machines/connectors/dial-in-connector.ts';
import type { Joins } from '../../machines/joins.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { RemoteSessions } from '../../machines/remote-sessions.ts';
import { type Api, bearerToken } from '../api.ts';

interface MachineRouteDeps extends AddMachineDeps {
  hubDirectory: HubDirectory;
  remoteSessions: RemoteSessions;
  outbox: Outbox;
  joins: Joins;
  capacity: Capacity;
}

export function machineRoutes(api: Api, deps: MachineRouteDeps): void {
  const { machines, hubDirectory, remoteSessions, outbox, joins, capacity } = deps;
  const describe = ({ name }: RemoteMachine) =>
    hubDirectory.listMachines().find((machine) => machine.name === name) as Machine;

  async function loadOf(name: string): Promise<Machine['load']> {
    const machine = machines.named(name);
    if (machine === LOCAL_MACHINE) return capacity.load();
    if (!machine?.isResponsive) return null;
    return (await machine.whileResponsive(machine.call('GET /hub/status').catch(() => undefined)))?.load ?? null;
  }

  api.route('GET /machines', () =>
    Promise.all(hubDirectory.listMachines().map(async (machine) => ({ ...machine, load: await loadOf(machine.name) }))),
  );

  api.route('POST /machines', async ({ body }) => describe(await addMachine(deps, body)));

  api.route('DELETE /machines/:name', async ({ params }) => {
    const machine = machines.find(params.name);
    if (machine === LOCAL_MACHINE)
      throw new RoamError('refused', '"local" is this server itself.', 'Name another machine.');
    const removed = describe(machine);
    const ids = remoteSessions.onMachine(machine).map(({ view }) => view.id);
    const undelivered = outbox.giveUpOn(ids, `The machine "${machine.name}" was removed.`);
    const notes = undelivered.length === 0 ? [] : [`${pluralize(undelivered.length, 'message')} had not reached it:`];
    notes.push(...undelivered.map(({ text }) => `  ${text}`));
    if (!(await machines.remove(machine)))
      notes.push(
        `It could not be told, so it still lists this hub. Run \`${removed.kind === 'joined' ? 'roam leave' : 'roam devices revoke'}\` there.`,
      );
    return { ...removed, notes };
  });

  api.route('POST /join-tokens', ({ body, principal }) => joins.createLink(body, deviceIdOf(principal)));
  api.route('POST /joins', ({ body }) => joins.join(body));

  const callers = new WeakMap<FastifyRequest, RemoteMachine>();
  /** A machine is no principal, so its token opens only these two sockets. */
  function addDialRoute(
    path: string,
    accept: (socket: WebSocket, connector: DialInConnector, machine: RemoteMachine) => void,
  ): void {
    async function identify(request: FastifyRequest): Promise<void> {
      const machine = await joins.withToken(bearerToken(request) ?? '');
      if (machine?.connector instanceof DialInConnector) return void callers.set(request, machine);
      throw new RoamError(
        'unauthorized',
        'That is not the token of a machine of this hub.',
        'Join the hub with `roam join`.',
      );
    }
    api.app.get(
      API_PREFIX + path,
      { websocket: true, schema: { hide: true }, onRequest: identify },
      (socket, request) => {
        const machine = callers.get(request) as RemoteMachine;
        if (machines.get(machine.id)) accept(socket, machine.connector as DialInConnector, machine);
        else socket.terminate();
      },
    );
  }
  addDialRoute(DIAL_PATHS.control, async (socket, connector, machine) => {
    if (await connector.acceptControl(socket)) machine.connection.connect();
  });
  addDialRoute(DIAL_PATHS.stream, (socket, connector) => connector.acceptStream(socket));
}
