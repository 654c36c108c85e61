// Finds, starts and stops the server of this ROAM_HOME.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { type Home, SERVER_SOCKET } from '@roam/home/home';
import { type ProcessEntry, readProcessTable } from '@roam/home/process-table';
import { launchServer, type RequestedAddress } from '@roam/home/server-launch';
import { examineServer, findServerProcess, probeServer, unresponsiveError } from '@roam/home/server-probe';
import { connectInFolder, tryConnect } from '@roam/home/unix-socket';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { enclosingSession, localToken } from './identity.ts';
import { nodeTransport } from './node-transport.ts';

/** How long to wait for a server that someone else is starting or restarting. */
const WAIT_MS = 20_000;
const POLL_MS = 25;
const PROBE_MS = 1000;

/** How long a server may be silent before `up` gives up on it, and `down` or `restart` kills it. */
export const SILENCE_LIMIT_MS = 10_000;

export function localServer(home: Home) {
  const transport = nodeTransport({
    url: 'http://localhost',
    token: () => localToken(home),
    createConnection: () => connectInFolder(home.root, SERVER_SOCKET),
    remedy: 'Try again. `roam status` shows whether the server is running.',
  });
  return { transport, api: createApi(transport) };
}

/** Returns the address from the flags, or else from the environment variables. */
export function requestedAddress(flags: RequestedAddress = {}): RequestedAddress {
  const { ROAM_HOST, ROAM_PORT, ROAM_PUBLIC_URL } = process.env;
  return {
    host: flags.host ?? (ROAM_HOST || undefined),
    port: flags.port ?? (ROAM_PORT || undefined),
    publicUrl: flags.publicUrl ?? (ROAM_PUBLIC_URL || undefined),
  };
}

/**
 * Whether a server is listening on the socket, even if it is slow to answer. A server that is exiting does not count.
 */
export async function isUp(home: Home): Promise<boolean> {
  return (await probeServer(home, PROBE_MS)) !== 'down';
}

/** The error for a local server that does not answer, with its pid and a remedy. */
export async function notAnsweringError(home: Home): Promise<RoamError> {
  return unresponsiveError(await findServerProcess(home));
}

/**
 * Prints the problems that a server found as it started, such as a damaged database. A CLI user would not otherwise see
 * them.
 */
async function printAlerts(home: Home): Promise<void> {
  const server = await localServer(home)
    .api('GET /server')
    .catch(() => undefined);
  for (const alert of server?.alerts ?? []) warn(alert);
}

/**
 * Starts the server if it is down, and waits until it answers. Inside a session this only waits, so that the server
 * never inherits an agent's sandbox or takes the place of a service.
 */
export async function ensureServer(home: Home, flags?: RequestedAddress): Promise<void> {
  const isInsideSession = enclosingSession(home) !== undefined;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const result = await probeServer(home, PROBE_MS);
    if (result === 'answers') return;
    if (result === 'silent') {
      const server = await examineServer(home, deadline - Date.now());
      if (server.is === 'answering') return;
      if (server.is === 'unresponsive') throw unresponsiveError(server.process);
    }
    if (isInsideSession) continue;
    try {
      await launchServer(process.argv[1] ?? '', home, requestedAddress(flags));
      return await printAlerts(home);
    } catch (error) {
      // `already-running` means that another command has just started a server, so keep waiting for that server.
      if (errorCode(error) !== 'already-running') throw error;
    }
  }
  if (isInsideSession) {
    throw new RoamError(
      'unreachable',
      'The server is down, and a command inside a session does not start it.',
      'Run `roam up` outside any session.',
    );
  }
  throw await notAnsweringError(home);
}

/**
 * After `roam login`, most commands go to the remote server. A command that still acts on the local server says so with
 * this.
 */
export function warnIfLoggedInElsewhere(home: Home): void {
  if (!existsSync(home.login) || enclosingSession(home)) return;
  warn("This acts on this machine's server, not on the one that `roam login` named.");
}

/**
 * Kills a server that does not answer. Nothing is lost: a server stores each change before it reports success, and the
 * requests still waiting in its socket never run. A command inside a session may not kill the server, because it could
 * not start a new one.
 */
export async function killHungServer(home: Home, server: ProcessEntry | undefined): Promise<void> {
  if (!server || enclosingSession(home)) throw unresponsiveError(server);
  const { pid, started } = server;
  const isAlive = async () =>
    (await readProcessTable()).some((entry) => entry.pid === pid && entry.started === started);
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // The process has just ended, or belongs to another user. The loop below finds out which.
  }
  for (const deadline = Date.now() + SILENCE_LIMIT_MS; await isAlive(); await delay(POLL_MS)) {
    if (Date.now() < deadline) continue;
    throw new RoamError(
      'unreachable',
      `The server (pid ${pid}) does not answer, and cannot be killed.`,
      `Check that the process belongs to this user, and that the disk with ${home.root} responds.`,
    );
  }
  warn(`The server (pid ${pid}) did not answer, so it was killed.`);
}

type StopRequest = { stopSessions?: boolean; restart?: boolean };

/** Stops the server and waits for its process to end. Returns whether a server was running. A hung server is killed. */
export async function stopServer(home: Home, body: StopRequest): Promise<boolean> {
  // Send the request only to a server that answers. A hung server might carry it out later, after this command has
  // failed.
  const before = await examineServer(home, SILENCE_LIMIT_MS);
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

/** Returns undefined once the server has ended, or the server's condition if it hangs while stopping. */
async function askToStop(home: Home, body: StopRequest) {
  const watcher = await tryConnect(home.root, SERVER_SOCKET);
  if (!watcher) return undefined;
  const ended = new Promise((resolve) => watcher.resume().on('close', resolve));
  const stopped = localServer(home)
    .api('POST /server/stop', { body })
    .catch(async (error) => {
      // The server may already be gone because another command stopped it too.
      if (errorCode(error) !== 'unreachable' || (await isUp(home))) throw error;
    })
    .then(() => ended)
    .then(() => true);
  try {
    // A server that restarts itself is silent for as long as its successor takes to start.
    if (body.restart) await stopped;
    while (!(await Promise.race([stopped, delay(PROBE_MS, false, { ref: false })]))) {
      const server = await examineServer(home, SILENCE_LIMIT_MS);
      if (server.is === 'unresponsive' && !watcher.closed) return server;
    }
    return undefined;
  } finally {
    watcher.destroy();
  }
}
