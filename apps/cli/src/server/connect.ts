// Chooses the server that a command talks to, and creates the API client for it.

import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { isRetried, notSentError, retryingApi } from '@roam/client/retrying-api';
import { NotDeliveredError } from '@roam/client/transport';
import { findHome } from '@roam/home/home';
import { errorCode } from '@roam/protocol/errors';
import { missingText } from '@roam/protocol/machine-text';
import { warn } from '../output/print.ts';
import { readLogin } from '../storage/login-file.ts';
import { enclosingSession } from './identity.ts';
import { ensureServer, localServer } from './local.ts';
import { nodeTransport, UnansweredError } from './node-transport.ts';

/** The retries must last longer in total than a server takes to stop. */
const MAX_TRIES = 300;
const RETRY_MS = 100;

export function remoteServer(url: string, token: string | undefined, hint = '') {
  const remedy = `Check that it is running and that you can reach it.${hint}`;
  const transport = nodeTransport({ url, token: () => token, remedy });
  return { transport, api: createApi(transport) };
}

export type Server = ReturnType<typeof chooseServer>;

/**
 * Returns a client for the server that `roam login` named, or else for this home's server. Inside a session, or with
 * `isLocal`, it is always this home's server. This client never retries and never starts a server.
 */
export function chooseServer({ isLocal = false } = {}) {
  const home = findHome();
  const login = isLocal || enclosingSession(home) ? undefined : readLogin(home);
  const hint = ' `roam logout` points this CLI back at this machine.';
  return { home, login, ...(login ? remoteServer(login.url, login.token, hint) : localServer(home)) };
}

/**
 * Like `chooseServer`, but the client retries a request that changes something until it is answered, and starts the
 * local server if that is down. Most commands use this.
 */
export function connect(options?: { isLocal: boolean }): Server {
  const server = chooseServer(options);
  server.transport.onMissing = (missing) => warn(...missing.map(missingText));
  const onResponseLost = () => warn('The answer was lost, so roam is asking again. Nothing is done twice.');
  if (server.login) return { ...server, api: retryingApi(server.api, { onResponseLost }) };

  const recover = () => ensureServer(server.home);
  const retrying = retryingApi(server.api, { recover, onResponseLost });
  const api = async (...call: Parameters<Server['api']>) => {
    const isChange = isRetried(call[0]);
    // This also detects a hung server within seconds, before a request is left waiting in that server's socket.
    await recover().catch((error) => {
      throw isChange && errorCode(error) === 'unreachable' ? notSentError(error) : error;
    });
    if (isChange) return retrying(...call);

    for (let tries = 1, cutOffReads = 0; ; tries++) {
      try {
        return await server.api(...call);
      } catch (error) {
        const wasNotRun = error instanceof NotDeliveredError || errorCode(error) === 'stopping';
        // A stopping server finishes changes but cuts off reads. Retry a read only once, in case it crashed the server.
        const isFirstCutOffRead = error instanceof UnansweredError && call[0].startsWith('GET ') && ++cutOffReads === 1;
        if (!(wasNotRun || isFirstCutOffRead) || tries === MAX_TRIES) throw error;
        if (tries > 1) await delay(RETRY_MS);
        await recover();
      }
    }
  };
  return { ...server, api: api as Server['api'] };
}
