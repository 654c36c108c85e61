// The three servers: a hub, a machine that it reaches through sshd, and a machine that dials it.

import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { nodeTransport } from '../../../apps/cli/src/server/node-transport.ts';
import { connectInFolder } from '../../../packages/home/src/unix-socket.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { configureSsh, setUpLoginShell, test as withFleet } from '../../support/machines.ts';
import { childrenOf, processesIn } from '../../support/processes.ts';
import { test as withProject } from '../../support/project.ts';
import type { Roam } from '../../support/roam.ts';
import { listenWithSshd } from '../../support/sshd.ts';
import { canMakeNamespaces, type Host, Network } from './network.ts';

function argumentsOf(pid: number) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

export class Server {
  /** As the hub calls it. */
  readonly name: string;
  readonly roam: Roam;
  readonly host: Host;
  /** Leads to the server's Unix socket, which no fault of the network touches. Unlike `roam.api`, it starts no server. */
  readonly transport;

  constructor(name: string, roam: Roam, host: Host) {
    this.name = name;
    this.roam = roam;
    this.host = host;
    roam.program = [...host.enter, ...roam.program];
    this.transport = nodeTransport({
      url: 'http://localhost',
      token: () => readFileSync(join(roam.home, 'owner.key'), 'utf8').trim(),
      createConnection: () => connectInFolder(roam.home, 'server.sock'),
      remedy: 'Try again.',
    });
  }

  /** The processes of this machine that have this argument. The server's is `serve`, also while it is starting. */
  processesWith(argument: string) {
    return processesIn(this.roam.folder).filter((pid) => argumentsOf(pid).includes(argument));
  }

  /** What the server has stored of the moves, messages and dispatches that are on their way between machines. */
  listUnfinished() {
    const database = new Sqlite(join(this.roam.home, 'roam.db'), { readonly: true });
    const tables = ['moves', 'departures', 'arrivals', 'outbox', 'pending_dispatches'];
    const rows = tables.flatMap((table) => database.prepare(`SELECT '${table}' AS "table", * FROM ${table}`).all());
    database.close();
    const packages = join(this.roam.home, 'moves');
    return [...rows, ...(existsSync(packages) ? readdirSync(packages) : [])];
  }
}

export class Servers {
  readonly network: Network;
  readonly hub: Server;
  readonly overSsh: Server;
  readonly joined: Server;
  readonly all: Server[];
  /** These run before any server is stopped, also if the test is interrupted. */
  readonly cleanUps: (() => unknown)[] = [];
  private sshdPid = 0;

  constructor(network: Network, all: Server[]) {
    this.network = network;
    this.all = all;
    [this.hub, this.overSsh, this.joined] = all;
  }

  named = (name: string) => this.all.find((server) => server.name === name);

  /** sshd has one of these for each connection. */
  sshdConnections = () => childrenOf(this.sshdPid);

  async connect() {
    const { hub, overSsh, joined } = this;
    hub.roam.env.ROAM_HOST = hub.host.address;
    setUpLoginShell(overSsh.roam);
    const { pid, ...sshd } = await listenWithSshd(overSsh.roam, [], overSsh.host);
    this.sshdPid = pid;
    configureSsh(hub.roam, overSsh.name, { ...sshd, address: overSsh.host.address });
    const [token] = await Promise.all([hub.roam.api.post('/join-tokens', {}), joined.roam.up()]);
    await Promise.all([
      hub.roam.api.post('/machines', { name: overSsh.name, address: `ssh://${overSsh.name}`, env: hub.roam.env }),
      joined.roam.api.post('/hub', { name: joined.name, link: token.url }),
    ]);
    await this.areConnected();
  }

  areConnected() {
    const problems = async () => (await this.hub.roam.api.get('/machines')).map(({ problem }) => problem);
    return expect.poll(problems, { timeout: 90_000 }).toEqual([null, null, null]);
  }
}

export const test = mergeTests(withFleet, withProject).extend({
  // As an automatic fixture it is made before the servers, and ends after them.
  network: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { skip }) => {
      const isRootInCi = process.env.CI && process.getuid() === 0;
      skip(!isRootInCi && !canMakeNamespaces(), 'needs Linux and root, to make network namespaces');
      needs('unshare', 'nsenter', 'flock', 'ip', 'tc', 'ss', 'sshd', 'ssh');
      const network = new Network();
      await use(network);
      network.close();
    },
    { auto: true },
  ],
  async servers({ network, fleet, project: _ }, use) {
    const all = [new Server('local', fleet.hub, await network.addHost())];
    for (const name of ['server', 'laptop']) {
      const machine = fleet.create();
      machine.env.GIT_CONFIG_NOSYSTEM = '1';
      copyFileSync(join(fleet.hub.folder, '.gitconfig'), join(machine.folder, '.gitconfig'));
      all.push(new Server(name, machine, await network.addHost()));
    }
    const servers = new Servers(network, all);
    await use(servers);
    for (const cleanUp of servers.cleanUps) await cleanUp();
  },
});
