// A holder owns one session. It runs in that session's folder, and ends when the program does.

import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { awaitLaunch } from '@roam/home/detach';
import { HOLDER_SOCKET, type HolderLaunch, type HolderNotice } from '@roam/protocol/holder';
import type { ExitEvent } from '@roam/protocol/session-events';
import { Connection } from './connection.ts';
import { HeldSession } from './held-session.ts';
import { listenAgainOnHangUp } from './listen-again.ts';
import { dropInheritedTraits } from './process-traits.ts';

/** How long a peer that does not read may delay the holder's end. The journal has everything anyway. */
const FAREWELL_MS = 5000;
const DISK_RETRY_MS = 1000;

const connections = new Set<Connection>();
let session: HeldSession | undefined;

const listener = createServer((socket) => {
  socket.on('error', () => {});
  if (!session) return void socket.destroy();
  // Whoever hears of the exit may respawn at once, and the next holder's socket must not be removed by this one.
  if (session.exit) listener.close();
  const connection = new Connection(socket, session);
  connections.add(connection);
  socket.on('close', () => connections.delete(connection));
});

function broadcast(notice: HolderNotice, payload?: Uint8Array): void {
  for (const connection of connections) connection.notify(notice, payload);
}

async function finish(event: ExitEvent): Promise<void> {
  // With a full disk and no server, only this process knows how the program ended.
  while (!(await session?.settle()) && connections.size === 0) await delay(DISK_RETRY_MS);
  listener.close();
  broadcast({ type: 'event', event });
  await Promise.race([Promise.all([...connections].map((connection) => connection.close())), delay(FAREWELL_MS)]);
  process.exit(0);
}

async function start(): Promise<void> {
  const launch = await awaitLaunch<HolderLaunch>(listener, HOLDER_SOCKET);
  session = new HeldSession(launch, broadcast, finish);
  listenAgainOnHangUp(listener, HOLDER_SOCKET, () => session?.restartLostJournal());

  // From here on a fault in the holder must not take the program with it.
  process.on('uncaughtException', (error) => console.error(error));
}

dropInheritedTraits();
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
