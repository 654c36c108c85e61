import { once } from 'node:events';
import { connect, Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import { hasDescriptorsFor } from './platform/file-descriptors.ts';

/** The kernel's limit is 104 bytes on macOS and 108 on Linux. */
const MAX_PATH_BYTES = 100;

export function fitsSocketAddress(path: string): boolean {
  return Buffer.byteLength(path) <= MAX_PATH_BYTES;
}

/**
 * Connects to a socket, even if its full path is too long for a socket address. In that case it changes into the folder
 * and uses a relative path. Node connects synchronously, so the working directory is restored before any other code
 * runs.
 */
export function connectInFolder(folder: string, name: string): Socket {
  const path = join(folder, name);
  if (fitsSocketAddress(path)) return connect({ path });

  const before = currentFolder();
  try {
    process.chdir(folder);
  } catch (error) {
    // Report the error as a failed connection, after the caller has added its listeners.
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
    // The working directory was deleted, so nothing can depend on returning to it.
    return '/';
  }
}

/** Tries once to connect. Returns undefined if that fails for any reason. */
export async function tryConnect(folder: string, name: string): Promise<Socket | undefined> {
  const socket = connectInFolder(folder, name).on('error', () => {});
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  );
}

export async function isListening(folder: string, name: string): Promise<boolean> {
  return (await tryConnect(folder, name))?.destroy() !== undefined;
}

/** Only these errors mean that nothing is listening. Any other error, such as too many open files, may be temporary. */
const NOT_LISTENING_CODES = new Set<unknown>(['ENOENT', 'ENOTDIR', 'ECONNREFUSED', 'ENOTSOCK']);
const RECONNECT_MS = 250;

/**
 * Connection attempts run one at a time. Many at once could briefly use up every descriptor, and the server would then
 * drop a client.
 */
const oneAtATime = pLimit(1);

async function attemptConnection(folder: string, name: string): Promise<Socket | 'gone' | 'later'> {
  const socket = connectInFolder(folder, name);
  try {
    await once(socket, 'connect');
  } catch (error) {
    return NOT_LISTENING_CODES.has(errorCode(error)) ? 'gone' : 'later';
  }
  // If descriptors are scarce, leave this session unconnected for now, so that the owner can still reach the server.
  if (hasDescriptorsFor('program')) return socket;
  socket.destroy();
  return 'later';
}

/**
 * Connects, and retries for as long as failures look temporary. Returns undefined if no process is listening on the
 * socket.
 */
export async function connectWithRetry(folder: string, name: string): Promise<Socket | undefined> {
  while (true) {
    const outcome = await oneAtATime(attemptConnection, folder, name);
    if (outcome === 'gone') return undefined;
    if (outcome !== 'later') return outcome;
    await delay(RECONNECT_MS);
  }
}
