// The holder is the process that keeps one session's program alive in a PTY, whether or not the server is running.
// Its working folder is the session's folder, and it exits when the program does.

import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { awaitLaunch } from '@roam/home/detach';
import { HOLDER_SOCKET, type HolderLaunch, type HolderNotice } from '@roam/protocol/holder';
import { KIB } from '@roam/protocol/limits';
import type { ExitEvent } from '@roam/protocol/session-events';
import { Connection } from './connection.ts';
import { HeldSession } from './held-session.ts';
import { listenAgainOnHangUp } from './listen-again.ts';
import { resetUmaskAndPriority } from './umask-and-priority.ts';

/** How long a peer that does not read may delay the holder's exit. The peer can get the rest from the journal. */
const CLOSE_TIMEOUT_MS = 5000;
const DISK_RETRY_MS = 1000;

const connections = new Set<Connection>();
let session: HeldSession | undefined;

const listener = createServer((socket) => {
  socket.on('error', () => {});
  if (!session) {
    socket.destroy();
    return;
  }
  // This peer will learn of the exit and may respawn the session at once. Closing the listener removes the socket file,
  // so that has to happen now, before the file belongs to the next holder.
  if (session.exit) listener.close();
  const connection = new Connection(socket, session);
  connections.add(connection);
  socket.on('close', () => connections.delete(connection));
});

function broadcast(notice: HolderNotice, payload?: Uint8Array): void {
  for (const connection of connections) connection.notify(notice, payload);
}

async function finish(event: ExitEvent): Promise<void> {
  // If the disk is full and no server is connected, only this process knows how the program ended, so it stays.
  while (!(await session?.flushToDisk()) && connections.size === 0) await delay(DISK_RETRY_MS);
  listener.close();
  broadcast({ type: 'event', event });
  await Promise.race([Promise.all([...connections].map((connection) => connection.close())), delay(CLOSE_TIMEOUT_MS)]);
  process.exit(0);
}

async function start(): Promise<void> {
  const launch = await awaitLaunch<HolderLaunch>(listener, HOLDER_SOCKET);
  session = new HeldSession(launch, broadcast, finish);
  listenAgainOnHangUp(listener, HOLDER_SOCKET, () => session?.restartLostJournal());

  // From here on, a bug in the holder must not kill the user's program.
  process.on('uncaughtException', (error) => console.error(error));
}

// A full read from the PTY is just too large for Node's default pool, and here each large allocation is a call to the kernel.
Buffer.poolSize = 64 * KIB;

resetUmaskAndPriority();
process.stderr.on('error', () => {});
process.on('SIGHUP', () => {});
process.on('SIGTERM', () => {
  session?.stream.flush();
  process.exit(1);
});

start().catch((error) => {
  console.error(error);
  process.exit(1);
});
