// One connection of the system's `ssh`, with a shell at its other end. The connection ends when its input does, and so
// cannot outlive a server that is killed.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { withoutControls } from '@roam/agents/message-text';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { spawnProgram } from '../../host/programs/spawn.ts';
import type { Clock } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';

type Variables = Record<string, string>;

/** These override the user's config. The rest of it applies, with its keys, users and jump hosts. */
const OPTIONS = [
  // Nobody is there to answer a question.
  'BatchMode=yes',
  'ConnectTimeout=10',
  'ServerAliveInterval=15',
  // The connection is roam's own. A shared one could be dead after the laptop has slept, and could not be replaced.
  'ControlPersist=no',
  // A machine gets nothing of the hub's: no keys, no display and no ports.
  'ForwardAgent=no',
  'ForwardX11=no',
  'ClearAllForwardings=yes',
  'GSSAPIDelegateCredentials=no',
  'RemoteCommand=none',
  'PermitLocalCommand=no',
  'StreamLocalBindMask=0177',
].flatMap((option) => ['-o', option]);

const COMMAND_TIMEOUT_MS = 45_000;

/** The user, the host and the port of an `ssh://` address, as arguments of `ssh`. */
export function sshDestination(address: string): string[] {
  const [, user, host, port] =
    /^ssh:\/\/(?:(\w[\w.@-]*)@)?(\w[\w.-]*|\[[\da-f:]+\])(?::(\d{1,5}))?\/?$/i.exec(address) ?? [];
  if (host) return [...(user ? ['-l', user] : []), ...(port ? ['-p', port] : []), '--', host.replace(/^\[|\]$/g, '')];
  const remedy = 'Give ssh://HOST or ssh://USER@HOST:PORT. HOST may be a name from ~/.ssh/config.';
  throw new RoamError('bad-request', `"${address}" is not an SSH address.`, remedy);
}

const lastLines = (text: string, count: number) => withoutControls(text).trim().split('\n').slice(-count);

function remedyFor(output: string, command: string): string {
  if (/Host key verification failed|HOST IDENTIFICATION/.test(output))
    return `Run \`${command}\` once, and check the host's key.`;
  if (/Permission denied/.test(output))
    return `roam cannot type a password. Make \`${command}\` work with a key or the SSH agent, for example with \`ssh-copy-id\` or \`ssh-add\`.`;
  return `Check that \`${command}\` works on the hub's machine.`;
}

export class SshShell {
  /** The folder of this connection's sockets. `ssh` runs in it, since a socket's path must be short. */
  readonly folder: string;
  isOpen = true;

  private readonly ssh;
  private readonly destination: string[];
  private readonly env: Variables;
  private readonly clock: Clock;
  private output = '';
  private errors = '';
  private onProgress = () => {};

  constructor(address: string, env: Variables, socketsFolder: string, clock: Clock) {
    this.destination = sshDestination(address);
    this.env = env;
    this.clock = clock;
    this.folder = join(socketsFolder, newId());
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const args = ['-T', '-M', '-S', 'control', ...OPTIONS, ...this.destination, 'sh'];
    this.ssh = spawnProgram('ssh', args, env, { cwd: this.folder, buffer: false, detached: true });
    this.ssh.stdin.on('error', () => {});
    this.ssh.stdout.setEncoding('utf8').on('data', (text) => {
      this.output = (this.output + text).slice(-MIB);
      this.onProgress();
    });
    this.ssh.stderr.setEncoding('utf8').on('data', (text) => (this.errors = (this.errors + text).slice(-2000)));
    void this.ssh.then(({ code }) => {
      if (code === 'ENOENT') this.errors = 'There is no `ssh` program on the PATH.';
      this.close();
    });
  }

  /** The last thing that `ssh` itself said. */
  get lastError(): string {
    return lastLines(this.errors, 1).join('');
  }

  /** Runs a line of `sh` on the machine. Only one may run at a time. */
  async run(line: string, timeoutMs = COMMAND_TIMEOUT_MS): Promise<{ isOk: boolean; output: string }> {
    const marker = newId();
    const end = new RegExp(`${marker}-begin\\n(.*)\\n${marker} (\\d+)\\n`, 's');
    this.output = '';
    this.ssh.stdin.write(`echo ${marker}-begin; { ${line}\n} </dev/null 2>&1; printf '\\n%s %s\\n' ${marker} $?\n`);
    const finished = new Promise<void>((resolve) => {
      this.onProgress = () => (!this.isOpen || end.test(this.output)) && resolve();
      this.onProgress();
    });
    await this.clock.waitAtMost(timeoutMs, finished);
    const [, output = '', code] = end.exec(this.output) ?? [];
    if (code !== undefined) return { isOk: code === '0', output };
    const cause = this.isOpen
      ? 'A command over SSH did not finish in time.'
      : `SSH failed: ${this.lastError || 'it hung up.'}`;
    this.close();
    const command = ['ssh', ...this.destination.filter((word) => word !== '--')].join(' ');
    throw new RoamError('ssh-failed', cause, remedyFor(this.errors, command));
  }

  /** Like `run`, but throws if the line fails. `action` completes the sentence "Could not …". */
  async require(line: string, action: string, timeoutMs?: number): Promise<string> {
    const { isOk, output } = await this.run(line, timeoutMs);
    if (isOk) return output;
    throw new RoamError(
      'ssh-failed',
      `Could not ${action}.`,
      'Fix that on the machine, and try again.',
      lastLines(output, 8),
    );
  }

  /** Makes a socket in `folder` that leads to a socket or a port on the machine. sshd does not limit such channels as it does sessions. */
  forward(name: string, pathOrHost: string, port?: number): Promise<void> {
    const remote = `[${pathOrHost.replaceAll('%', '%%')}]${port === undefined ? '' : `:${port}`}`;
    return this.share(['-O', 'forward', '-L', `./${name}:${remote}`, ...this.destination]);
  }

  /** `path` is relative to the home folder on the machine, and needs no quotes. */
  upload(path: string, content: Readable): Promise<void> {
    return this.share(['-T', ...this.destination, `cat > ${path}`], content);
  }

  close(): void {
    this.isOpen = false;
    this.ssh.kill();
    rmSync(this.folder, { recursive: true, force: true });
    this.onProgress();
  }

  /** Runs `ssh` again, through the same connection. */
  private async share(args: string[], input?: Readable): Promise<void> {
    const options = ['-F', '/dev/null', '-S', 'control', '-o', 'BatchMode=yes', '-o', 'ProxyCommand=false'];
    const { failed, stderr } = await spawnProgram('ssh', [...options, ...args], this.env, {
      cwd: this.folder,
      input: input ?? '',
    });
    if (failed) throw new RoamError('ssh-failed', `SSH failed: ${lastLines(stderr ?? '', 1)}`, 'Try again.');
  }
}
