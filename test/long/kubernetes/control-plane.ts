// A real Kubernetes control plane: etcd, the API server, the controller manager and the scheduler.

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect } from '../../support/expect.ts';
import { NODE_ADDRESS, SERVICE_RANGE } from './network.ts';

const API_URL = 'https://127.0.0.1:6443';
const ETCD_URL = 'http://127.0.0.1:2379';

export class ControlPlane {
  /** What has gone wrong in the stand-ins, which work in the background. */
  readonly failures: Error[] = [];
  private readonly folder: string;
  private readonly logs: string;
  private readonly kubeconfig: string;
  private readonly certificate: string;
  private readonly token = randomUUID();
  private readonly programs: ChildProcess[] = [];

  constructor(folder: string, logs: string) {
    this.folder = folder;
    this.logs = logs;
    this.kubeconfig = join(folder, 'kubeconfig');
    this.certificate = join(folder, 'certificates/apiserver.crt');
  }

  async start() {
    const { folder, kubeconfig, token } = this;
    const [key, tokens] = [join(folder, 'accounts.key'), join(folder, 'tokens.csv')];
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(key, privateKey.export({ type: 'pkcs1', format: 'pem' }));
    writeFileSync(tokens, `${token},admin,admin,system:masters\n`);
    const config = {
      clusters: [{ name: 'test', cluster: { server: API_URL, 'certificate-authority': this.certificate } }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    };
    writeFileSync(kubeconfig, JSON.stringify(config), { mode: 0o600 });

    this.launch('etcd', { 'data-dir': 'etcd', 'listen-client-urls': ETCD_URL, 'advertise-client-urls': ETCD_URL });
    this.launch('kube-apiserver', {
      'etcd-servers': ETCD_URL,
      'bind-address': '127.0.0.1',
      'advertise-address': NODE_ADDRESS,
      'cert-dir': 'certificates',
      'token-auth-file': tokens,
      'authorization-mode': 'RBAC',
      'service-cluster-ip-range': SERVICE_RANGE,
      'service-account-issuer': API_URL,
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      // The stand-in for the kubelet sends no heartbeats, so nothing may judge its node's health.
      'disable-admission-plugins': 'TaintNodesByCondition',
    });
    await expect.poll(() => this.send('GET', '/readyz').then((answer) => answer.resume().statusCode, String)).toBe(200);
    const client = { kubeconfig, 'leader-elect': false, 'secure-port': 0 };
    this.launch('kube-controller-manager', { ...client, controllers: '*,-node-lifecycle-controller' });
    this.launch('kube-scheduler', client);
  }

  private launch(program: string, flags: object) {
    const log = openSync(join(this.logs, `${program}.log`), 'a');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    this.programs.push(spawn(program, args, { cwd: this.folder, stdio: ['ignore', log, log] }));
  }

  stop() {
    return Promise.all(this.programs.map((program) => program.kill('SIGKILL') && once(program, 'exit')));
  }

  private async send(method: string, path: string, body?: object) {
    const type = method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json';
    const text = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': type,
      'content-length': Buffer.byteLength(text),
    };
    const outgoing = request(API_URL + path, { method, headers, ca: readFileSync(this.certificate), agent: false });
    const [response] = await once(outgoing.end(text), 'response');
    return response;
  }

  async api(method: string, path: string, body?: object) {
    const response = await this.send(method, path, body);
    const result = await json(response);
    if (response.statusCode >= 300)
      throw Object.assign(new Error(`${method} ${path}: ${result.message}`), { code: result.code });
    return result;
  }

  /** Calls `onObject` for each object of a collection, and again at each change. */
  watch(path: string, onObject: (object, isDeleted: boolean) => unknown) {
    const follow = async () => {
      // Without a version, the API server first waits for its cache to catch up, which this etcd cannot confirm.
      const input = await this.send('GET', `${path}?watch=true&resourceVersion=0&timeoutSeconds=7200`);
      // The watch is cut off when the control plane stops.
      createInterface({ input })
        .on('error', () => {})
        .on('line', (line) => {
          const { type, object } = JSON.parse(line);
          if (type === 'ERROR') this.failures.push(new Error(`The watch of ${path} failed: ${object.message}`));
          else this.inBackground(async () => onObject(object, type === 'DELETED'));
        });
    };
    this.inBackground(follow);
  }

  inBackground(work: () => Promise<unknown>) {
    work().catch((error) => this.failures.push(error));
  }

  /** Runs kubectl or helm against this cluster, and returns what it printed. */
  async run(program: string, args: string[], input = ''): Promise<string> {
    const running = promisify(execFile)(program, args, { env: { ...process.env, KUBECONFIG: this.kubeconfig } });
    running.child.stdin.on('error', () => {}).end(input);
    const { stdout, stderr } = await running;
    // The API server only warns of a StatefulSet whose pods it would refuse, and of a field that it does not know.
    expect(stderr).not.toMatch(/warning/i);
    return stdout;
  }
}
