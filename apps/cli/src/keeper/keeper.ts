// A keeper is the server's parent. It is what a terminal, a service manager or a container runs, so that the server can
// be replaced under it. While it runs, whoever wants a server started asks it.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createHome, type Home, KEEPER_SOCKET } from '@roam/home/home';
import { networkVariables } from '@roam/home/network-variables';
import {
  type AddressChoice,
  askKeeper,
  checkReport,
  type KeeperAnswer,
  type KeeperRequest,
  serverProcess,
} from '@roam/home/server-launch';
import { isListening } from '@roam/home/unix-socket';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { isUp, stopServer } from '../server/local.ts';
import { killIfHung } from './watchdog.ts';

/** The pause before a server that has failed is started again doubles up to the second. */
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

/** Longer than a server waits for requests under way. */
const STOP_MS = 30_000;

/** How often the keeper looks whether its socket has been deleted. */
const SOCKET_CHECK_MS = 2000;

const asRoamError = (error: unknown) =>
  error instanceof RoamError
    ? error
    : new RoamError('launch-failed', `${messageOf(error)}.`, '`roam doctor` may say why.');

/** A dying keeper still accepts a connection, but then hangs up. A suspended one keeps it open, and counts. */
async function hasKeeper(home: Home): Promise<boolean> {
  return (await askKeeper(home, { type: 'describe' })) !== undefined || isListening(home.root, KEEPER_SOCKET);
}

export class Keeper {
  private readonly servers = new Set<ChildProcess>();
  private readonly callers = new Set<Socket>();
  private listener: Server | undefined;
  /** The keeper's own, and over them those of each command that has asked for a server. */
  private readonly network = networkVariables();
  private pauseMs = FIRST_PAUSE_MS;
  private revival: NodeJS.Timeout | undefined;
  private starting: Promise<void> | undefined;
  private hasFailed = false;
  private isEnding = false;
  private isOpen = false;
  /** `roam down` has asked a service to do without a server. */
  private isResting = false;
  private readonly choice: AddressChoice;
  private readonly home: Home;
  private readonly isService: boolean;
  private readonly program = process.argv[1] ?? '';

  /** A service keeps a server running until it is told to rest, and stays even then. Any other ends with its server. */
  constructor(home: Home, choice: AddressChoice, isService: boolean) {
    this.home = home;
    this.choice = choice;
    this.isService = isService;
  }

  /** Resolves once the first server listens; or, for a service, once that has been tried. */
  async open(): Promise<void> {
    const { home, isService } = this;
    createHome(home);
    if ((await hasKeeper(home)) || (!isService && (await isUp(home)))) {
      throw new RoamError(
        'already-running',
        `A server or its service is already running for ${home.root}.`,
        '`roam status` shows its address, `roam pair` lets a browser in, and `roam down` stops it; sessions go on.',
      );
    }
    process.chdir(home.root);
    await this.listen();
    setInterval(() => existsSync(KEEPER_SOCKET) || this.listen().catch(() => {}), SOCKET_CHECK_MS).unref();
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => this.end(signal));
    await (isService ? this.revive() : this.launch({}));
    this.isOpen = true;
    this.carryOn();
  }

  private async listen(): Promise<void> {
    this.listener?.close();
    rmSync(KEEPER_SOCKET, { force: true });
    this.listener = createServer({ allowHalfOpen: true }, (caller) => this.answer(caller));
    await once(this.listener.listen(KEEPER_SOCKET), 'listening');
  }

  /** Whoever asks during a start waits for that one. At boot, a second would only slow it. */
  private launch(wanted: AddressChoice): Promise<void> {
    this.isResting = false;
    this.starting ??= this.spawnServer(wanted).finally(() => (this.starting = undefined));
    return this.starting;
  }

  private async spawnServer(wanted: AddressChoice): Promise<void> {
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
      this.carryOn();
    });
    const report = server.stdio[3] as Readable;
    if (this.isService) void killIfHung(server, this.home, () => !report.readableEnded);
    checkReport(await text(report), this.home);
    this.pauseMs = FIRST_PAUSE_MS;
  }

  /** A caller that says nothing holds the keeper as it is. */
  private async answer(caller: Socket): Promise<void> {
    this.callers.add(caller);
    caller.on('error', () => {}).on('close', () => this.callers.delete(caller) && this.carryOn());
    let asked = '';
    await new Promise((resolve) =>
      caller
        .setEncoding('utf8')
        .on('data', (part) => (asked += part))
        .on('end', resolve),
    );
    const answer: KeeperAnswer = { isService: this.isService };
    try {
      const request: KeeperRequest | undefined = asked ? JSON.parse(asked) : undefined;
      if (request?.type === 'rest') this.isResting = true;
      if (request?.type === 'start' && !this.isEnding) {
        Object.assign(this.network, request.network);
        await this.launch(request.choice);
      }
    } catch (error) {
      answer.error = asRoamError(error).toJSON();
    }
    caller.end(this.isEnding ? '' : JSON.stringify(answer));
  }

  private get lacksServer(): boolean {
    return this.servers.size === 0 && this.callers.size === 0 && !this.isResting && !this.isEnding;
  }

  private async revive(): Promise<void> {
    try {
      // One that a command started is outside the service, and would not come back after a crash.
      if (this.lacksServer) await stopServer(this.home, {});
      if (this.lacksServer) await this.launch({});
    } catch (error) {
      const { message, remedy } = asRoamError(error);
      warn(message, remedy);
      this.pauseMs = Math.min(2 * this.pauseMs, LONGEST_PAUSE_MS);
    }
    this.revival = undefined;
    this.carryOn();
  }

  private carryOn(): void {
    if (this.servers.size > 0) return;
    if (this.isEnding) process.exit(0);
    if (this.isService && this.lacksServer && this.isOpen)
      this.revival ??= setTimeout(() => this.revive(), this.pauseMs);
    if (this.isService || !this.isOpen || this.callers.size > 0) return;
    if (this.hasFailed) warn('The server has crashed; sessions go on.', `The reason may be in ${this.home.stderr}.`);
    process.exit(this.hasFailed ? 1 : 0);
  }

  private end(signal: NodeJS.Signals): void {
    this.isEnding = true;
    for (const server of this.servers) {
      server.kill(signal);
      // A suspended server would not hear that. Nor would a stuck one, which is killed once a stop should be over.
      server.kill('SIGCONT');
      setTimeout(() => server.kill('SIGKILL'), STOP_MS);
    }
    this.carryOn();
  }
}
