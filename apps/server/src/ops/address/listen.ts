import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, Server } from 'node:net';
import { networkInterfaces } from 'node:os';
import { SERVER_SOCKET } from '@roam/home/home';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import type { FastifyInstance } from 'fastify';
import { refuseClientsWhenFull } from '../descriptors.ts';
import { type AddressPlan, baseUrl } from './choose.ts';

/** The address that the server listens on. `port` and `url` are known only once it listens. */
export interface ServerLocation {
  host: string;
  port: number;
  publicUrl: string | undefined;
  url: string;
}

export async function listenOnNetwork(
  app: FastifyInstance,
  { host, ports, publicUrl }: AddressPlan,
): Promise<ServerLocation> {
  refuseClientsWhenFull(app.server, 'networkClient');
  let failure: unknown;
  for (const wanted of ports) {
    try {
      await once(app.server.listen({ host, port: wanted }), 'listening');
      const { port } = app.server.address() as AddressInfo;
      return { host, port, publicUrl, url: baseUrl(host, port, publicUrl, ownAddresses()) };
    } catch (error) {
      failure = error;
    }
  }
  if (errorCode(failure) === 'EADDRINUSE') {
    throw new RoamError(
      'port-in-use',
      `Port ${ports[0]} on ${host} is in use by another program.`,
      'Stop that program, or choose another port with `roam up --port N`, ROAM_PORT or config.toml; 0 picks a free one.',
    );
  }
  throw new RoamError(
    'bad-config',
    `The server cannot listen on ${host}, port ${ports[0]} (${errorMessage(failure)}).`,
    'Give --host an address of this machine, such as 127.0.0.1, and --port a number above 1023.',
  );
}

/**
 * Serves the same app on the home's Unix socket. The home is the server's working folder, so a relative path avoids the
 * length limit on socket paths.
 */
export async function listenLocally(app: FastifyInstance): Promise<{ close(): void }> {
  // Timeouts are off, because `roam down` keeps an idle connection open to detect when the process exits.
  const server = createServer({ requestTimeout: 0, headersTimeout: 0 }, app.routing);
  server.on('upgrade', (...upgrade) => app.server.emit('upgrade', ...upgrade));
  refuseClientsWhenFull(server, 'localClient');
  rmSync(SERVER_SOCKET, { force: true });
  await once(server.listen(SERVER_SOCKET), 'listening');
  // This uses net.Server's close(), because in Node 26 an HTTP server's own close() would also drop that idle
  // connection.
  return { close: () => Server.prototype.close.call(server) };
}

function ownAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return all.filter(({ internal, family }) => !internal && family === 'IPv4').map(({ address }) => address);
}
