import http, { type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { errorFromResponse, LinkError, type RawSocket, type Transport, Undelivered } from '@roam/client/transport';
import { messageOf } from '@roam/protocol/errors';
import type { WebSocket } from 'ws';

/** Longer than a stop that has to kill. */
const RESPONSE_MS = 60_000;

/** A body up to this size is written at once, so no refusal can cut its writing short. */
const SMALL_BODY = 16_384;

/** The server may have read the request, and hung up with no answer. */
export class Unanswered extends LinkError {}

/** On a Unix socket these mean that the server closed with the request unread. Once it is read, a close is a plain end. */
const wasUnread = ({ syscall }: NodeJS.ErrnoException, bodyLength: number) =>
  syscall === 'read' || (syscall === 'write' && bodyLength <= SMALL_BODY);

export interface Endpoint {
  url: string;
  token(): string | undefined;
  /** In place of a TCP connection to the URL's host. */
  createConnection?: RequestOptions['createConnection'];
  remedy: string;
}

export function nodeTransport({ url, token, createConnection, remedy }: Endpoint): Transport {
  const connection = createConnection ? { createConnection } : { agent: false };
  const server = createConnection ? 'The server' : `The server at ${url}`;

  return {
    token,

    async request({ method, path, headers, body, signal, isPatient }) {
      const { request } = url.startsWith('https:') ? await import('node:https') : http;
      return new Promise((resolve, reject) => {
        const sent = request(url + path, { method, headers, signal, ...connection }, (response) => {
          clearTimeout(timer);
          const {
            statusCode: status = 0,
            headers: { 'content-type': contentType = '' },
          } = response;
          resolve({ status, contentType, text: () => text(response), stream: response });
        });
        const giveUp = () => sent.destroy(new Error('no answer came in time'));
        const timer = isPatient ? undefined : setTimeout(giveUp, RESPONSE_MS).unref();
        sent.on('error', (error: NodeJS.ErrnoException) => {
          const isUnsent = error.syscall === 'connect' || error.syscall === 'chdir';
          const isUnread = createConnection !== undefined && wasUnread(error, body?.length ?? 0);
          const Failure = isUnsent || isUnread ? Undelivered : error.code === 'ECONNRESET' ? Unanswered : LinkError;
          reject(new Failure(`${server} could not be reached (${messageOf(error) || 'refused'}).`, remedy));
        });
        sent.end(body);
      });
    },

    openSocket(path, { onOpen, onMessage, onClose }): RawSocket {
      let socket: WebSocket | undefined;
      let isDropped = false;
      import('ws').then(({ WebSocket }) => {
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
