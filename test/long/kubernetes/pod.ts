// The life of one pod: its init containers, its containers with their probes and restarts, its status, and its end.

import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Container } from './container.ts';
import { IMAGE_NAME } from './image.ts';
import type { Kubelet } from './kubelet.ts';
import { NODE_ADDRESS } from './network.ts';
import { expand, PodInputs, requireOnly } from './pod-inputs.ts';

/** The real kubelet waits longer after each failure. */
const RESTART_DELAY_MS = 2000;

/** The fields that the stand-in carries out, that only the control plane reads, or that docs/kubernetes.md lists as not run. */
const POD_FIELDS = `containers initContainers volumes securityContext hostname terminationGracePeriodSeconds restartPolicy
  automountServiceAccountToken enableServiceLinks serviceAccount serviceAccountName dnsPolicy subdomain
  nodeName schedulerName priority preemptionPolicy tolerations`;
const CONTAINER_FIELDS = `name image imagePullPolicy command args env envFrom volumeMounts ports securityContext resources
  readinessProbe livenessProbe lifecycle terminationMessagePath terminationMessagePolicy`;

/** Resolves when the time is up or the container has ended, and says whether it still runs. */
const runsAfter = (container: Container, ms: number) =>
  Promise.race([container.exited, delay(ms, undefined, { ref: false })]).then(() => container.isRunning);

export class Pod {
  /** The latest run of each container, by name. */
  readonly runs = new Map<string, { container: Container; restartCount: number; ready: boolean }>();
  readonly object;
  readonly network;
  private readonly kubelet: Kubelet;
  private readonly inputs: PodInputs;
  private readonly folder: string;
  private readonly path: string;
  private isInitialized = false;
  private isEnding = false;
  private lastReport: Promise<unknown> = Promise.resolve();

  constructor(kubelet: Kubelet, object) {
    const { metadata, spec } = object;
    requireOnly(spec, POD_FIELDS);
    if (spec.enableServiceLinks) throw new Error('The stand-in for the kubelet sets no variables for Services.');
    this.kubelet = kubelet;
    this.object = object;
    this.inputs = new PodInputs(kubelet.controlPlane, object);
    this.folder = join(kubelet.folder, 'pods', metadata.uid);
    this.path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
    this.network = kubelet.network.addPod();
  }

  async run() {
    const { initContainers = [], containers } = this.object.spec;
    await this.inputs.createVolumes(join(this.folder, 'volumes'));
    for (const spec of initContainers)
      while (!this.isEnding && (await this.runOnce(spec)) !== 0) await delay(RESTART_DELAY_MS);
    this.isInitialized = true;
    const keepRunning = async (spec) => {
      while (!this.isEnding) await this.runOnce(spec).then(() => delay(RESTART_DELAY_MS));
    };
    await Promise.all(containers.map(keepRunning));
  }

  logOf(containerName: string) {
    return join(this.kubelet.logs, `${this.object.metadata.name}.${containerName}.log`);
  }

  private async runOnce(spec) {
    requireOnly(spec, CONTAINER_FIELDS);
    requireOnly(spec.securityContext, 'allowPrivilegeEscalation capabilities');
    if (!spec.image.startsWith(`${IMAGE_NAME}:`)) throw new Error(`There is no image ${spec.image}.`);
    const { image, network, controlPlane } = this.kubelet;
    const env = await this.inputs.environmentOf(spec);
    if (this.isEnding) return undefined;
    const [command, args] = [spec.command, spec.args].map((words) => words?.map((word) => expand(word, env)));
    const container = new Container({
      ...{ image, env, hostname: this.object.spec.hostname, securityContext: this.object.spec.securityContext },
      root: join(this.folder, randomUUID()),
      log: this.logOf(spec.name),
      networkFile: this.network.file,
      command: [...(command ?? image.entrypoint), ...(args ?? (command ? [] : image.cmd))],
      mounts: [{ source: network.hostsFile, path: '/etc/hosts', readOnly: true }, ...this.inputs.mountsOf(spec)],
    });
    const run = { container, restartCount: (this.runs.get(spec.name)?.restartCount ?? -1) + 1, ready: false };
    this.runs.set(spec.name, run);
    const setReady = (ready: boolean) => {
      run.ready = ready && container.isRunning;
      this.report();
    };
    setReady(!spec.readinessProbe);
    const onAlive = (isAlive: boolean) => isAlive || this.stop(spec, this.object.spec.terminationGracePeriodSeconds);
    controlPlane.inBackground(() => this.repeatProbe(spec, spec.readinessProbe, setReady));
    controlPlane.inBackground(() => this.repeatProbe(spec, spec.livenessProbe, onAlive));
    await container.exited;
    setReady(false);
    return container.exitCode;
  }

  /** Calls `onVerdict` after each success, and after enough failures in a row. */
  private async repeatProbe(spec, probe, onVerdict: (isGood: boolean) => unknown) {
    if (!probe) return;
    requireOnly(probe, 'exec httpGet periodSeconds timeoutSeconds successThreshold failureThreshold');
    const { container } = this.runs.get(spec.name);
    for (let failures = 0; (await runsAfter(container, probe.periodSeconds * 1000)) && !this.isEnding; ) {
      failures = (await this.passes(spec, probe)) ? 0 : failures + 1;
      if (failures === 0 || failures >= probe.failureThreshold) await onVerdict(failures === 0);
    }
  }

  async passes(spec, { exec, httpGet, timeoutSeconds }): Promise<boolean> {
    const timeout = timeoutSeconds * 1000;
    if (exec) return (await this.runs.get(spec.name).container.exec(exec.command, { timeout })).code === 0;
    const port = spec.ports.find(({ name }) => name === httpGet.port)?.containerPort ?? httpGet.port;
    return fetch(`http://${this.network.address}:${port}${httpGet.path}`, {
      signal: AbortSignal.timeout(timeout),
    }).then(
      (response) => response.text().then(() => response.ok),
      () => false,
    );
  }

  /** Runs the preStop hook and then sends SIGTERM. SIGKILL follows when the grace period is over. */
  private async stop(spec, graceSeconds: number) {
    const container = this.runs.get(spec.name)?.container;
    if (!container?.isRunning) return;
    const killed = runsAfter(container, graceSeconds * 1000).then(() => container.signal('SIGKILL'));
    if (spec.lifecycle) {
      requireOnly(spec.lifecycle, 'preStop');
      const { code, stdout, stderr } = await container.exec(spec.lifecycle.preStop.exec.command);
      appendFileSync(this.logOf(spec.name), `${stdout}${stderr}preStop exited with ${code}\n`);
    }
    await container.signal('SIGTERM');
    await Promise.all([killed, container.exited]);
  }

  /** Stops the containers, and then tells the API server that the pod is gone. */
  async end(graceSeconds: number) {
    if (this.isEnding) return;
    this.isEnding = true;
    const { metadata, spec } = this.object;
    await Promise.all(
      [...(spec.initContainers ?? []), ...spec.containers].map((each) => this.stop(each, graceSeconds)),
    );
    this.network.remove();
    await this.lastReport;
    await this.tell('DELETE', this.path, { gracePeriodSeconds: 0, preconditions: { uid: metadata.uid } });
  }

  /** Ends every process at once, as when the node loses power. */
  async kill() {
    this.isEnding = true;
    await Promise.all(
      [...this.runs.values()].map(({ container }) => container.signal('SIGKILL').then(() => container.exited)),
    );
  }

  /** The pod's object may be gone, or replaced by a newer pod's, in which case nobody needs to be told. */
  private tell(method: string, path: string, body: object) {
    const { controlPlane } = this.kubelet;
    return controlPlane.api(method, path, body).catch((error) => {
      if (![404, 409].includes(error.code) && !/metadata\.uid/.test(error.message)) controlPlane.failures.push(error);
    });
  }

  private report() {
    const metadata = { uid: this.object.metadata.uid };
    this.lastReport = this.lastReport.then(() =>
      this.tell('PATCH', `${this.path}/status`, { metadata, status: this.status() }),
    );
  }

  private status() {
    const containerStatuses = this.object.spec.containers.map(({ name, image }) => {
      const { container, ready = false, restartCount = 0 } = this.runs.get(name) ?? {};
      const state = container?.isRunning ? { running: { startedAt: container.startedAt } } : { waiting: {} };
      return { name, image, imageID: image, ready, restartCount, state };
    });
    const isReady = containerStatuses.every(({ ready }) => ready);
    const conditions = { Initialized: this.isInitialized, ContainersReady: isReady, Ready: isReady };
    return {
      phase: this.isInitialized ? 'Running' : 'Pending',
      hostIP: NODE_ADDRESS,
      podIP: this.network.address,
      conditions: Object.entries(conditions).map(([type, holds]) => ({ type, status: holds ? 'True' : 'False' })),
      containerStatuses,
    };
  }
}
