// The chart as the test installs it, and its hub as a paired browser reaches it.

import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/expect.ts';
import { CHECKOUT } from '../../support/roam.ts';
import { Session } from '../../support/session.ts';
import type { Cluster } from './cluster.ts';
import { serveGitRemote } from './git-remote.ts';
import { IMAGE_NAME } from './image.ts';

export const HUB = 'roam-hub-0';
export const WORKERS = ['roam-worker-0', 'roam-worker-1', 'roam-worker-2'];

const SCRIPTED_PROFILE = {
  command: ['node', '/opt/agents/scripted.mjs', '--hooks', '--shows-past'],
  app: 'scripted',
  hooks: 'own',
  new_args: ['--new', '{conversation}'],
  resume_args: ['--resume', '{conversation}'],
  conversation_files: ['{conversation}.said'],
  input: { prompt: '^> ', enter_delay_ms: 0, clear: ['C-c'] },
  signed_in: { env: ['SCRIPTED_KEY'], remedy: 'Set SCRIPTED_KEY.' },
};

const VALUES = {
  image: { repository: IMAGE_NAME },
  ingress: { host: 'roam.example.com' },
  config: { default_agent: 'scripted', agents: { scripted: SCRIPTED_PROFILE } },
  git: { name: 'The "pool" agent', email: 'agent@example.com', credentialsSecret: 'git' },
  workers: {
    config: { max_working: 2 },
    envFrom: [{ secretRef: { name: 'agent-keys' } }],
    setup: 'echo "$(printenv SCRIPTED_KEY) $$" > ~/signed-in',
    drainSeconds: 30,
  },
};

export class Release {
  readonly cleanUps = [];
  /** The hub's API, with a paired device's token. */
  api;
  private readonly cluster: Cluster;
  private remoteUrl: string;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  async createSecrets() {
    const { url, credentials } = await serveGitRemote(this.cluster.folder);
    this.remoteUrl = url;
    await this.cluster.kubectl('create', 'secret', 'generic', 'git', `--from-literal=credentials=${credentials}`);
    await this.cluster.kubectl('create', 'secret', 'generic', 'agent-keys', '--from-literal=SCRIPTED_KEY=dummy-key');
  }

  /** Returns what Helm printed. */
  helm(action: 'install' | 'upgrade' | 'template', ...flags: string[]) {
    return this.cluster.helm(
      [action, 'roam', join(CHECKOUT, 'deploy/helm'), '--values=-', ...flags],
      JSON.stringify(VALUES),
    );
  }

  scale = (replicas: number) => this.cluster.kubectl('scale', 'statefulset', 'roam-worker', `--replicas=${replicas}`);

  async joinToken() {
    return atob((await this.cluster.get('secret', 'roam-join')).data.token);
  }

  /** The address of the Service to which the Ingress sends this host's requests. */
  private async routeOf(wanted: string) {
    const { rules } = (await this.cluster.get('ingress', 'roam')).spec;
    const { service } = rules.find(({ host }) => host === wanted).http.paths[0].backend;
    const { clusterIP, ports } = (await this.cluster.get('service', service.name)).spec;
    return `http://${clusterIP}:${ports.find(({ name }) => name === service.port.name).port}`;
  }

  /** Call this after a new install, whose Service has a new address. */
  async reconnect() {
    this.api = bearer(this, await this.routeOf(VALUES.ingress.host), this.api.token);
  }

  /** Opens a pairing link, with the headers that an Ingress controller would pass. */
  async pair(link: URL) {
    const url = await this.routeOf(link.host);
    const headers = { host: link.host, origin: link.origin, 'content-type': 'application/json' };
    const outgoing = request(`${url}/api/v1/devices`, { method: 'POST', headers });
    const [response] = await once(
      outgoing.end(JSON.stringify({ code: link.hash.slice(1), name: 'browser' })),
      'response',
    );
    const paired = await json(response);
    expect(paired).toMatchObject({ device: { name: 'browser' } });
    this.api = bearer(this, url, paired.token);
  }

  /** Waits until exactly the hub and this many workers run, and the hub reaches each of them. */
  async hasWorkers(count: number) {
    const workers = WORKERS.slice(0, count);
    await this.cluster.settlesOn(HUB, ...workers);
    const reachable = (machines) => machines.filter((machine) => machine.reachable).map(({ name }) => name);
    await expect
      .poll(() => this.api.get('/machines').then((all) => reachable(all).sort(), String))
      .toEqual(['local', ...workers]);
  }

  /** Dispatches an agent with the CLI in the hub's pod. */
  async dispatch(name: string, prompt: string) {
    const flags = ['--json', '--on', 'auto', '--repo', this.remoteUrl, '--name', name];
    const { id } = JSON.parse(await this.cluster.ok(HUB, 'roam', 'run', ...flags, prompt));
    return Object.assign(new Session(this, id), { name });
  }

  /** How many sessions are in each state on each machine, such as `{ 'waiting on auto': 2 }`. */
  async census() {
    const counts = {};
    for (const { state, machine } of await this.api.get('/sessions')) {
      const key = `${state} on ${machine}`;
      counts[key] = (counts[key] ?? 0) + 1;
    }
    return counts;
  }
}

/** Has an agent run a shell line, and returns what that printed. */
export async function runIn(agent: Session, line: string): Promise<string> {
  return (await agent.ask(`[run ${line}]`)).reply.trim();
}
