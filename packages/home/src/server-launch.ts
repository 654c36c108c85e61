// How a server is started.

import { text } from 'node:stream/consumers';
import { codeOf, type ErrorBody, RoamError } from '@roam/protocol/errors';
import { accountVariables, type Detached, startDetached } from './detach.ts';
import { createHome, type Home, KEEPER_SOCKET } from './home.ts';
import { networkVariables } from './network-variables.ts';
import { knock } from './unix-socket.ts';

/** From flags and variables, as they were typed. */
export interface AddressChoice {
  host?: string;
  port?: string;
  publicUrl?: string;
}

/**
 * What the bundle's server entry point exports as `serve`. It resolves once the server listens. A refusal comes as
 * data, since each bundle has an error class of its own.
 */
export type Serve = (home: Home, choice: AddressChoice) => Promise<StartReport>;

/** What a starting server writes to descriptor 3 before closing it. */
interface StartReport {
  error?: ErrorBody;
}

/** One to a connection, which the caller then half closes. Keepers outlast upgrades, so these only grow. */
export type KeeperRequest =
  { type: 'start'; choice: AddressChoice; network?: Record<string, string> } | { type: 'rest' } | { type: 'describe' };

export interface KeeperAnswer extends StartReport {
  isService: boolean;
}

/** A keeper has no work of its own, so one that is silent for this long is suspended, as by Ctrl+Z. */
const KEEPER_ANSWER_MS = 5000;

async function exchange(home: Home, request: KeeperRequest, timeoutMs: number): Promise<KeeperAnswer | undefined> {
  const keeper = await knock(home.root, KEEPER_SOCKET);
  keeper?.setTimeout(timeoutMs, () => keeper.destroy());
  const said = keeper && (await text(keeper.end(JSON.stringify(request))).catch(() => ''));
  return said ? JSON.parse(said) : undefined;
}

/** Gives nothing if the home has no keeper, or that is suspended or on its way out. */
export async function askKeeper(home: Home, request: KeeperRequest): Promise<KeeperAnswer | undefined> {
  // A suspended keeper would carry the request out whenever it woke, so it gets only a question.
  const description = await exchange(home, { type: 'describe' }, KEEPER_ANSWER_MS);
  return !description || request.type === 'describe' ? description : exchange(home, request, 0);
}

/** While `work` goes on, a keeper neither ends nor starts a server by itself. If this process dies, a service does. */
export async function holdingKeeper<Result>(home: Home, work: () => Promise<Result>): Promise<Result> {
  const keeper = await knock(home.root, KEEPER_SOCKET);
  return work().finally(() => keeper?.destroy());
}

/** The server's own process, which `program` becomes with these arguments. */
export function serverProcess(
  program: string,
  home: Home,
  { host, port, publicUrl }: AddressChoice,
  network = networkVariables(),
): Detached {
  const flags = Object.entries({ host, port, 'public-url': publicUrl }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}=${value}`],
  );
  const env = { ...accountVariables(), ...network, PATH: process.env.PATH ?? '/usr/bin:/bin', ROAM_HOME: home.root };
  return { name: 'server', args: [program, 'serve', '--background', ...flags], cwd: home.root, env, log: home.stderr };
}

/** Throws unless this, which a starting server has said, is that it listens. */
export function checkReport(said: string, home: Home): void {
  if (!said)
    throw new RoamError('launch-failed', 'The server ended as it started.', `The reason is in ${home.stderr}.`);
  const { error }: StartReport = JSON.parse(said);
  if (error) throw RoamError.from(error);
}

/** Starts a server, and resolves once it listens. If the home has a keeper, the server is that one's to start. */
export async function launchServer(program: string, home: Home, choice: AddressChoice): Promise<void> {
  createHome(home);
  const kept = await askKeeper(home, { type: 'start', choice, network: networkVariables() });
  if (kept?.error) throw RoamError.from(kept.error);
  if (!kept) checkReport(await text(startDetached(serverProcess(program, home, choice))), home);
}

/** Starts a stopped server's successor. If it cannot listen where it should, it listens where the last one did. */
export async function relaunchServer(
  program: string,
  home: Home,
  choice: AddressChoice,
  before: { host: string; port: number },
): Promise<void> {
  // A command that came in between may have started one.
  const launch = (address: AddressChoice) =>
    launchServer(program, home, address).catch((error) => codeOf(error) === 'already-running' || Promise.reject(error));
  try {
    await launch(choice);
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    await launch({}).catch(() => launch({ host: before.host, port: `${before.port}` }));
    throw new RoamError(error.code, `${error.message} The server is back at its old address.`, error.remedy);
  }
}
