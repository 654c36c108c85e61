// The server of this ROAM_HOME: finding, starting and stopping it.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { type Home, SERVER_SOCKET } from '@roam/home/home';
import { type AddressChoice, launchServer } from '@roam/home/server-launch';
import { findServerProcess, unresponsiveError } from '@roam/home/server-probe';
import { connectIn, isListening, knock } from '@roam/home/unix-socket';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { warn } from '../print.ts';
import { enclosingSession, localToken } from './identity.ts';
import { nodeTransport } from './node-transport.ts';

/** How long to wait for a server that someone else is starting or restarting. */
const WAIT_MS = 20_000;
const POLL_MS = 25;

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

export function isUp(home: Home): Promise<boolean> {
  return isListening(home.root, SERVER_SOCKET);
}

/** The error for a local server that does not answer, with its pid and a remedy. */
export async function notAnsweringError(home: Home): Promise<RoamError> {
  return unresponsiveError(await findServerProcess(home));
}

/** Inside a session it only waits, so that the server never inherits an agent's sandbox or displaces a service. */
export async function ensureServer(home: Home, flags?: AddressChoice): Promise<void> {
  const isInside = enclosingSession(home) !== undefined;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    if (await isUp(home)) return;
    if (isInside) continue;
    try {
      return await launchServer(process.argv[1] ?? '', home, addressChoice(flags));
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
  throw new RoamError(
    'unreachable',
    `A server holds ${home.lock} but does not answer.`,
    `If it is not just starting, end its process, whose pid is in ${home.log}; sessions go on.`,
  );
}

/** Says that a command is about this machine's server, when others go elsewhere. */
export function noteLogin(home: Home): void {
  if (!existsSync(home.login) || enclosingSession(home)) return;
  warn("This acts on this machine's server, not on the one that `roam login` named.");
}

/** Resolves once the server's process has ended, and says whether there was one. */
export async function stopServer(home: Home, body: { stopSessions?: boolean; restart?: boolean }): Promise<boolean> {
  const watcher = await knock(home.root, SERVER_SOCKET);
  if (!watcher) return false;
  const ended = new Promise((resolve) => watcher.resume().on('close', resolve));
  try {
    // Another command may be stopping it too.
    await localServer(home)
      .api('POST /server/stop', { body })
      .catch(async (error) => (codeOf(error) === 'unreachable' && !(await isUp(home))) || Promise.reject(error));
    await ended;
    return true;
  } finally {
    watcher.destroy();
  }
}
