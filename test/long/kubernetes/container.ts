// One run of a container: its command, in mount, PID, UTS and IPC namespaces of its own and in its pod's network.
// It applies no seccomp or AppArmor profile, and no resource limit.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import type { Image } from './image.ts';

interface Launch {
  image: Image;
  /** A new folder for the container's own files. */
  root: string;
  log: string;
  hostname: string;
  networkFile: string;
  command: string[];
  env: Record<string, string>;
  mounts: { source: string; path: string; readOnly?: boolean }[];
  securityContext: { runAsUser: number; runAsGroup: number; fsGroup?: number };
}

export class Container {
  readonly startedAt = new Date().toISOString();
  readonly exited: Promise<number>;
  exitCode: number | undefined;
  private readonly pid: Promise<number>;
  /** The words that run a command as the container's user, with its variables and no privileges. */
  private readonly asUser: string[];

  constructor({ image, root, log, hostname, networkFile, command, env, mounts, securityContext }: Launch) {
    const { runAsUser, runAsGroup, fsGroup = runAsGroup } = securityContext;
    const variables = Object.entries({ ...image.env, HOSTNAME: hostname, ...env }).map((pair) => pair.join('='));
    this.asUser = [
      ...['/usr/bin/setpriv', `--reuid=${runAsUser}`, `--regid=${runAsGroup}`, `--groups=${fsGroup}`],
      ...['--no-new-privs', '--inh-caps=-all', '--bounding-set=-all', 'env', '-i', '-C', image.workdir, ...variables],
    ];
    execFileSync('cp', ['--archive', image.root, root]);
    // Bubblewrap would make the missing parents of a mount point private to root.
    execFileSync('mkdir', ['-p', ...mounts.map(({ path }) => root + path.replace(/[^/]+$/, ''))]);
    const binds = [...image.mounts, ...mounts].map(({ source, path, readOnly }) => [
      readOnly ? '--ro-bind' : '--bind',
      source,
      path,
    ]);
    const sandbox = [
      ...['bwrap', '--unshare-pid', '--as-pid-1', '--unshare-ipc', '--unshare-uts', '--hostname', hostname],
      ...['--new-session', '--info-fd', '3', '--bind', root, '/', '--dev', '/dev', '--proc', '/proc', ...binds.flat()],
    ];
    const output = openSync(log, 'a');
    const child = spawn('nsenter', [`--net=${networkFile}`, ...sandbox, ...this.asUser, ...command], {
      stdio: ['ignore', output, output, 'pipe'],
    });
    closeSync(output);
    this.pid = json(child.stdio[3]).then((info) => info['child-pid']);
    this.exited = once(child, 'exit').then(([code]) => (this.exitCode = code));
  }

  get isRunning() {
    return this.exitCode === undefined;
  }

  /** Runs a command in the container, as `kubectl exec`, a probe or a hook does. */
  async exec(command: string[], { input = '', timeout = 0 } = {}) {
    const args = [`--target=${await this.pid}`, '--mount', '--pid', '--net', '--uts', '--ipc', '--root', '--wd'];
    return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
      const child = execFile('nsenter', [...args, ...this.asUser, ...command], { timeout }, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin.on('error', () => {}).end(input);
    });
  }

  /** Signals the container's first process. When that ends, the kernel kills the rest. */
  async signal(signal: NodeJS.Signals) {
    const pid = await this.pid;
    try {
      if (this.isRunning) process.kill(pid, signal);
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}
