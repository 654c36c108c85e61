// A launcher starts holders and runners for a server that runs under `nice`. Niceness is inherited, and an ordinary user
// cannot lower it again, so a command that is less nice than the server leaves a launcher behind. It ends with that server.

import { createServer } from 'node:net';
import { getPriority } from 'node:os';
import { awaitLaunch, type Detached, launchDetached } from '@roam/home/detach';
import { LAUNCHER_SOCKET, SERVER_SOCKET } from '@roam/home/home';
import { knock } from '@roam/home/unix-socket';

/** A caller sends one of these, or nothing, and half closes. The answer is this process's niceness, unless the launch failed. */
interface Request {
  detached: Detached;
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
  .then(() => knock('.', SERVER_SOCKET))
  .then((server) => server?.resume().on('close', () => process.exit(0)) ?? process.exit(0));
