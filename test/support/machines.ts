// A hub and its machines, each a real server with a home of its own.

import { userInfo } from 'node:os';
import { findProgram } from '../../scripts/programs.ts';
import { badLink } from './bad-link.ts';
import { expect } from './expect.ts';
import { test as base } from './project.ts';
import { Roam } from './roam.ts';
import { Scripted } from './scripted.ts';
import { listenWithSshd } from './sshd.ts';

export function setUpLoginShell(machine: Roam, { hasRoam = true } = {}) {
  if (hasRoam) machine.write('login/bin/roam', `#!/bin/sh\nexec ${machine.shellCommand} "$@"\n`, 0o755);
  // As on a real machine, only the login shell knows where roam is.
  machine.write('.bash_profile', `export PATH=${machine.folder}/login/bin:${machine.env.PATH}\n`);
}

/** Gives the hub an `ssh` that reads a config of the test's own, in which `alias` is this sshd. */
export function configureSsh(hub: Roam, alias: string, { address, port, userKey }) {
  const settings = [`HostName ${address}`, `Port ${port}`, `User ${userInfo().username}`, `IdentityFile ${userKey}`];
  const trust = [
    'IdentitiesOnly yes',
    'StrictHostKeyChecking accept-new',
    `UserKnownHostsFile ${hub.folder}/known_hosts`,
  ];
  hub.write(`ssh.d/${alias}`, `Host ${alias}\n${[...settings, ...trust].join('\n')}\n`);
  const config = hub.write('ssh_config', `Include ${hub.folder}/ssh.d/*\n`);
  hub.write('ssh-bin/ssh', `#!/bin/sh\nexec ${findProgram('ssh')} -F ${config} "$@"\n`, 0o755);
  if (!hub.env.PATH.startsWith(hub.folder)) hub.env.PATH = `${hub.folder}/ssh-bin:${hub.env.PATH}`;
}

/** Lets the hub reach the machine as `ssh://ALIAS`, through the `badLink` that this returns. */
export async function setUpSsh(hub: Roam, machine: Roam, alias: string, { sshdSettings = [], hasRoam = true } = {}) {
  setUpLoginShell(machine, { hasRoam });
  const { port, userKey } = await listenWithSshd(machine, sshdSettings);
  const link = await badLink(hub, port);
  configureSsh(hub, alias, { address: '127.0.0.1', port: link.port, userKey });
  return link;
}

/** Replaces a link's port with that of a proxy which the test can break. */
async function throughBadLink(owner: Roam, text: string) {
  const url = new URL(text);
  const link = await badLink(owner, Number(url.port));
  url.port = link.port;
  return { link, url: url.href };
}

export class Fleet {
  readonly hub: Roam;
  readonly machines: Roam[] = [];

  constructor(hub: Roam) {
    this.hub = hub;
  }

  /** A server that the hub does not know yet. Its `scripted` is its scripted agent. */
  create(settings?: string) {
    const machine = new Roam();
    this.machines.push(machine);
    machine.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
    const scripted = new Scripted(machine);
    if (settings) scripted.configure(settings);
    return Object.assign(machine, { scripted });
  }

  /** Adds a machine by `url`, by `ssh`, or has it `join`. Its `link` carries the connection, and is a `badLink`. */
  async add(name: string, how: 'url' | 'ssh' | 'join' = 'url', machine = this.create()) {
    const { hub } = this;
    let link: Awaited<ReturnType<typeof badLink>>;
    if (how === 'ssh') {
      link = await setUpSsh(hub, machine, name);
      await hub.api.post('/machines', { name, address: `ssh://${name}`, env: hub.env });
    } else if (how === 'url') {
      const [pairing] = await Promise.all([machine.api.post('/pairings'), hub.up()]);
      const broken = await throughBadLink(hub, pairing.url);
      link = broken.link;
      await hub.api.post('/machines', { name, address: broken.url });
    } else {
      const [token] = await Promise.all([hub.api.post('/join-tokens', {}), machine.up()]);
      const broken = await throughBadLink(hub, token.url);
      link = broken.link;
      await machine.api.post('/hub', { name, link: broken.url });
    }
    await this.becomes(name, { reachable: true });
    return Object.assign(machine, { name, link });
  }

  show = async (name: string) => (await this.hub.api.get('/machines')).find((machine) => machine.name === name);

  becomes(name: string, fields) {
    return expect.poll(() => this.show(name), { timeout: 60_000 }).toMatchObject(fields);
  }

  /** Ends the machine's connections, and lets no new one through until `reconnect`. */
  async disconnect({ name, link }) {
    link.refuse();
    await this.becomes(name, { reachable: false });
  }

  async reconnect({ name, link }) {
    link.recover();
    await this.becomes(name, { reachable: true });
  }

  async dispose() {
    // A hub would start a machine's server again over SSH.
    await this.hub.down();
    await Promise.all(this.machines.map((machine) => machine.dispose()));
  }
}

/** `roam`, `scripted` and `project` are the hub's. */
export const test = base.extend({
  fleet: async ({ roam, scripted: _ }, use) => {
    const fleet = new Fleet(roam);
    await use(fleet);
    await fleet.dispose();
  },
});
