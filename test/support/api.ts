// A client of the HTTP API and its WebSockets, written from docs/protocol.md alone.

import { request as httpRequest } from 'node:http';
import { Readable } from 'node:stream';
import { expect } from './expect.ts';
import { RawClient } from './socket.ts';

/** An error response. Its message has all that a user would read: the cause, the details and the remedy. */
export class ApiError extends Error {
  constructor(body) {
    super([body.message, ...(body.details ?? []), body.remedy].join('\n'));
    this.body = body;
  }
}

/** Awaits a request that the server must refuse, and returns the cause, the details and the remedy as lines. */
export async function refusal(request: Promise<unknown>): Promise<string> {
  const error = await request.then(
    (result) => new Error(`The request was not refused: ${JSON.stringify(result)}`),
    (error) => error,
  );
  if (!(error instanceof ApiError)) throw error;
  expect(error.body, 'a cause and a remedy').toMatchObject({
    code: expect.not.stringMatching(/^internal$/),
    message: expect.stringMatching(/\S/),
    remedy: expect.stringMatching(/\S/),
  });
  return error.message;
}

/** Adds a query to a path. An array repeats its key, and an undefined value is left out. */
export function withQuery(path: string, query = {}) {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value ?? []].flat().map((each) => [key, `${each}`]));
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** The methods of a client, given how it sends a request and how it opens a WebSocket. */
function createClient(send, openSocket) {
  function request(method, path, body?, headers = {}): Promise<Response> {
    const isFile = body instanceof Uint8Array;
    const type = isFile ? 'application/octet-stream' : 'application/json';
    return send(`/api/v1${path}`, {
      method,
      body: isFile ? body : body && JSON.stringify(body),
      headers: { ...(body && { 'content-type': type }), ...headers },
    });
  }

  async function succeed(method, path, body?) {
    const response = await request(method, path, body);
    if (response.status !== 200) throw new ApiError((await response.json()).error);
    return response;
  }

  /** Yields each JSON line of a streamed response as it comes. */
  async function* lines(method, path, body?) {
    let unread = '';
    for await (const chunk of (await succeed(method, path, body)).body.pipeThrough(new TextDecoderStream())) {
      const whole = (unread + chunk).split('\n');
      unread = whole.pop();
      for (const line of whole) if (line) yield JSON.parse(line);
    }
  }

  const json = async (method, path, body?) => (await succeed(method, path, body)).json();
  /** With `hello: null`, the client sends no first frame. */
  const socket = (path, hello?, options?): Promise<RawClient> => openSocket(`/api/v1${path}`, hello, options);
  return {
    ...{ request, json, lines, socket },
    text: async (method, path, body?) => (await succeed(method, path, body)).text(),
    get: (path, query?) => json('GET', withQuery(path, query)),
    post: (path, body?) => json('POST', path, body),
    patch: (path, body) => json('PATCH', path, body),
    delete: (path, query?) => json('DELETE', withQuery(path, query)),
    attach: (id, hello?, options?) => socket(`/sessions/${id}/attach`, hello, options),
  };
}

export type ApiClient = ReturnType<typeof createClient>;

function open(roam, client: RawClient, token, hello) {
  roam.cleanUps.push(() => client.close());
  return client.open(hello === null ? undefined : { token, ...hello });
}

/** The API over the network, as whoever has this token reaches it. */
export function bearer(roam, url: string, token?: string) {
  const authorization = token && { authorization: `Bearer ${token}` };
  const client = createClient(
    (path, { headers, ...rest }) => fetch(url + path, { ...rest, headers: { ...authorization, ...headers } }),
    (path, hello, options) => open(roam, new RawClient(url + path, options), token, hello),
  );
  return { url, token, ...client };
}

/** The API over the home's Unix socket, as the CLI reaches it. Like the CLI, it starts a server if none is running. */
export function localApi(roam, readToken: () => string) {
  async function send(path, { method, body, headers }) {
    const connection = await roam.connect();
    const options = {
      method,
      headers: { authorization: `Bearer ${readToken()}`, ...headers },
      createConnection: () => connection,
    };
    return new Promise((resolve, reject) => {
      const onResponse = (incoming) =>
        resolve(new Response(Readable.toWeb(incoming), { status: incoming.statusCode, headers: incoming.headers }));
      httpRequest(`http://localhost${path}`, options, onResponse).on('error', reject).end(body);
    });
  }

  return createClient(send, async (path, hello, options) => {
    const connection = await roam.connect();
    const client = new RawClient(`http://localhost${path}`, { ...options, createConnection: () => connection });
    return open(roam, client, readToken(), hello);
  });
}

/** Sends a request with an idempotency key, as a script that retries would. */
export async function keyed(client: ApiClient, path, body, firstTry?: number) {
  const headers = { 'idempotency-key': 'the-same-key-each-time', ...(firstTry && { 'roam-first-try': `${firstTry}` }) };
  return (await client.request('POST', path, body, headers)).json();
}
