// Starts a server, either directly or through the home's keeper (the `roam serve` process that is the server's parent).

import { text } from 'node:stream/consumers';
import { type ErrorBody, errorCode, RoamError } from '@roam/protocol/errors';
import { accountVariables, type DetachedLaunch, startDetached } from './detach.ts';
import { createHome, type Home, KEEPER_SOCKET } from './home.ts';
import { networkVariables } from './network-variables.ts';
import { tryConnect } from './unix-socket.ts';

/** The server's address from flags and environment variables, not yet validated. */
export interface RequestedAddress {
  host?: string;
  port?: string;
  publicUrl?: string;
}

/**
 * The type of `serve` in the server's bundle. It resolves once the server listens. A failure is returned as data
 * instead of thrown, because each bundle has its own copy of `RoamError`, so `instanceof` would not work.
 */
export type Serve = (home: Home, choice: RequestedAddress) => Promise<StartReport>;

/** What a starting server writes to descriptor 3 before closing it. */
interface StartReport {
  error?: ErrorBody;
}

/**
 * A caller sends one request on a connection, and then closes its writing half. `rest` tells a service not to restart
 * the server. A keeper keeps running through upgrades, so add requests but never change or remove any.
 */
export type KeeperRequest =
  | { type: 'start'; choice: RequestedAddress; network?: Record<string, string> }
  | { type: 'rest' }
  | { type: 'describe' };

export interface KeeperAnswer extends StartReport {
  isService: boolean;
}

/** A keeper does no heavy work, so if it does not answer in this time it must be suspended, for example by Ctrl+Z. */
const KEEPER_ANSWER_MS = 5000;

async function sendToKeeper(home: Home, request: KeeperRequest, timeoutMs: number): Promise<KeeperAnswer | undefined> {
  const keeper = await tryConnect(home.root, KEEPER_SOCKET);
  keeper?.setTimeout(timeoutMs, () => keeper.destroy());
  const reply = keeper && (await text(keeper.end(JSON.stringify(request))).catch(() => ''));
  return reply ? JSON.parse(reply) : undefined;
}

/** Returns undefined if the home has no keeper, or if the keeper is suspended or exiting. */
export async function askKeeper(home: Home, request: KeeperRequest): Promise<KeeperAnswer | undefined> {
  // Check with a harmless request first. A suspended keeper would carry out the real request whenever it resumed.
  const description = await sendToKeeper(home, { type: 'describe' }, KEEPER_ANSWER_MS);
  return !description || request.type === 'describe' ? description : sendToKeeper(home, request, 0);
}

/**
 * Runs `work` with a connection to the keeper open. During that time the keeper neither exits nor starts a server by
 * itself. If this process dies, the connection closes and a service starts its server again.
 */
export async function withKeeperPaused<Result>(home: Home, work: () => Promise<Result>): Promise<Result> {
  const keeper = await tryConnect(home.root, KEEPER_SOCKET);
  return work().finally(() => keeper?.destroy());
}

/** Returns the arguments and environment that run `program` (the CLI's script) as the server. */
export function serverProcess(
  program: string,
  home: Home,
  { host, port, publicUrl }: RequestedAddress,
  network = networkVariables(),
): DetachedLaunch {
  const flags = Object.entries({ host, port, 'public-url': publicUrl }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}=${value}`],
  );
  const env = { ...accountVariables(), ...network, PATH: process.env.PATH ?? '/usr/bin:/bin', ROAM_HOME: home.root };
  return { name: 'server', args: [program, 'serve', '--background', ...flags], cwd: home.root, env, log: home.stderr };
}

/** Checks what a starting server wrote to descriptor 3, and throws unless the server is listening. */
export function checkStartReport(reply: string, home: Home): void {
  if (!reply)
    throw new RoamError('launch-failed', 'The server exited during start-up.', `The reason is in ${home.stderr}.`);
  const { error }: StartReport = JSON.parse(reply);
  if (error) throw RoamError.from(error);
}

/** Starts a server, and resolves once it listens. If the home has a keeper, asks the keeper to start the server. */
export async function launchServer(program: string, home: Home, choice: RequestedAddress): Promise<void> {
  createHome(home);
  const keeperAnswer = await askKeeper(home, { type: 'start', choice, network: networkVariables() });
  if (keeperAnswer?.error) throw RoamError.from(keeperAnswer.error);
  if (!keeperAnswer) checkStartReport(await text(startDetached(serverProcess(program, home, choice))), home);
}

/**
 * Starts a new server after the old server has stopped. If the requested address does not work, starts the server at
 * the old address and then throws.
 */
export async function relaunchServer(
  program: string,
  home: Home,
  choice: RequestedAddress,
  before: { host: string; port: number },
): Promise<void> {
  const launch = (address: RequestedAddress) =>
    launchServer(program, home, address).catch((error) => {
      // Another command may have started a server in the meantime, which is fine.
      if (errorCode(error) !== 'already-running') throw error;
    });
  try {
    await launch(choice);
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    await launch({}).catch(() => launch({ host: before.host, port: `${before.port}` }));
    throw new RoamError(error.code, `${error.message} The server is back at its old address.`, error.remedy);
  }
}
