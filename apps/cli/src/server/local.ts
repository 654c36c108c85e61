// The server of this ROAM_HOME: finding, starting and stopping it.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { type Home, SERVER_SOCKET } from '@roam/home/home';
import { type ProcessEntry, readProcessTable } from '@roam/home/process-table';
import { type AddressChoice, launchServer } from '@roam/home/server-launch';
import { examineServer, findServerProcess, probeServer, unresponsiveError } from '@roam/home/server-probe';
import { connectIn, knock } from '@roam/home/unix-socket';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { enclosingSession, localToken } from './identity.ts';
import { nodeTransport } from './node-transport.ts';

/** How long to wait for a server that someone else is starting or restarting. */
const WAIT_MS = 20_000;
const POLL_MS = 25;
const PROBE_MS = 1000;

/** How long a server may be silent before `up` gives up on it, and `down` or `restart` kills it. */
export const PATIENCE_MS = 10_000;

export function localServer(home: Home) {
  const transport = nodeTransport({
    url: 'http://localhost',
    token: () => localToken(home),
    createConnection: () => connectIn(home.root, SERVER_SOCKET),
    remedy: 'Try again; `roam status` shows whether it is running.',
  });
  return { transport, api: createApi(transport) };
}

export function addressChoice(flags: AddressChoice = {}): AddressChoice {
  const { ROAM_HOST, ROAM_PORT, ROAM_PUBLIC_URL } = process.env;
  return {
    host: flags.host ?? (ROAM_HOST || undefined),
    port: flags.port ?? (ROAM_PORT || undefined),
    publicUrl: flags.publicUrl ?? (ROAM_PUBLIC_URL || undefined),
  };
}

/** Whether a server has the socket, even one that is slow to answer. One that is dying does not count. */
export async function isUp(home: Home): Promise<boolean> {
  return (await probeServer(home, PROBE_MS)) !== 'down';
}

/** The error for a local server that does not answer, with its pid and a remedy. */
export async function notAnsweringError(home: Home): Promise<RoamError> {
  return unresponsiveError(await findServerProcess(home));
}

/** What a server finds wrong as it starts, such as a damaged database, would otherwise go unseen on a terminal. */
async function printAlerts(home: Home): Promise<void> {
  const server = await localServer(home)
    .api('GET /server')
    .catch(() => undefined);
  for (const alert of server?.alerts ?? []) warn(alert);
}

/** Inside a session it only waits, so that the server never inherits an agent's sandbox or displaces a service. */
export async function ensureServer(home: Home, flags?: AddressChoice): Promise<void> {
  const isInside = enclosingSession(home) !== undefined;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const result = await probeServer(home, PROBE_MS);
    if (result === 'answers') return;
    if (result === 'silent') {
      const server = await examineServer(home, deadline - Date.now());
      if (server.is === 'answering') return;
      if (server.is === 'unresponsive') throw unresponsiveError(server.process);
    }
    if (isInside) continue;
    try {
      await launchServer(process.argv[1] ?? '', home, addressChoice(flags));
      return await printAlerts(home);
    } catch (error) {
      // Another command won the race, and its server is on its way up.
      if (codeOf(error) !== 'already-running') throw error;
    }
  }
  if (isInside) {
    throw new RoamError(
      'unreachable',
      'The server is down, and a command inside a session does not start it.',
      'Run `roam up` outside any session.',
    );
  }
  throw await notAnsweringError(home);
}

/** Says that a command is about this machine's server, when others go elsewhere. */
export function noteLogin(home: Home): void {
  if (!existsSync(home.login) || enclosingSession(home)) return;
  warn("This acts on this machine's server, not on the one that `roam login` named.");
}

/**
 * Kills a server that does not answer. That loses nothing, since a server stores each change before it reports it, and
 * the requests that wait in its socket then never run. A command inside a session may not: it could start no other.
 */
export async function killHungServer(home: Home, server: ProcessEntry | undefined): Promise<void> {
  if (!server || enclosingSession(home)) throw unresponsiveError(server);
  const { pid, started } = server;
  const isAlive = async () =>
    (await readProcessTable()).some((entry) => entry.pid === pid && entry.started === started);
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has just ended, or is another user's. The wait below tells which.
  }
  for (const deadline = Date.now() + PATIENCE_MS; await isAlive(); await delay(POLL_MS)) {
    if (Date.now() < deadline) continue;
    throw new RoamError(
      'unreachable',
      `The server (pid ${pid}) does not answer, and cannot be killed.`,
      `Check that it is this user's, and that the disk with ${home.root} responds.`,
    );
  }
  warn(`The server (pid ${pid}) did not answer, so it was killed.`);
}

type StopRequest = { stopSessions?: boolean; restart?: boolean };

/** Resolves once the server's process has ended, and says whether there was one. A hung server is killed. */
export async function stopServer(home: Home, body: StopRequest): Promise<boolean> {
  // The request goes only to a server that answers, so that a stop which has failed does not happen later.
  const before = await examineServer(home, PATIENCE_MS);
  if (before.is === 'absent') return false;
  const hung = before.is === 'unresponsive' ? before : await askToStop(home, body);
  if (!hung) return true;
  await killHungServer(home, hung.process);
  if (body.stopSessions) {
    await ensureServer(home);
    const successor = await askToStop(home, body);
    if (successor) throw unresponsiveError(successor.process);
  }
  return true;
}

/** Resolves with nothing once the server has ended, or with its condition if it hangs on the way. */
async function askToStop(home: Home, body: StopRequest) {
  const watcher = await knock(home.root, SERVER_SOCKET);
  if (!watcher) return undefined;
  const ended = new Promise((resolve) => watcher.resume().on('close', resolve));
  const stopped = localServer(home)
    .api('POST /server/stop', { body })
    // Another command may be stopping it too.
    .catch(async (error) => (codeOf(error) === 'unreachable' && !(await isUp(home))) || Promise.reject(error))
    .then(() => ended)
    .then(() => true);
  try {
    // A server that restarts itself is silent for as long as its successor takes to start.
    if (body.restart) await stopped;
    while (!(await Promise.race([stopped, delay(PROBE_MS, false, { ref: false })]))) {
      const server = await examineServer(home, PATIENCE_MS);
      if (server.is === 'unresponsive' && !watcher.closed) return server;
    }
    return undefined;
  } finally {
    watcher.destroy();
  }
}
