import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expandTilde, SERVER_SOCKET } from '@roam/home/home';
import { connectInFolder, fitsSocketAddress } from '@roam/home/unix-socket';
import { RoamError } from '@roam/protocol/errors';
import { quote } from 'shlex';
import { loginEnvironment } from '../../host/login-shell.ts';
import type { Clock } from '../../platform/clock.ts';
import { agentOver, type Connector, LOCAL_URL } from './connector.ts';
import { SshShell } from './ssh-shell.ts';

type Variables = Record<string, string>;

const API_SOCKET = 'api';
const PORT_SOCKET = 'port';

/** The variables of the machine's login shell that decide which roam runs there, how it runs, and where npm gets packages. */
const SHELL_VARIABLE =
  /^(PATH|HOME|ROAM_\w+|XDG_STATE_HOME|npm_config_\w+|NODE_EXTRA_CA_CERTS|(?:https?|no)_proxy)=(.*)$/gim;

/** A command that `ssh` runs gets no start-up files, where most people set PATH. Some shells refuse the first ways. */
const PRINT_VARIABLES = ['"$SHELL" -l -i -c /usr/bin/env', '"$SHELL" -l -c /usr/bin/env', '/usr/bin/env'];

export class RoamMissingError extends RoamError {
  constructor() {
    super('needs-confirmation', 'roam is not installed on that machine.', {
      cli: 'Run `roam machine add` with --install to install this version there, in ~/.local.',
      web: 'Choose Install to put this version there, in ~/.local.',
    });
  }
}

/** Reaches a machine's Unix socket through the system's `ssh`. Its TCP port could be taken by another user while it is down. */
export class SshConnector implements Connector {
  readonly url = LOCAL_URL;
  readonly agent = this.agentFor(API_SOCKET);

  private shell: SshShell | undefined;
  private remoteHome = '';
  private readonly options: { address: string; env: Variables; socketsFolder: string; clock: Clock };

  constructor(options: SshConnector['options']) {
    this.options = options;
  }

  /**
   * A new connection starts the machine's server, as any command there would. So does a connection that finds that the
   * server has crashed, and left its socket behind. A server that was stopped with `roam down` stays down.
   */
  async prepare(install?: (shell: SshShell) => Promise<void>): Promise<void> {
    if (this.shell?.isOpen) return void (await this.shell.run(`[ -S ${quote(this.socketPath)} ] && roam up`));
    const { address, socketsFolder, clock } = this.options;
    const shell = new SshShell(address, await this.environment(), socketsFolder, clock);
    this.shell = shell;
    try {
      await this.takeLoginVariables(shell);
      if (!(await shell.run('command -v roam')).isOk)
        await (install ? install(shell) : Promise.reject(new RoamMissingError()));
      await shell.require('roam up', 'start roam on the machine');
      await shell.forward(API_SOCKET, this.socketPath);
    } catch (error) {
      shell.close();
      throw error;
    }
  }

  /** The key that the machine's own CLI uses. The hub needs it once, to pair itself. */
  async readOwnerKey(): Promise<string> {
    const path = quote(posix.join(this.remoteHome, 'owner.key'));
    return (await this.shell?.require(`cat ${path}`, "read the machine's owner key"))?.trim() ?? '';
  }

  /** Opens a second way to the machine's server, through the TCP port on which that listens. */
  async throughPort(host: string, port: number): Promise<Pick<Connector, 'url' | 'agent'>> {
    await this.shell?.forward(PORT_SOCKET, host, port);
    return { url: LOCAL_URL, agent: this.agentFor(PORT_SOCKET) };
  }

  explainFailure(): string | undefined {
    const said = this.shell?.lastError ?? '';
    if (!this.shell?.isOpen) return `SSH failed: ${said || 'it hung up.'}`;
    if (!/open failed/.test(said)) return undefined;
    return 'Its server is not running, or its sshd forbids forwarding (AllowTcpForwarding or AllowStreamLocalForwarding).';
  }

  disconnect(): void {
    this.shell?.close();
    this.agent.destroy();
  }

  private agentFor(socket: string) {
    return agentOver(() => {
      if (!this.shell?.isOpen) throw new Error('the SSH connection has ended');
      return connectInFolder(this.shell.folder, socket);
    });
  }

  private get socketPath(): string {
    return posix.join(this.remoteHome, SERVER_SOCKET);
  }

  /** The SSH agent of the terminal in which the machine was added may be gone, and the login shell may know a newer one. */
  private async environment(): Promise<Variables> {
    const { SSH_AUTH_SOCK, ...stored } = this.options.env;
    return {
      ...(await loginEnvironment()),
      ...stored,
      ...(SSH_AUTH_SOCK && existsSync(SSH_AUTH_SOCK) && { SSH_AUTH_SOCK }),
    };
  }

  private async takeLoginVariables(shell: SshShell): Promise<void> {
    let env: Variables = {};
    for (const line of PRINT_VARIABLES) {
      const { output } = await shell.run(`${line} 2>/dev/null`);
      env = Object.fromEntries([...output.matchAll(SHELL_VARIABLE)].map(([, name, value]) => [name, value]));
      if (env.PATH) break;
    }
    const assignments = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
    // `roam machine add --install` puts roam in ~/.local/bin. The rest of PATH is the one that `ssh` gave.
    await shell.run(`given=$PATH; export ${assignments.join(' ')}; PATH=$PATH:$HOME/.local/bin:$given`);

    const { HOME = '/', ROAM_HOME, XDG_STATE_HOME = '' } = env;
    const state = posix.isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : posix.join(HOME, '.local/state');
    this.remoteHome = posix.resolve(HOME, ROAM_HOME ? expandTilde(ROAM_HOME, HOME) : posix.join(state, 'roam'));
    if (fitsSocketAddress(this.socketPath)) return;
    const cause = `SSH cannot reach the socket ${this.socketPath}, because its path is too long.`;
    throw new RoamError('ssh-failed', cause, 'Give the machine a shorter ROAM_HOME, or use `roam join` there.');
  }
}
