import { setMaxListeners } from 'node:events';
import { parse as parseQuery } from 'node:querystring';
import { finished } from 'node:stream/promises';
import { type RequestOn, type SocketPath, sockets } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { MAX_UNAUTHENTICATED_BYTES, MAX_UPLOAD_BYTES } from '@roam/protocol/limits';
import type { MissingMachine } from '@roam/protocol/machines';
import type { Operation } from '@roam/protocol/operation';
import {
  type OperationName,
  type Operations,
  operations,
  type RequestOf,
  type ResponseOf,
} from '@roam/protocol/operations';
import { errorSchema } from '@roam/protocol/schemas';
import { API_PREFIX, OCTET_STREAM } from '@roam/protocol/sockets';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Authenticate } from '../access/authenticate.ts';
import type { Authority } from '../access/authority.ts';
import {
  credentialIdOf,
  hubDeviceIdOf,
  invalidCredentialError,
  linkLimitsOf,
  type Principal,
  personOf,
} from '../access/principal.ts';
import type { RequestKey } from '../actions/request-key.ts';
import { FrameSocket, parseHeader } from '../attach/frame-socket.ts';
import type { HubRequest } from '../hub/hub-request.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { Logger } from '../platform/log.ts';
import { serverStoppingError } from '../sessions/errors.ts';
import { viewFor } from '../view/guest-view.ts';
import { RateLimits } from './rate-limits.ts';
import { RequestKeys } from './request-keys.ts';
import { describeResponse, mapSessions, setMissingMachines, streamResponse } from './responses.ts';

/** What a route's handler gets: the checked params, query and body of its operation, and the following. */
type Call<Name extends OperationName> = RequestOf<Name> & {
  request: FastifyRequest;
  reply: FastifyReply;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
  /** Aborts if the principal's credential is revoked while the handler runs. */
  revoked: AbortSignal;
  /** Set for a change whose response is not a stream. */
  key: RequestKey | undefined;
  principal: Operations[Name] extends { isPublic: true } ? undefined : Principal;
};
type Result<Name extends OperationName> = ResponseOf<Name, string | Uint8Array>;
type Handler<Name extends OperationName, More = unknown> = (
  call: Call<Name> & More,
) => Result<Name> | Promise<Result<Name>>;

interface RouteOptions {
  /** Lets in a request that has a credential for this one route. Such a request has no principal. */
  hasOwnCredential?(request: FastifyRequest): boolean;
  storesKey?: boolean;
}

type Receiver<Path extends SocketPath> = (request: RequestOn<Path>, payload: Uint8Array) => void;

/** Gets a WebSocket once its credential has been checked. Returns the function that receives its later frames. */
type SocketHandler<Path extends SocketPath> = (opened: {
  socket: FrameSocket;
  hello: unknown;
  principal: Principal;
  params: Record<string, string>;
}) => Receiver<Path> | Promise<Receiver<Path>>;

/** Called for each request that fails. `reference` is the session id or name in the request's path, if it has one. */
export type OnRequestError = (error: unknown, principal: Principal | undefined, reference: string | undefined) => void;

interface ApiDeps {
  authenticate: Authenticate;
  authority: Authority;
  onRequestError: OnRequestError;
  /** Has the request answered by the machine that its operation's scope names. */
  routeToMachine(request: HubRequest): Promise<unknown>;
  database: Database;
  clock: Clock;
  log: Logger;
}

/** This is longer than the slowest request takes, which is a stop that has to kill its program. */
const DRAIN_TIMEOUT_MS = 20_000;

async function requireBytes({ body }: FastifyRequest): Promise<void> {
  if (!(body instanceof Uint8Array))
    throw new RoamError('bad-request', "The request's body must be a file's bytes.", `Send it as ${OCTET_STREAM}.`);
}

export const bearerToken = ({ headers }: FastifyRequest) => /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];

/**
 * Every route and WebSocket is added through this class, so that none can forget to check who is asking.
 * To add a route: declare its operation in packages/protocol, and call `api.route` for it in one of the files in routes/.
 */
export class Api {
  readonly app: FastifyInstance;
  readonly rateLimits: RateLimits;

  private readonly requestKeys: RequestKeys;
  private readonly principals = new WeakMap<FastifyRequest, Principal>();
  /** The requests and sockets that are open for each revocable credential, and how to end them. */
  private readonly revocable = new Set<{ credentialIds: (string | undefined)[]; end(reason?: RoamError): void }>();
  /** The requests under way that change something. */
  private readonly changes = new Set<Promise<unknown>>();
  private readonly streams = new Set<FastifyReply>();
  private readonly stopping = new AbortController();
  private phase: 'serving' | 'draining' | 'closed' = 'serving';
  private readonly deps: ApiDeps;

  constructor(app: FastifyInstance, deps: ApiDeps) {
    const { database, clock, log } = deps;
    this.app = app;
    setMaxListeners(0, this.stopping.signal);
    this.deps = deps;
    this.rateLimits = new RateLimits(app);
    const onError = (err: unknown) => log.error({ err }, 'could not store or finish a request with a key');
    this.requestKeys = new RequestKeys({ database, clock, onError });
    // A connection that was kept alive can bring a request after `close`. Its client will retry with the next server.
    app.addHook('onRequest', (request, _, next) => (this.phase === 'closed' ? void request.socket.destroy() : next()));
    app.get(`${API_PREFIX}/openapi.json`, { schema: { hide: true }, onRequest: this.identify }, () => app.swagger());
  }

  get isBusy(): boolean {
    return this.changes.size > 0;
  }

  route<Name extends OperationName>(
    name: Name,
    handle: Handler<Name>,
    hasOwnCredential?: RouteOptions['hasOwnCredential'],
  ): void {
    this.addRoute(name, handle, { hasOwnCredential });
  }

  /** Like `route`, for a change that must take effect only once even if the server is killed. See `RequestKey`. */
  routeOnce<Name extends OperationName>(name: Name, handle: Handler<Name, { key: RequestKey }>): void {
    this.addRoute(name, handle, { storesKey: true });
  }

  /** Adds a WebSocket. Its token comes in its first frame, because a browser cannot set headers on a WebSocket. */
  socket<Path extends SocketPath>(path: Path, handle: SocketHandler<Path>): void {
    const { authenticate, authority, onRequestError } = this.deps;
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
        const params = request.params as Record<string, string>;
        const socket: FrameSocket = new FrameSocket(webSocket, request.socket, this.deps, {
          authenticate: async (token) => {
            const principal = await authenticate(token, request.socket);
            authority.admitSocket(principal, path);
            await this.rateLimits.countRequest(request, principal);
            return principal;
          },
          open: async (principal, hello) => {
            socket.onClose(this.rateLimits.countSocket(principal));
            socket.onClose(this.onRevoked(principal, (reason) => socket.fail(reason)));
            try {
              const receive = await handle({ socket, hello, principal, params });
              return ({ header, payload }) => {
                // A frame of an unknown type is ignored, so that a newer client can talk to this server.
                const schema = schemas.get(header.type);
                if (schema) receive(parseHeader(schema, header) as RequestOn<Path>, payload);
              };
            } catch (error) {
              onRequestError(error, principal, params.id);
              throw error;
            }
          },
        });
      },
    });
  }

  /** Ends the open requests and sockets of a device, an agent or a link whose credential is no longer valid. */
  revoke(credentialId: string, reason?: RoamError): void {
    for (const entry of this.revocable) if (entry.credentialIds.includes(credentialId)) entry.end(reason);
  }

  /** For a change that the next server goes on with. Its request ends when this server stops, and its client asks again. */
  untilStopping<Value>(work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const { signal } = this.stopping;
      const giveUp = () => reject(serverStoppingError());
      signal.addEventListener('abort', giveUp);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  /** Refuses further changes, and resolves once the changes under way have been answered. */
  async drain(): Promise<void> {
    this.phase = 'draining';
    this.stopping.abort();
    await this.deps.clock.waitAtMost(DRAIN_TIMEOUT_MS, Promise.allSettled(this.changes));
  }

  /** Cuts off all streams and WebSockets, and answers no further request. */
  close(): void {
    this.phase = 'closed';
    for (const reply of this.streams) reply.raw.destroy();
    for (const socket of this.app.websocketServer.clients) socket.terminate();
  }

  private addRoute<Name extends OperationName>(
    name: Name,
    handle: Handler<Name, { key: RequestKey }>,
    { hasOwnCredential, storesKey = false }: RouteOptions,
  ): void {
    const { authority, onRequestError } = this.deps;
    const operation: Operation = operations[name];
    const { summary, isPublic, params, query, body, takesBytes, response } = operation;
    const [method = '', path = ''] = name.split(' ');
    const sessionReference = ({ params }: FastifyRequest) =>
      path.startsWith('/sessions/') ? (params as { id: string }).id : undefined;

    const admit = async (request: FastifyRequest) => {
      if (hasOwnCredential?.(request)) return;
      const session = authority.admit(await this.identify(request), operation, sessionReference(request));
      // The handler gets the id of the session that was checked. Looking the name up again could find a different session.
      if (session) Object.assign(request.params as object, { id: session.id });
    };

    // This check comes last, so that the repeat of a request that has been answered gets the same answer.
    const handleUnlessArchived: typeof handle = (call) => {
      const reference = method === 'GET' ? undefined : sessionReference(call.request);
      if (reference !== undefined && call.principal) authority.admitChange(call.principal, operation, reference);
      return handle(call);
    };

    this.app.route({
      method,
      url: API_PREFIX + path,
      onRequest: isPublic ? [] : [admit],
      // The check is made again after the body, which a client could hold back until its credential has been revoked.
      preHandler: isPublic || method === 'GET' ? [] : [admit],
      onError: async (request, _, error) =>
        onRequestError(error, this.principals.get(request), sessionReference(request)),
      ...(isPublic && { bodyLimit: MAX_UNAUTHENTICATED_BYTES }),
      ...(takesBytes && { bodyLimit: MAX_UPLOAD_BYTES, preValidation: requireBytes }),
      schema: {
        summary,
        ...(isPublic && { security: [] }),
        ...(params && { params }),
        ...(query && { querystring: query }),
        ...(body && { body }),
        ...(takesBytes && { consumes: [OCTET_STREAM], description: `The body is the file, as ${OCTET_STREAM}.` }),
        response: { 200: describeResponse(response), default: errorSchema },
      },
      handler: (request, reply) => this.respond(name, handleUnlessArchived, storesKey, request, reply),
    });
  }

  private async respond<Name extends OperationName>(
    name: Name,
    handle: Handler<Name, { key: RequestKey }>,
    storesKey: boolean,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<unknown> {
    const { response }: Operation = operations[name];
    const { method, params, query, body, headers } = request;
    const principal = this.principals.get(request);
    const isStream = 'stream' in response || 'lines' in response;

    const closed = new AbortController();
    const revoked = new AbortController();
    const stopWatching = this.onRevoked(principal, (reason) =>
      isStream ? reply.raw.destroy() : revoked.abort(reason),
    );
    if (isStream) this.streams.add(reply);
    reply.raw.on('close', () => {
      closed.abort();
      if (this.streams.delete(reply)) stopWatching();
    });

    const given = { params, query, body, request, reply, principal, signal: closed.signal, revoked: revoked.signal };
    const call = async (key?: RequestKey) => {
      const answerHere = async () => handle({ ...given, key } as unknown as Parameters<typeof handle>[0]);
      if (!principal) return answerHere();
      const queryNames = Object.keys(parseQuery(request.url.split('?')[1] ?? ''));
      const reportMissing = (missing: MissingMachine[]) => setMissingMachines(reply, missing);
      return this.deps.routeToMachine({ ...given, name, key, queryNames, answerHere, reportMissing } as HubRequest);
    };
    const scope = `${principal && personOf(principal).id} ${method} ${request.url}`;
    const callOnce = () => (isStream ? call() : this.requestKeys.once({ headers, scope, storesKey }, call));
    // The request to stop is not tracked as a change, because it waits for all of those.
    const isChange = !name.startsWith('GET ') && name !== 'POST /server/stop';

    let result: unknown;
    try {
      result = await (isChange ? this.trackChange(callOnce, reply) : call());
    } catch (error) {
      const limits = principal && linkLimitsOf(principal);
      throw limits && error instanceof RoamError ? limits.withShownName(error) : error;
    } finally {
      if (!isStream) stopWatching();
    }
    if (isStream) return streamResponse(response, result as AsyncIterable<unknown>, reply, this.deps.clock);
    return principal ? mapSessions(response, result, (view) => viewFor(principal, view)) : result;
  }

  private async trackChange<Value>(call: () => Promise<Value>, reply: FastifyReply): Promise<Value> {
    if (this.phase !== 'serving') throw serverStoppingError();
    const result = call();
    const answered: Promise<unknown> = Promise.allSettled([result, finished(reply.raw)]).then(() =>
      this.changes.delete(answered),
    );
    this.changes.add(answered);
    return result;
  }

  private readonly identify = async (request: FastifyRequest) => {
    const principal = await this.deps.authenticate(bearerToken(request), request.socket);
    if (!this.principals.has(request)) await this.rateLimits.countRequest(request, principal);
    this.principals.set(request, principal);
    return principal;
  };

  /** Calls `end` if the principal's credential is revoked. Returns the function that stops watching. */
  private onRevoked(principal: Principal | undefined, end: (reason: RoamError) => void): () => void {
    const credentialId = principal && credentialIdOf(principal);
    if (!credentialId) return () => {};
    const credentialIds = [credentialId, hubDeviceIdOf(principal)];
    const entry = { credentialIds, end: (reason = invalidCredentialError(principal.kind)) => end(reason) };
    this.revocable.add(entry);
    return () => this.revocable.delete(entry);
  }
}
