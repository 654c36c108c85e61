import { Duplex } from 'node:stream';
import { KIB } from '@roam/protocol/limits';
import type { WebSocket } from 'ws';

/** A larger write is split, since the hub limits the size of a message. `ws`'s own stream would send it whole. */
const MAX_MESSAGE_BYTES = 256 * KIB;

/** The bytes of an open WebSocket, as a stream that Node's HTTP client and server accept in place of a TCP socket. */
export function socketStream(socket: WebSocket): Duplex {
  const stream = new Duplex({
    allowHalfOpen: false,
    read: () => socket.resume(),
    writev(chunks, done) {
      const bytes = Buffer.concat(chunks.map(({ chunk }) => chunk));
      let at = 0;
      for (; at + MAX_MESSAGE_BYTES < bytes.length; at += MAX_MESSAGE_BYTES)
        socket.send(bytes.subarray(at, at + MAX_MESSAGE_BYTES));
      socket.send(bytes.subarray(at), done);
    },
    final(done) {
      socket.close();
      done();
    },
    destroy(error, done) {
      socket.terminate();
      done(error);
    },
  });
  socket.on('message', (data) => stream.push(data) || socket.pause());
  // A stream that waits in a pool has no reader, and so would never notice its end.
  socket.on('close', () => (stream.readableLength > 0 ? stream.push(null) : stream.destroy()));
  const ignore = () => stream;
  stream.on('error', ignore);
  return Object.assign(stream, { setKeepAlive: ignore, setTimeout: ignore, ref: ignore, unref: ignore });
}
