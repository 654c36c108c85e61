import { createApi } from '@roam/client/api';
import { findHome } from '@roam/home/home';
import { enclosingSession, ensureServer, localServer } from './local.ts';
import { readLogin } from './login-file.ts';
import { nodeTransport } from './node-transport.ts';

export function remoteServer(url: string, token: string | undefined) {
  const remedy =
    'Check that it is running and that you can reach it. `roam logout` points this CLI back at this machine.';
  const transport = nodeTransport({ url, token: () => token, remedy });
  return { transport, api: createApi(transport) };
}

export type Server = ReturnType<typeof chooseServer>;

/** The server that `roam login` named, or else this home's. A session always talks to its own. */
export function chooseServer() {
  const home = findHome();
  const login = enclosingSession(home) ? undefined : readLogin(home);
  return { home, login, ...(login ? remoteServer(login.url, login.token) : localServer(home)) };
}

/** The same, started if it is local and down. */
export async function connect(): Promise<Server> {
  const server = chooseServer();
  if (!server.login) await ensureServer(server.home);
  return server;
}
