// A cluster with one node, and what a user of the chart does with it.

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect } from '../../support/expect.ts';
import { CHECKOUT } from '../../support/roam.ts';
import { ControlPlane } from './control-plane.ts';
import { Kubelet } from './kubelet.ts';
import { Network } from './network.ts';

export const NAMESPACE = 'agents';

/** The output of each container, and of each program of the control plane. */
const LOGS = join(CHECKOUT, 'test-results/kubernetes');

export class Cluster {
  readonly folder = mkdtempSync(join(homedir(), 'cluster-'));
  readonly network = new Network(this.folder);
  readonly controlPlane = new ControlPlane(this.folder, LOGS);
  readonly kubelet = new Kubelet(this.controlPlane, this.network, this.folder, LOGS);

  async start() {
    rmSync(LOGS, { recursive: true, force: true });
    mkdirSync(LOGS, { recursive: true });
    await this.controlPlane.start();
    this.network.serveServices(this.controlPlane);
    await this.kubelet.start();
    const labels = ['enforce', 'warn'].map((mode) => `pod-security.kubernetes.io/${mode}=restricted`);
    await this.kubectl('create', 'namespace', NAMESPACE);
    await this.kubectl('label', 'namespace', NAMESPACE, ...labels);
  }

  async stop() {
    await this.kubelet.stop();
    await this.controlPlane.stop();
  }

  kubectl = (...args: string[]) => this.controlPlane.run('kubectl', ['--namespace', NAMESPACE, ...args]);
  helm = (args: string[], input?: string) => this.controlPlane.run('helm', ['--namespace', NAMESPACE, ...args], input);
  get = async (...args: string[]) => JSON.parse(await this.kubectl('get', ...args, '--output=json'));

  /** Stands in for `kubectl exec`, which needs a real kubelet. */
  exec(podName: string, command: string[]) {
    const pod = this.kubelet.pod(podName);
    const name = pod.object.metadata.annotations['kubectl.kubernetes.io/default-container'];
    return pod.runs.get(name).container.exec(command);
  }

  /** Runs a command that must succeed, and returns what it printed. */
  async ok(podName: string, ...command: string[]) {
    const { code, stdout, stderr } = await this.exec(podName, command);
    expect(code, `${command.join(' ')} in ${podName}: ${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  /** Waits until the namespace has exactly these pods, all ready and of their StatefulSet's latest revision. */
  async settlesOn(...names: string[]) {
    const list = async (path: string) => (await this.controlPlane.api('GET', path)).items;
    const states = async () => {
      if (this.controlPlane.failures.length > 0) throw this.controlPlane.failures[0];
      const revisions = (await list(`/apis/apps/v1/namespaces/${NAMESPACE}/statefulsets`))
        .filter(({ metadata, status }) => status.observedGeneration === metadata.generation)
        .map(({ status }) => status.updateRevision);
      return (await list(`/api/v1/namespaces/${NAMESPACE}/pods`)).map(({ metadata, status }) => {
        if (metadata.deletionTimestamp) return `${metadata.name} is terminating`;
        if (!revisions.includes(metadata.labels['controller-revision-hash'])) return `${metadata.name} is outdated`;
        const isReady = status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');
        return isReady ? metadata.name : `${metadata.name} is not ready`;
      });
    };
    await expect.poll(states, { intervals: [300], timeout: 150_000 }).toEqual(names);
  }
}
