// A keeper is the server's parent. It is what a terminal, a service manager or a container runs, so that the server can
// be replaced under it. While it runs, whoever wants a server started asks it.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createHome, type Home, KEEPER_SOCKET } from '@roam/home/home';
import {
  type AddressChoice,
  checkReport,
  type KeeperAnswer,
  type KeeperRequest,
  serverProcess,
} from '@roam/home/server-launch';
import { isListening } from '@roam/home/unix-socket';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { warn } from '../print.ts';
import { isUp, stopServer } from './local.ts';

/** The pause before a server that has failed is started again doubles up to the second. */
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

const asRoamError = (error: unknown) =>
  error instanceof RoamError
    ? error
    : new RoamError('launch-failed', `${messageOf(error)}.`, '`roam doctor` may say why.');

export class Keeper {
  private readonly servers = new Set<ChildProcess>();
  private readonly callers = new Set<Socket>();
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
    if ((await isListening(home.root, KEEPER_SOCKET)) || (!isService && (await isUp(home)))) {
      throw new RoamError(
        'already-running',
        `A server or its service is already running for ${home.root}.`,
        '`roam status` shows its address, `roam pair` lets a browser in, and `roam down` stops it; sessions go on.',
      );
    }
    process.chdir(home.root);
    rmSync(KEEPER_SOCKET, { force: true });
    await once(
      createServer({ allowHalfOpen: true }, (caller) => this.answer(caller)).listen(KEEPER_SOCKET),
      'listening',
    );
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => this.end(signal));
    await (isService ? this.revive() : this.launch({}));
    this.isOpen = true;
    this.carryOn();
  }

  /** Whoever asks during a start waits for that one. At boot, a second would only slow it. */
  private launch(wanted: AddressChoice): Promise<void> {
    this.isResting = false;
    this.starting ??= this.spawnServer(wanted).finally(() => (this.starting = undefined));
    return this.starting;
  }

  private async spawnServer(wanted: AddressChoice): Promise<void> {
    const { args, cwd, env, log } = serverProcess(this.program, this.home, { ...this.choice, ...wanted });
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
    checkReport(await text(server.stdio[3] as Readable), this.home);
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
      if (request?.type === 'start' && !this.isEnding) await this.launch(request.choice);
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
    for (const server of this.servers) server.kill(signal);
    this.carryOn();
  }
}
