// Keeps the server alive, and able to explain itself, when it runs out of file descriptors.

import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import type { Server, Socket } from 'node:net';
import { type DescriptorUse, hasDescriptorsFor, outOfDescriptorsError } from '@roam/home/platform/file-descriptors';
import { ERROR_STATUS } from '@roam/protocol/errors';

/** How long a refused client may keep its descriptor. */
const REFUSAL_MS = 1000;

// A program that cannot get its pipes reports that in an event. By then its caller may have thrown over the missing
// pipes, and an error event that nobody hears would end the server.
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
  setTimeout(() => socket.destroy(), REFUSAL_MS).unref();
}

/** At the limit itself Node drops each new connection without a word, so this refuses them a little before it. */
export function refuseClientsWhenFull(server: Server, use: DescriptorUse): void {
  const handlers = server.listeners('connection');
  server.removeAllListeners('connection').on('connection', (socket) => {
    if (!hasDescriptorsFor(use)) return refuse(socket);
    for (const handle of handlers) handle.call(server, socket);
  });
}
