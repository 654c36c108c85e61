// Hosts around one router, each in a network namespace of its own. No namespace has a name or a way out, and each ends
// with its last process. So runs do not collide, and leave nothing behind.

import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

export const canMakeNamespaces = () => spawnSync('unshare', ['--net', 'true']).status === 0;

/** The router's queue for the packets to a host. A change from one to the other keeps the packets that wait. */
const FAST_QUEUE = 'root tbf rate 10gbit burst 1mb limit 4mb';
const SLOW_QUEUE = 'root tbf rate 8kbit burst 1600 limit 4mb';

class Namespace {
  private readonly keeper = spawn('unshare', ['--net', 'sh', '-c', 'echo made && exec cat'], { cwd: '/' });
  readonly made = once(this.keeper.stdout, 'data');
  readonly pid = this.keeper.pid;
  /** The start of a command line that runs a program in here. */
  readonly enter = ['nsenter', `--net=/proc/${this.pid}/ns/net`];

  async sh(lines: string): Promise<string> {
    const [program, ...args] = [...this.enter, 'sh', '-ec', lines];
    const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
    return (await promisify(execFile)(program, args, { env })).stdout;
  }

  close() {
    this.keeper.stdin.end();
  }
}

export type Host = Awaited<ReturnType<Network['addHost']>>;

/** Packets are lost at the router. A host that dropped its own would tell the sender at once. */
export class Network {
  private readonly router = new Namespace();
  private readonly namespaces = [this.router];
  private readonly delays = new Map<Host, number>();
  private rules = 0;

  async addHost() {
    const namespace = new Namespace();
    const number = this.namespaces.push(namespace);
    const [gateway, address, port] = [`10.0.${number}.1`, `10.0.${number}.2`, `port${number}`];
    await Promise.all([this.router.made, namespace.made]);
    await this.router.sh(`echo 1 > /proc/sys/net/ipv4/ip_forward
      ip link add name ${port} up type veth peer name eth0 netns ${namespace.pid}
      ip address add ${gateway}/24 dev ${port}
      tc qdisc add dev ${port} ${FAST_QUEUE}`);
    await namespace.sh(`ip link set lo up
      ip link set eth0 up
      ip address add ${address}/24 dev eth0
      ip route add default via ${gateway}`);
    return { address, port, namespace, enter: namespace.enter };
  }

  /** Loses the packets `to` or `from` a host. With `unreachable`, the router tells their senders. Returns the repair. */
  async block({ address }: Host, directions: string[], how: 'blackhole' | 'unreachable') {
    const rules = directions.map((direction) => `priority ${++this.rules} ${direction} ${address} ${how}`);
    const change = (verb: string) => this.router.sh(rules.map((rule) => `ip rule ${verb} ${rule}`).join('\n'));
    await change('add');
    return () => change('delete');
  }

  /** Makes the packets to a host wait in a slow queue, since not every kernel has netem. Returns the repair. */
  async delay(host: Host) {
    const change = async (by: number) => {
      const count = (this.delays.get(host) ?? 0) + by;
      this.delays.set(host, count);
      await this.router.sh(`tc qdisc change dev ${host.port} ${count > 0 ? SLOW_QUEUE : FAST_QUEUE}`);
    };
    await change(1);
    return () => change(-1);
  }

  /** Resets a host's connections to the other hosts. Returns false if it had none. */
  async reset({ namespace, address }: Host) {
    return (await namespace.sh(`ss --kill --tcp --numeric --no-header state established src ${address}`)) !== '';
  }

  close() {
    for (const namespace of this.namespaces) namespace.close();
  }
}
