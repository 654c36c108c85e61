// When the server runs out of file descriptors, this keeps it from crashing and lets it tell clients why it refuses
// them.

import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import type { Server, Socket } from 'node:net';
import { type DescriptorUse, hasDescriptorsFor, outOfDescriptorsError } from '@roam/home/platform/file-descriptors';
import { ERROR_STATUS } from '@roam/protocol/errors';

/** How long a refused client may keep its descriptor. */
const REFUSAL_TIMEOUT_MS = 1000;

// A child process that cannot get its pipes emits an `error` event. Its caller may already have thrown, before adding a
// listener, and an unhandled `error` event would crash the server. So every child process gets a listener here.
subscribe('child_process', (message) => (message as { process: ChildProcess }).process.on('error', () => {}));

function refuse(socket: Socket): void {
  const error = outOfDescriptorsError();
  const body = JSON.stringify({ error });
  const head = [
    `HTTP/1.1 ${ERROR_STATUS[error.code]} Too Many Requests`,
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  socket.on('error', () => {}).once('data', () => socket.end(`${head.join('\r\n')}\r\n\r\n${body}`));
  setTimeout(() => socket.destroy(), REFUSAL_TIMEOUT_MS).unref();
}

/**
 * Answers new connections with an error shortly before the descriptor limit is reached. At the limit, Node would drop
 * them silently.
 */
export function refuseClientsWhenFull(server: Server, use: DescriptorUse): void {
  const handlers = server.listeners('connection');
  server.removeAllListeners('connection').on('connection', (socket) => {
    if (!hasDescriptorsFor(use)) return refuse(socket);
    for (const handle of handlers) handle.call(server, socket);
  });
}
