// Requests and WebSockets to another roam server, over a connector. Nothing here retries.

import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Readable } from 'node:stream';
import { createApi } from '@roam/client/api';
import { ConnectionError, type RequestOptions } from '@roam/client/transport';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { Operation } from '@roam/protocol/operation';
import { type OperationName, operations, type RequestOf, type ResponseOf } from '@roam/protocol/operations';
import { API_PREFIX } from '@roam/protocol/sockets';
import { WebSocket } from 'ws';
import type * as z from 'zod';
import { describeNetworkError } from '../platform/outbound/fetch.ts';
import { BadAnswerError, checked, checkedError } from './checks.ts';
import type { Connector } from './connectors/connector.ts';

/** The most that the hub holds of one JSON value or one frame. */
const MAX_VALUE_BYTES = 64 * MIB;
const LINE_FEED = 0x0a;

export interface RawRequest {
  method: string;
  /** Starts with the API's prefix. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
}

/** An operation's input. Parts that it does not have, or whose fields are all optional, may be left out. */
export type Input<Name extends OperationName> = Partial<RequestOf<Name, 'input'>> & RequestOptions;
export type Output<Name extends OperationName> = ResponseOf<Name, Uint8Array>;

type Route = Pick<Connector, 'url' | 'agent'>;

export function sendRaw(
  { url, agent }: Route,
  { method, path, headers, body, signal }: RawRequest,
): Promise<IncomingMessage> {
  const { request } = url.startsWith('https:') ? https : http;
  return new Promise((resolve, reject) => {
    request(url + path, { method, headers, agent, signal }, resolve)
      .on('error', (error) =>
        reject(
          new ConnectionError(
            `It could not be reached (${describeNetworkError(error)}).`,
            'Check that roam runs there, and that it can be reached.',
          ),
        ),
      )
      .end(body);
  });
}

/** `isLines` starts the count again at each line. */
async function* limited(response: Readable, isLines: boolean): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes = isLines && chunk.includes(LINE_FEED) ? 0 : bytes + chunk.length;
    if (bytes > MAX_VALUE_BYTES) throw new BadAnswerError(`it is larger than ${MAX_VALUE_BYTES / MIB} MiB`);
    yield chunk;
  }
}

export async function readText(response: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of limited(response, false)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

async function* checkedLines(schema: z.ZodType, lines: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  try {
    for await (const line of lines) yield checked(schema, line);
  } catch (error) {
    throw error instanceof SyntaxError ? new BadAnswerError('a line is not JSON') : error;
  }
}

/** Calls an operation once, and checks the response. It throws a `ConnectionError` if no whole response comes. */
export async function callOnce<Name extends OperationName>(
  route: Route,
  token: string | undefined,
  name: Name,
  input: Input<Name> = {},
): Promise<Output<Name>> {
  const { response }: Operation = operations[name];
  const api = createApi({
    token: () => token,
    async request(request) {
      const incoming = await sendRaw(route, request);
      const stream = 'stream' in response ? incoming : limited(incoming, true);
      const contentType = incoming.headers['content-type'] ?? '';
      return { status: incoming.statusCode ?? 0, contentType, text: () => readText(incoming), stream };
    },
  }) as (name: OperationName, input: unknown) => Promise<unknown>;

  const result = await api(name, input).catch((error) => {
    if (error instanceof SyntaxError) throw new BadAnswerError('it is not JSON');
    throw error instanceof RoamError && !(error instanceof ConnectionError) ? checkedError(rawBodyOf(error)) : error;
  });
  const isStream = result instanceof Object && Symbol.asyncIterator in result;
  if (isStream !== ('stream' in response || 'lines' in response)) throw new BadAnswerError('it has the wrong type');
  if ('stream' in response) return result as Output<Name>;
  if ('lines' in response) return checkedLines(response.lines, result as AsyncIterable<unknown>) as never;
  return checked(response, result) as Output<Name>;
}

/** Revokes the device that has this token. A device that signs itself out leaves its messages and links in place. */
export async function signOut(route: Route, token: string, signal: AbortSignal): Promise<void> {
  const { device } = await callOnce(route, token, 'POST /devices/check-in', { signal });
  await callOnce(route, token, 'DELETE /devices/:id', { params: { id: device?.id ?? '' }, signal });
}

const rawBodyOf = (error: RoamError) => JSON.parse(JSON.stringify(error));

export function openSocket({ url, agent }: Route, path: string, { autoPong = true } = {}): WebSocket {
  const options = { agent, autoPong, perMessageDeflate: false, maxPayload: MAX_VALUE_BYTES };
  return new WebSocket(url + API_PREFIX + path, options).on('error', () => {});
}
