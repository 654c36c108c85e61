// The keeper is the `roam serve` process, and the server's parent. A terminal, a service manager or a container runs
// the keeper, so the server can be restarted or upgraded without them noticing. While a keeper runs, other commands ask
// it to start the server instead of starting a server themselves.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createHome, type Home, KEEPER_SOCKET } from '@roam/home/home';
import { networkVariables } from '@roam/home/network-variables';
import {
  askKeeper,
  checkStartReport,
  type KeeperAnswer,
  type KeeperRequest,
  type RequestedAddress,
  serverProcess,
} from '@roam/home/server-launch';
import { isListening } from '@roam/home/unix-socket';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { isUp, stopServer } from '../server/local.ts';
import { killIfHung } from './watchdog.ts';

/** The delay before restarting a server doubles after each failed start, from the first value up to the second. */
const FIRST_RESTART_DELAY_MS = 250;
const MAX_RESTART_DELAY_MS = 30_000;

/** How long a server gets to stop before it is killed. This is longer than a server waits for requests in progress. */
const STOP_MS = 30_000;

/** How often the keeper checks whether its socket file has been deleted. */
const SOCKET_CHECK_MS = 2000;

const asRoamError = (error: unknown) =>
  error instanceof RoamError
    ? error
    : new RoamError('launch-failed', `${errorMessage(error)}.`, '`roam doctor` may say why.');

/** An exiting keeper accepts a connection and then closes it, so it does not count. A suspended keeper still counts. */
async function hasKeeper(home: Home): Promise<boolean> {
  return (await askKeeper(home, { type: 'describe' })) !== undefined || isListening(home.root, KEEPER_SOCKET);
}

export class Keeper {
  private readonly servers = new Set<ChildProcess>();
  private readonly callers = new Set<Socket>();
  private listener: Server | undefined;
  /**
   * The proxy variables for the server: the keeper's own, overridden by those of each command that asks for a server.
   */
  private readonly network = networkVariables();
  private restartDelayMs = FIRST_RESTART_DELAY_MS;
  private restartTimer: NodeJS.Timeout | undefined;
  private starting: Promise<void> | undefined;
  private hasFailed = false;
  private isShuttingDown = false;
  private isOpen = false;
  /** `roam down` has told this service not to restart the server. */
  private isServerDownOnPurpose = false;
  private readonly choice: RequestedAddress;
  private readonly home: Home;
  private readonly isService: boolean;
  private readonly program = process.argv[1] ?? '';

  /**
   * A service (`--service`) restarts its server until `roam down`, and keeps running even after that. Any other keeper
   * exits when its server does.
   */
  constructor(home: Home, choice: RequestedAddress, isService: boolean) {
    this.home = home;
    this.choice = choice;
    this.isService = isService;
  }

  /** Resolves once the first server listens. A service resolves after the first attempt, even if that failed. */
  async open(): Promise<void> {
    const { home, isService } = this;
    createHome(home);
    if ((await hasKeeper(home)) || (!isService && (await isUp(home)))) {
      throw new RoamError(
        'already-running',
        `A server or its service is already running for ${home.root}.`,
        '`roam status` shows its address, `roam pair` lets a browser in, and `roam down` stops it. Sessions keep running.',
      );
    }
    process.chdir(home.root);
    await this.listen();
    setInterval(() => existsSync(KEEPER_SOCKET) || this.listen().catch(() => {}), SOCKET_CHECK_MS).unref();
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => this.shutDown(signal));
    await (isService ? this.restartServer() : this.launch({}));
    this.isOpen = true;
    this.restartOrExit();
  }

  private async listen(): Promise<void> {
    this.listener?.close();
    rmSync(KEEPER_SOCKET, { force: true });
    this.listener = createServer({ allowHalfOpen: true }, (caller) => this.handleCaller(caller));
    await once(this.listener.listen(KEEPER_SOCKET), 'listening');
  }

  /**
   * Starts a server. Requests that arrive during a start share that start, since at boot a second server would only
   * slow the first down.
   */
  private launch(wanted: RequestedAddress): Promise<void> {
    this.isServerDownOnPurpose = false;
    this.starting ??= this.spawnServer(wanted).finally(() => (this.starting = undefined));
    return this.starting;
  }

  private async spawnServer(wanted: RequestedAddress): Promise<void> {
    const { args, cwd, env, log } = serverProcess(this.program, this.home, { ...this.choice, ...wanted }, this.network);
    const stderr = openSync(log, 'a', 0o600);
    const server = spawn(process.execPath, args, {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'ignore', stderr, 'pipe'],
    });
    closeSync(stderr);
    this.servers.add(server);
    server.on('error', (error) => warn(error.message));
    server.on('close', (code) => {
      this.servers.delete(server);
      this.hasFailed = code !== 0;
      this.restartOrExit();
    });
    const report = server.stdio[3] as Readable;
    if (this.isService) void killIfHung(server, this.home, () => !report.readableEnded);
    checkStartReport(await text(report), this.home);
    this.restartDelayMs = FIRST_RESTART_DELAY_MS;
  }

  /**
   * Handles one connection. A caller that sends nothing just keeps the keeper from exiting or restarting the server
   * (see `withKeeperPaused`).
   */
  private async handleCaller(caller: Socket): Promise<void> {
    this.callers.add(caller);
    caller.on('error', () => {});
    caller.on('close', () => {
      this.callers.delete(caller);
      this.restartOrExit();
    });
    let requestText = '';
    await new Promise((resolve) =>
      caller
        .setEncoding('utf8')
        .on('data', (part) => (requestText += part))
        .on('end', resolve),
    );
    const answer: KeeperAnswer = { isService: this.isService };
    try {
      const request: KeeperRequest | undefined = requestText ? JSON.parse(requestText) : undefined;
      if (request?.type === 'rest') this.isServerDownOnPurpose = true;
      if (request?.type === 'start' && !this.isShuttingDown) {
        Object.assign(this.network, request.network);
        await this.launch(request.choice);
      }
    } catch (error) {
      answer.error = asRoamError(error).toJSON();
    }
    caller.end(this.isShuttingDown ? '' : JSON.stringify(answer));
  }

  private get needsServer(): boolean {
    return this.servers.size === 0 && this.callers.size === 0 && !this.isServerDownOnPurpose && !this.isShuttingDown;
  }

  private async restartServer(): Promise<void> {
    try {
      // Stop any server that a command started. It runs outside the service, so it would not be restarted after a
      // crash.
      if (this.needsServer) await stopServer(this.home, {});
      if (this.needsServer) await this.launch({});
    } catch (error) {
      const { message, remedy } = asRoamError(error);
      warn(message, remedy);
      this.restartDelayMs = Math.min(2 * this.restartDelayMs, MAX_RESTART_DELAY_MS);
    }
    this.restartTimer = undefined;
    this.restartOrExit();
  }

  /**
   * Called whenever a server or a caller goes away. If no server is left, a service schedules a restart and any other
   * keeper exits.
   */
  private restartOrExit(): void {
    if (this.servers.size > 0) return;
    if (this.isShuttingDown) process.exit(0);
    if (this.isService && this.needsServer && this.isOpen)
      this.restartTimer ??= setTimeout(() => this.restartServer(), this.restartDelayMs);
    if (this.isService || !this.isOpen || this.callers.size > 0) return;
    if (this.hasFailed)
      warn('The server has crashed. Sessions keep running.', `The reason may be in ${this.home.stderr}.`);
    process.exit(this.hasFailed ? 1 : 0);
  }

  private shutDown(signal: NodeJS.Signals): void {
    this.isShuttingDown = true;
    for (const server of this.servers) {
      server.kill(signal);
      // A suspended server needs SIGCONT to handle the signal. A stuck server never will, so it is killed after
      // STOP_MS.
      server.kill('SIGCONT');
      setTimeout(() => server.kill('SIGKILL'), STOP_MS);
    }
    this.restartOrExit();
  }
}
