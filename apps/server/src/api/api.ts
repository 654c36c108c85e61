import { finished } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { type RequestOn, type SocketPath, sockets } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { MAX_UNKNOWN_BYTES, MAX_UPLOAD_BYTES } from '@roam/protocol/limits';
import type { Operation } from '@roam/protocol/operation';
import {
  type OperationName,
  type Operations,
  operations,
  type RequestOf,
  type ResponseOf,
} from '@roam/protocol/operations';
import { errorSchema } from '@roam/protocol/schemas';
import { API_PREFIX, BYTES } from '@roam/protocol/sockets';
import type { FastifyBaseLogger, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Authenticate } from '../access/authenticate.ts';
import type { Authority } from '../access/authority.ts';
import { bearerOf, credentialEnded, type Principal, personOf } from '../access/principal.ts';
import { FrameSocket, parseHeader } from '../attach/frame-socket.ts';
import type { Database } from '../platform/database/database.ts';
import { Allowances } from './rate-limits.ts';
import { type RequestKey, RequestKeys } from './request-keys.ts';
import { describeResponse, streamResponse, withSessions } from './responses.ts';

type Call<Name extends OperationName> = RequestOf<Name> & {
  request: FastifyRequest;
  reply: FastifyReply;
  /** Aborts once nobody waits for the answer. */
  signal: AbortSignal;
  /** Aborts if the principal's credential ends meanwhile. */
  credential: AbortSignal;
  principal: Operations[Name] extends { open: true } ? undefined : Principal;
};
type Result<Name extends OperationName> = ResponseOf<Name, string | Uint8Array>;

type Handler<Name extends OperationName, More = unknown> = (
  call: Call<Name> & More,
) => Result<Name> | Promise<Result<Name>>;

interface RouteOptions {
  hasOwnCredential?(request: FastifyRequest): boolean;
  storesKey?: boolean;
}

interface ApiParts {
  log: FastifyBaseLogger;
  database: Database;
}

type Receiver<Path extends SocketPath> = (request: RequestOn<Path>, payload: Uint8Array) => void;

/** Takes over a socket whose credential is good, and returns what gets its later frames. */
type SocketHandler<Path extends SocketPath> = (opened: {
  socket: FrameSocket;
  hello: unknown;
  principal: Principal;
  params: Record<string, string>;
}) => Receiver<Path> | Promise<Receiver<Path>>;

/** Hears of each request that fails. `reference` is what its path names as a session. */
export type OnFailure = (error: unknown, principal: Principal | undefined, reference: string | undefined) => void;

/** Longer than the slowest change, a stop that has to kill. */
const DRAIN_MS = 20_000;

async function requireBytes({ body }: FastifyRequest): Promise<void> {
  if (!(body instanceof Uint8Array)) throw new RoamError('bad-request', 'The body is no file.', `Send it as ${BYTES}.`);
}

export const tokenOf = ({ headers }: FastifyRequest) => /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];

/** The only way to add to the API, so that nothing in it can forget to ask for a credential. */
export class Api {
  onFailure: OnFailure = () => {};

  readonly app: FastifyInstance;
  readonly requestKeys: RequestKeys;
  readonly allowances = new Allowances();
  private readonly authenticate: Authenticate;
  private readonly authority: Authority;
  private readonly log: FastifyBaseLogger;
  private readonly principals = new WeakMap<FastifyRequest, Principal>();
  /** What is open on behalf of each device, agent or link, and how to end it. */
  private readonly open = new Set<{ bearerId: string; end(): void }>();
  private readonly changes = new Set<Promise<unknown>>();
  private isStopping = false;

  constructor(app: FastifyInstance, authenticate: Authenticate, authority: Authority, { log, database }: ApiParts) {
    this.app = app;
    this.authenticate = authenticate;
    this.log = log;
    this.authority = authority;
    this.requestKeys = new RequestKeys(database, (err) =>
      log.error({ err }, 'could not store or finish a request with a key'),
    );
    app.get(`${API_PREFIX}/openapi.json`, { schema: { hide: true }, onRequest: this.identify }, () => app.swagger());
  }

  get isBusy(): boolean {
    return this.changes.size > 0;
  }

  /** `hasOwnCredential` lets a request in that has a credential for this route alone, and so no principal. */
  route<Name extends OperationName>(
    name: Name,
    handle: Handler<Name>,
    hasOwnCredential?: RouteOptions['hasOwnCredential'],
  ): void {
    this.addRoute(name, handle, { hasOwnCredential });
  }

  /** For a change that must take effect once even if the server is killed. Its handler stores the key with the effect. */
  routeOnce<Name extends OperationName>(name: Name, handle: Handler<Name, { key: RequestKey }>): void {
    this.addRoute(name, handle, { storesKey: true });
  }

  private addRoute<Name extends OperationName>(
    name: Name,
    handle: Handler<Name, { key: RequestKey }>,
    { hasOwnCredential, storesKey = false }: RouteOptions,
  ): void {
    const operation: Operation = operations[name];
    const { summary, open, params, query, body, takesBytes, response } = operation;
    const [method = '', path = ''] = name.split(' ');
    const referenceIn = ({ params }: FastifyRequest) =>
      path.startsWith('/sessions/') ? (params as { id: string }).id : undefined;
    const admit = async (request: FastifyRequest) => {
      if (hasOwnCredential?.(request)) return;
      const session = this.authority.admit(await this.identify(request), operation, referenceIn(request));
      // The handler must get the session that was checked, whatever its name or prefix means to others.
      if (session) Object.assign(request.params as object, { id: session.id });
    };
    this.app.route({
      method,
      url: API_PREFIX + path,
      onRequest: open ? [] : [admit],
      // A body can be held back until after its credential has ended.
      preHandler: open || method === 'GET' ? [] : [admit],
      onError: async (request, _, error) => this.onFailure(error, this.principals.get(request), referenceIn(request)),
      ...(open && { bodyLimit: MAX_UNKNOWN_BYTES }),
      ...(takesBytes && { bodyLimit: MAX_UPLOAD_BYTES, preValidation: requireBytes }),
      schema: {
        summary,
        ...(open && { security: [] }),
        ...(params && { params }),
        ...(query && { querystring: query }),
        ...(body && { body }),
        ...(takesBytes && { consumes: [BYTES], description: `The body is the file, as ${BYTES}.` }),
        response: { 200: describeResponse(response), default: errorSchema },
      },
      handler: async (request, reply) => {
        const principal = this.principals.get(request);
        const { params, query, body } = request;
        const closed = new AbortController();
        const { signal } = closed;
        reply.raw.on('close', () => closed.abort());
        const isStream = 'stream' in response || 'lines' in response;
        const revoked = new AbortController();
        const stopWatching = this.untilRevoked(principal, (reason) =>
          isStream ? reply.raw.destroy() : revoked.abort(reason),
        );
        if (isStream) reply.raw.on('close', stopWatching);
        const given = { params, query, body, request, reply, signal, principal, credential: revoked.signal };
        const call = async (key?: RequestKey) => handle({ ...given, key } as unknown as Parameters<typeof handle>[0]);
        const scope = `${principal && personOf(principal).id} ${method} ${request.url}`;
        const once = () =>
          isStream ? call() : this.requestKeys.once({ headers: request.headers, scope, storesKey }, call);
        const calling = method === 'GET' || name === 'POST /server/stop' ? call() : this.change(once, reply);
        const result = await calling
          .catch((error) => Promise.reject(this.authority.showError(principal, error)))
          .finally(() => isStream || stopWatching());
        if (isStream) return streamResponse(response, result as AsyncIterable<unknown>, reply);
        return principal ? withSessions(response, result, (one) => this.authority.show(principal, one)) : result;
      },
    });
  }

  /** A WebSocket, whose credential comes in its first frame. */
  socket<Path extends SocketPath>(path: Path, handle: SocketHandler<Path>): void {
    const schemas = new Map(Object.entries(sockets[path]));
    this.app.route({
      method: 'GET',
      url: API_PREFIX + path,
      schema: { hide: true },
      handler: () => {
        throw new RoamError(
          'unauthorized',
          'This address takes only WebSocket connections.',
          'Connect as docs/protocol.md describes.',
        );
      },
      wsHandler: (webSocket, request) => {
        const socket: FrameSocket = new FrameSocket(webSocket, request.socket, this.log, async (token, hello) => {
          const principal = await this.authenticate(token, request.socket);
          if (!socket.isOpen) return () => {};
          this.authority.admitSocket(principal, path);
          socket.onClose(this.allowances.takeSocket(principal));
          socket.onClose(this.untilRevoked(principal, (reason) => socket.fail(reason)));
          socket.show = (session) => this.authority.show(principal, session);
          const params = request.params as Record<string, string>;
          const open = async () => handle({ socket, hello, principal, params });
          const receive = await open().catch((error) => {
            this.onFailure(error, principal, params.id);
            throw error;
          });
          return ({ header, payload }) => {
            const schema = schemas.get(header.type);
            if (schema) receive(parseHeader(schema, header) as RequestOn<Path>, payload);
          };
        });
      },
    });
  }

  /** Ends what is open for a device, an agent or a link whose credential no longer counts. */
  revoke(id: string): void {
    for (const { bearerId, end } of this.open) if (bearerId === id) end();
  }

  /** Refuses further changes, and resolves once those under way are done and answered. */
  async drain(): Promise<void> {
    this.isStopping = true;
    await Promise.race([Promise.allSettled(this.changes), delay(DRAIN_MS)]);
  }

  private async change<Value>(call: () => Promise<Value>, reply: FastifyReply): Promise<Value> {
    if (this.isStopping) throw new RoamError('stopping', 'The server is stopping, and did nothing.', 'Try again.');
    const result = call();
    const done: Promise<unknown> = Promise.allSettled([result, finished(reply.raw)]).then(() =>
      this.changes.delete(done),
    );
    this.changes.add(done);
    return result;
  }

  private readonly identify = async (request: FastifyRequest) => {
    const principal = await this.authenticate(tokenOf(request), request.socket);
    if (!this.principals.has(request)) this.allowances.countRequest(principal);
    this.principals.set(request, principal);
    return principal;
  };

  /** Calls `end` if the principal's credential is revoked. Returns the function that stops watching. */
  private untilRevoked(principal: Principal | undefined, end: (reason: RoamError) => void): () => void {
    const bearerId = principal && bearerOf(principal);
    if (!bearerId) return () => {};
    const entry = { bearerId, end: () => end(credentialEnded(principal.kind)) };
    this.open.add(entry);
    return () => this.open.delete(entry);
  }
}
