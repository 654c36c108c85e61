// The CLI's transport for the API client: HTTP and WebSockets, over a Unix socket or TCP.

import http, { type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import {
  ConnectionError,
  errorFromResponse,
  NotDeliveredError,
  type RawSocket,
  type Transport,
} from '@roam/client/transport';
import { errorMessage } from '@roam/protocol/errors';
import { MISSING_MACHINES_HEADER } from '@roam/protocol/sockets';
import type { WebSocket } from 'ws';
import { loadOnce } from './load-once.ts';

/**
 * How long to wait for a response. This must be longer than stopping a session takes when its processes have to be
 * killed.
 */
const RESPONSE_MS = 60_000;

/** A body up to this size goes out in one write, so an early error response from the server cannot interrupt it. */
const SMALL_BODY_BYTES = 16_384;

/** The server closed the connection without answering, and may have read the request. */
export class UnansweredError extends ConnectionError {}

/**
 * On a Unix socket, these errors mean that the server closed the connection without reading the request. If it had read
 * the request, the close would look like a normal end of the stream.
 */
const wasUnread = ({ syscall }: NodeJS.ErrnoException, bodyLength: number) =>
  syscall === 'read' || (syscall === 'write' && bodyLength <= SMALL_BODY_BYTES);

export interface Endpoint {
  url: string;
  token(): string | undefined;
  /** Creates the connection, instead of connecting to the URL's host over TCP. */
  createConnection?: RequestOptions['createConnection'];
  remedy: string;
}

const loadWs = loadOnce(() => import('ws'));

export function nodeTransport({ url, token, createConnection, remedy }: Endpoint): Transport {
  const connection = createConnection ? { createConnection } : { agent: false };
  const server = createConnection ? 'The server' : `The server at ${url}`;

  return {
    token,

    async request({ method, path, headers, body, signal, mayTakeLong }) {
      const { request } = url.startsWith('https:') ? await import('node:https') : http;
      return new Promise((resolve, reject) => {
        const outgoing = request(url + path, { method, headers, signal, ...connection }, (response) => {
          clearTimeout(timer);
          const {
            statusCode: status = 0,
            headers: { 'content-type': contentType = '' },
          } = response;
          const missing = response.headers[MISSING_MACHINES_HEADER]?.toString();
          resolve({ status, contentType, missing, text: () => text(response), stream: response });
        });
        const giveUp = () => outgoing.destroy(new Error('no answer came in time'));
        const timer = mayTakeLong ? undefined : setTimeout(giveUp, RESPONSE_MS).unref();
        outgoing.on('error', (error: NodeJS.ErrnoException) => {
          const isUnsent = error.syscall === 'connect' || error.syscall === 'chdir';
          const isUnread = createConnection !== undefined && wasUnread(error, body?.length ?? 0);
          let ErrorClass = ConnectionError;
          if (isUnsent || isUnread) ErrorClass = NotDeliveredError;
          else if (error.code === 'ECONNRESET') ErrorClass = UnansweredError;
          reject(new ErrorClass(`${server} could not be reached (${errorMessage(error) || 'refused'}).`, remedy));
        });
        outgoing.end(body);
      });
    },

    openSocket(path, { onOpen, onMessage, onClose }): RawSocket {
      let socket: WebSocket | undefined;
      let isDropped = false;
      loadWs().then(({ WebSocket }) => {
        if (isDropped) return;
        socket = new WebSocket(url + path, { ...connection, perMessageDeflate: false, maxPayload: 0 } as object);
        socket.on('open', onOpen).on('message', (data) => onMessage(data as Buffer));
        socket.on('error', () => {}).on('close', () => onClose());
        socket.on('unexpected-response', async (_, response) =>
          onClose(errorFromResponse(response.statusCode ?? 0, await text(response).catch(() => ''))),
        );
      });
      return {
        send: (frame) => socket?.send(frame),
        drop() {
          isDropped = true;
          socket?.terminate();
        },
      };
    },
  };
}
