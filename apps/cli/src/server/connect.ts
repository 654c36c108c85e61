import { setTimeout as delay } from 'node:timers/promises';
import { createApi } from '@roam/client/api';
import { isRetried, notSent, retryingApi } from '@roam/client/retrying-api';
import { Undelivered } from '@roam/client/transport';
import { findHome } from '@roam/home/home';
import { codeOf } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { readLogin } from '../storage/login-file.ts';
import { enclosingSession } from './identity.ts';
import { ensureServer, localServer } from './local.ts';
import { nodeTransport, Unanswered } from './node-transport.ts';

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

/** The same, for a command. A change is sent until it is answered, and a local server is started if it is down. */
export function connect(): Server {
  const server = chooseServer();
  const onDoubt = () => warn('The answer was lost, so roam is asking again. Nothing is done twice.');
  if (server.login) return { ...server, api: retryingApi(server.api, { onDoubt }) };

  const recover = () => ensureServer(server.home);
  const change = retryingApi(server.api, { recover, onDoubt });
  const api = async (...call: Parameters<Server['api']>) => {
    const isChange = isRetried(call[0]);
    // This also finds out within seconds that a server hangs, before anything is left in its queue.
    await recover().catch((error) =>
      Promise.reject(isChange && codeOf(error) === 'unreachable' ? notSent(error) : error),
    );
    if (isChange) return change(...call);

    for (let tries = 1, cutReads = 0; ; tries++) {
      try {
        return await server.api(...call);
      } catch (error) {
        const isUndone = error instanceof Undelivered || codeOf(error) === 'stopping';
        // A stop waits for changes, but not for reads. Only once, in case the read is what ended the server.
        const isCutRead = error instanceof Unanswered && call[0].startsWith('GET ') && ++cutReads === 1;
        if (!(isUndone || isCutRead) || tries === MAX_TRIES) throw error;
        if (tries > 1) await delay(RETRY_MS);
        await recover();
      }
    }
  };
  return { ...server, api: api as Server['api'] };
}
