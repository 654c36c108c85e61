// The launcher starts holders and runners on behalf of a server that runs under `nice`. Child processes inherit
// niceness, and an ordinary user cannot lower it again. So a roam command that has a higher priority than the server
// leaves a launcher running, whose children get that priority. The launcher exits when the server does.

import { createServer } from 'node:net';
import { getPriority } from 'node:os';
import { awaitLaunch, type DetachedLaunch, launchDetached } from '@roam/home/detach';
import { LAUNCHER_SOCKET, SERVER_SOCKET } from '@roam/home/home';
import { tryConnect } from '@roam/home/unix-socket';

/**
 * A caller sends one request, or nothing, and then closes its side of the socket. The launcher answers with its own
 * niceness, or drops the connection if the launch failed.
 */
interface Request {
  detached: DetachedLaunch;
  launch: object;
}

const listener = createServer({ allowHalfOpen: true }, (caller) => {
  const chunks: Buffer[] = [];
  caller.on('error', () => {}).on('data', (chunk) => chunks.push(chunk));
  caller.on('end', async () => {
    try {
      const request: Request | undefined = chunks.length > 0 ? JSON.parse(Buffer.concat(chunks).toString()) : undefined;
      if (request) await launchDetached(request.detached, request.launch);
      caller.end(`${getPriority()}`);
    } catch {
      caller.destroy();
    }
  });
});

process.on('SIGHUP', () => {});
awaitLaunch(listener, LAUNCHER_SOCKET)
  .then(() => tryConnect('.', SERVER_SOCKET))
  .then((server) => {
    if (!server) process.exit(0);
    server.resume().on('close', () => process.exit(0));
  });
