// The cluster's network: a bridge, a namespace on it for each pod, and stand-ins for kube-proxy and the cluster's DNS.
// It does not enforce NetworkPolicies.

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import type { ControlPlane } from './control-plane.ts';

export const NODE_ADDRESS = '10.244.0.1';
export const SERVICE_RANGE = '10.96.0.0/24';

const ip = (...args: string[]) => execFileSync('ip', args, { encoding: 'utf8' });

export class Network {
  /** Every container has this file as its /etc/hosts. */
  readonly hostsFile: string;
  private readonly folder: string;
  private readonly services = new Map();
  private readonly slices = new Map();
  private lastHost = 1;

  constructor(folder: string) {
    if (JSON.parse(ip('-json', 'link')).some(({ ifname, flags }) => ifname !== 'lo' && flags.includes('UP')))
      throw new Error('This is not a new network namespace. Start this test with `npm run test:kubernetes`.');
    this.folder = join(folder, 'network');
    mkdirSync(this.folder);
    this.hostsFile = join(this.folder, 'hosts');
    this.writeHosts();
    ip('link', 'set', 'lo', 'up');
    // A bridge with no address of its own changes it as pods come and go.
    ip('link', 'add', 'pods', 'address', '02:00:00:00:00:01', 'up', 'type', 'bridge');
    ip('address', 'add', `${NODE_ADDRESS}/24`, 'dev', 'pods');
  }

  /** Makes a pod's network namespace, with an address that no pod has had before. */
  addPod() {
    const host = ++this.lastHost;
    const address = NODE_ADDRESS.replace(/\d+$/, `${host}`);
    const file = join(this.folder, address);
    writeFileSync(file, '');
    execFileSync('unshare', [`--net=${file}`, 'true']);
    ip('link', 'add', `pod${host}`, 'up', 'master', 'pods', 'type', 'veth', 'peer', 'eth0', 'netns', file);
    execFileSync('nsenter', [`--net=${file}`, 'ip', '-batch', '-'], {
      input: `link set lo up\nlink set eth0 up\naddress add ${address}/24 dev eth0\nroute add default via ${NODE_ADDRESS}\n`,
    });
    const remove = () => {
      ip('link', 'delete', `pod${host}`);
      execFileSync('umount', ['--lazy', file]);
      rmSync(file, { force: true });
    };
    return { address, file, remove };
  }

  /** Gives each Service its name and address, and passes its connections to the ready pods in its EndpointSlices. */
  serveServices(controlPlane: ControlPlane) {
    controlPlane.watch('/apis/discovery.k8s.io/v1/endpointslices', (slice, isDeleted) =>
      isDeleted ? this.slices.delete(slice.metadata.uid) : this.slices.set(slice.metadata.uid, slice),
    );
    controlPlane.watch('/api/v1/services', (service, isDeleted) => {
      const { uid } = service.metadata;
      if (isDeleted) {
        for (const server of this.services.get(uid).servers) server.close();
        this.services.delete(uid);
      } else if (!this.services.has(uid)) {
        ip('address', 'replace', `${service.spec.clusterIP}/32`, 'dev', 'lo');
        this.services.set(uid, { ...service, servers: service.spec.ports.map((port) => this.forward(service, port)) });
      }
      this.writeHosts();
    });
  }

  private forward({ metadata, spec }, { name, port }) {
    const isOwn = ({ metadata: { namespace, labels } }) =>
      namespace === metadata.namespace && labels['kubernetes.io/service-name'] === metadata.name;
    const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      const slice = [...this.slices.values()].find(isOwn);
      const endpoint = slice?.endpoints?.find(({ conditions }) => conditions.ready);
      if (!endpoint) return client.resetAndDestroy();
      const target = { host: endpoint.addresses[0], port: slice.ports.find((each) => each.name === name).port };
      const pod = connect({ ...target, allowHalfOpen: true, noDelay: true }).on('error', () => client.destroy());
      client.on('error', () => pod.destroy());
      client.pipe(pod).pipe(client);
    });
    return server.listen(port, spec.clusterIP).unref();
  }

  private writeHosts() {
    const lines = [...this.services.values()].map(
      ({ metadata, spec }) => `${spec.clusterIP} ${metadata.name}.${metadata.namespace}.svc\n`,
    );
    writeFileSync(this.hostsFile, ['127.0.0.1 localhost\n', ...lines].join(''));
  }
}
