import { once } from 'node:events';
import { connect, Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import { hasDescriptorsFor } from './descriptors.ts';

/** The kernel's limit is 104 bytes on macOS and 108 on Linux. */
const MAX_PATH_BYTES = 100;

export function fitsSocketAddress(path: string): boolean {
  return Buffer.byteLength(path) <= MAX_PATH_BYTES;
}

/** Connects to a socket in a folder of any depth. Node connects at once, so the change of folder lasts an instant. */
export function connectIn(folder: string, name: string): Socket {
  const path = join(folder, name);
  if (fitsSocketAddress(path)) return connect({ path });

  const before = currentFolder();
  try {
    process.chdir(folder);
  } catch (error) {
    // Fails as a connection would, once the caller is listening.
    const failed = Object.assign(new Socket(), { connecting: true });
    setImmediate(() => failed.destroy(error as Error));
    return failed;
  }
  const socket = connect({ path: name });
  process.chdir(before);
  return socket;
}

function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    // It was deleted, so nothing can depend on it.
    return '/';
  }
}

/** One try, which gives nothing if it fails for any reason. */
export async function knock(folder: string, name: string): Promise<Socket | undefined> {
  const socket = connectIn(folder, name).on('error', () => {});
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  );
}

export async function isListening(folder: string, name: string): Promise<boolean> {
  return (await knock(folder, name))?.destroy() !== undefined;
}

/** Only these mean that nobody listens. Any other failure, such as too many open files, may pass. */
const GONE = new Set<unknown>(['ENOENT', 'ENOTDIR', 'ECONNREFUSED', 'ENOTSOCK']);
const RECONNECT_MS = 250;

/** Tries take turns. Many at once could use up every descriptor for a moment, and a client would then be dropped. */
const inTurn = pLimit(1);

async function tryToReach(folder: string, name: string): Promise<Socket | 'gone' | 'later'> {
  const socket = connectIn(folder, name);
  try {
    await once(socket, 'connect');
  } catch (error) {
    return GONE.has(codeOf(error)) ? 'gone' : 'later';
  }
  // A server with more sessions than descriptors leaves some waiting, so that the owner can still reach it.
  if (hasDescriptorsFor('program')) return socket;
  socket.destroy();
  return 'later';
}

/** Gives nothing if no process is behind the socket. */
export async function reachIn(folder: string, name: string): Promise<Socket | undefined> {
  for (; ; await delay(RECONNECT_MS)) {
    const outcome = await inTurn(tryToReach, folder, name);
    if (outcome !== 'later') return outcome === 'gone' ? undefined : outcome;
  }
}
