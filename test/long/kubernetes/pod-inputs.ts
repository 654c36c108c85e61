// Turns a pod's volumes into folders, and a container's variables into values, as the kubelet does.

import { chmodSync, chownSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlPlane } from './control-plane.ts';

const SET_GROUP_ID = 0o2000;

/** Throws if the spec has a field that the stand-in would ignore, so that the chart cannot rely on it untested. */
export function requireOnly(spec: object, fields: string) {
  const unknown = Object.keys(spec).filter((key) => !fields.split(/\s+/).includes(key));
  if (unknown.length > 0) throw new Error(`The stand-in for the kubelet does not support ${unknown.join(', ')}.`);
}

/** Expands $(NAME), and turns $$ into $. */
export const expand = (text: string, env: object) =>
  text.replace(/\$\$|\$\(([^)]*)\)/g, (whole, name) => (whole === '$$' ? '$' : (env[name] ?? whole)));

export class PodInputs {
  private readonly controlPlane: ControlPlane;
  private readonly pod;
  private readonly volumes = new Map<string, string>();

  constructor(controlPlane: ControlPlane, pod) {
    this.controlPlane = controlPlane;
    this.pod = pod;
  }

  private get(path: string) {
    return this.controlPlane.api('GET', `/api/v1/namespaces/${this.pod.metadata.namespace}/${path}`);
  }

  private async readSecret(name: string) {
    const entries = Object.entries((await this.get(`secrets/${name}`)).data);
    return Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]));
  }

  private readConfigMap = async (name: string) => (await this.get(`configmaps/${name}`)).data;

  async createVolumes(folder: string) {
    for (const volume of this.pod.spec.volumes) {
      requireOnly(volume, 'name persistentVolumeClaim emptyDir secret configMap');
      const { name, persistentVolumeClaim: claim } = volume;
      const path = claim ? await this.findClaim(claim.claimName) : await this.fill(join(folder, name), volume);
      this.applyFsGroup(path);
      this.volumes.set(name, path);
    }
  }

  private async findClaim(name: string) {
    const { volumeName } = (await this.get(`persistentvolumeclaims/${name}`)).spec;
    return (await this.controlPlane.api('GET', `/api/v1/persistentvolumes/${volumeName}`)).spec.hostPath.path;
  }

  private async fill(path: string, { emptyDir, secret, configMap }) {
    mkdirSync(path, { recursive: true });
    if (emptyDir) {
      chmodSync(path, 0o777);
      return path;
    }
    const data = await (secret ? this.readSecret(secret.secretName) : this.readConfigMap(configMap.name));
    const { items = Object.keys(data).map((key) => ({ key, path: key })), defaultMode } = secret ?? configMap;
    for (const item of items) writeFileSync(join(path, item.path), data[item.key], { mode: defaultMode });
    return path;
  }

  /** The folder still belongs to root. Under OnRootMismatch, the kubelet leaves the files of a used volume alone. */
  private applyFsGroup(path: string) {
    const { fsGroup, fsGroupChangePolicy } = this.pod.spec.securityContext;
    if (fsGroup === undefined) return;
    if (fsGroupChangePolicy !== 'OnRootMismatch') throw new Error('The stand-in supports only OnRootMismatch.');
    chownSync(path, 0, fsGroup);
    chmodSync(path, statSync(path).mode | 0o070 | SET_GROUP_ID);
  }

  mountsOf(container) {
    return container.volumeMounts.map((mount) => {
      requireOnly(mount, 'name mountPath subPath readOnly');
      const source = join(this.volumes.get(mount.name), mount.subPath ?? '');
      // A subPath that is missing is made as root, with the mode of the volume's own folder.
      if (!existsSync(source)) {
        mkdirSync(source, { recursive: true });
        chmodSync(source, statSync(this.volumes.get(mount.name)).mode);
      }
      return { source, path: mount.mountPath, readOnly: mount.readOnly };
    });
  }

  async environmentOf(container) {
    const env = {};
    for (const source of container.envFrom ?? []) {
      requireOnly(source, 'secretRef configMapRef');
      const { secretRef, configMapRef } = source;
      Object.assign(env, await (secretRef ? this.readSecret(secretRef.name) : this.readConfigMap(configMapRef.name)));
    }
    for (const { name, value = '', valueFrom } of container.env ?? [])
      env[name] = valueFrom ? await this.valueFrom(valueFrom) : expand(value, env);
    return env;
  }

  private async valueFrom(source) {
    requireOnly(source, 'fieldRef secretKeyRef');
    const { fieldRef, secretKeyRef } = source;
    if (secretKeyRef) return (await this.readSecret(secretKeyRef.name))[secretKeyRef.key];
    return fieldRef.fieldPath.split('.').reduce((object, key) => object[key], this.pod);
  }
}
