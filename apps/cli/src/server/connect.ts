import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { findHome } from '@roam/home/home';
import { codeOf } from '@roam/protocol/errors';
import { enclosingSession } from './identity.ts';
import { ensureServer, localServer } from './local.ts';
import { readLogin } from './login-file.ts';
import { nodeTransport, Unanswered, Undelivered } from './node-transport.ts';

/** Together, longer than a server takes to stop. */
const MAX_TRIES = 300;
const RETRY_MS = 100;

export function remoteServer(url: string, token: string | undefined, hint = '') {
  const remedy = `Check that it is running and that you can reach it.${hint}`;
  const transport = nodeTransport({ url, token: () => token, remedy });
  return { transport, api: createApi(transport) };
}

export type Server = ReturnType<typeof chooseServer>;

/** The server that `roam login` named, or else this home's. A session always talks to its own. */
export function chooseServer() {
  const home = findHome();
  const login = enclosingSession(home) ? undefined : readLogin(home);
  const hint = ' `roam logout` points this CLI back at this machine.';
  return { home, login, ...(login ? remoteServer(login.url, login.token, hint) : localServer(home)) };
}

/** The same, but a local one is started for a request that finds it down, or on its way down. */
export function connect(): Server {
  const server = chooseServer();
  if (server.login) return server;
  const api = async (...call: Parameters<Server['api']>) => {
    for (let tries = 1; ; tries++) {
      try {
        return await server.api(...call);
      } catch (error) {
        const isUndone = error instanceof Undelivered || codeOf(error) === 'stopping';
        // A stop waits for changes, but not for reads. Only once, in case the read is what ended the server.
        const isCutRead = error instanceof Unanswered && call[0].startsWith('GET ') && tries === 1;
        if (!(isUndone || isCutRead) || tries === MAX_TRIES) throw error;
        if (tries > 1) await delay(RETRY_MS);
        await ensureServer(server.home);
      }
    }
  };
  return { ...server, api: api as Server['api'] };
}
