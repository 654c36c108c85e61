// Stands in for one node's kubelet, and for a provisioner that gives each claim a folder.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlPlane } from './control-plane.ts';
import { buildImage, type Image } from './image.ts';
import type { Network } from './network.ts';
import { Pod } from './pod.ts';

export class Kubelet {
  readonly controlPlane: ControlPlane;
  readonly network: Network;
  readonly folder: string;
  readonly logs: string;
  readonly image: Image;
  /** Every pod that has run here, by uid. */
  private readonly pods = new Map<string, Pod>();
  private isStopped = false;

  constructor(controlPlane: ControlPlane, network: Network, folder: string, logs: string) {
    this.controlPlane = controlPlane;
    this.network = network;
    this.folder = folder;
    this.logs = logs;
    this.image = buildImage(folder);
  }

  async start() {
    const { controlPlane } = this;
    const room = { cpu: '16', memory: '64Gi', pods: '20' };
    const status = { capacity: room, allocatable: room, conditions: [{ type: 'Ready', status: 'True' }] };
    await controlPlane.api('POST', '/api/v1/nodes', { metadata: { name: 'node' }, status });
    controlPlane.watch('/api/v1/persistentvolumeclaims', (claim) => this.provision(claim));
    controlPlane.watch('/api/v1/pods', (object, isDeleted) => this.update(object, isDeleted));
  }

  private async provision({ metadata: { uid, name, namespace }, spec }) {
    const path = join(this.folder, 'claims', uid);
    if (!mkdirSync(path, { recursive: true })) return;
    const volume = { capacity: spec.resources.requests, accessModes: spec.accessModes, hostPath: { path } };
    await this.controlPlane.api('POST', '/api/v1/persistentvolumes', {
      metadata: { name: uid },
      spec: { ...volume, claimRef: { uid, name, namespace } },
    });
  }

  private async update(object, isDeleted: boolean) {
    const { uid, deletionTimestamp, deletionGracePeriodSeconds } = object.metadata;
    if (!object.spec.nodeName || this.isStopped) return;
    const isNew = !this.pods.has(uid);
    if (isNew) this.pods.set(uid, new Pod(this, object));
    if (deletionTimestamp || isDeleted) await this.pods.get(uid).end(deletionGracePeriodSeconds ?? 0);
    else if (isNew) await this.pods.get(uid).run();
  }

  /** The latest pod with this name. */
  pod(name: string): Pod {
    return [...this.pods.values()].findLast(({ object }) => object.metadata.name === name);
  }

  async stop() {
    this.isStopped = true;
    await Promise.all([...this.pods.values()].map((pod) => pod.kill()));
  }
}
