import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import { ERROR_STATUS } from '@roam/protocol/errors';
import { MAX_CLIENT_FRAME_BYTES, MAX_INPUT_BYTES, MAX_NAME_LENGTH, MIB } from '@roam/protocol/limits';
import { API_PREFIX, OCTET_STREAM, PROTOCOL_VERSION } from '@roam/protocol/sockets';
import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify';
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { isUnixSocket } from '../access/authenticate.ts';
import { toClientError } from '../platform/client-error.ts';
import type { Logger } from '../platform/log.ts';
import { checkHost, checkOrigin, type KnownNames } from './origin.ts';

/** A request body must fit the largest input in base64, with room for the JSON around it. */
const MAX_BODY_BYTES = MAX_INPUT_BYTES * 1.5;

/** A refused body up to this size is read and thrown away. */
const MAX_DRAINED_BYTES = 100 * MIB;

/** A path parameter must fit the longest name when it is percent-encoded. */
const MAX_PARAMETER_LENGTH = 12 * MAX_NAME_LENGTH;

const SELF = ["'self'"];
const NONE = ["'none'"];

/** Creates the Fastify app with its plug-ins, security headers, host checks and error handler, but without routes. */
export async function createHttpServer(log: Logger, known: KnownNames): Promise<FastifyInstance> {
  const sendError = (error: unknown, url: string, reply: FastifyReply) => {
    const failure = toClientError(error, log, reply.request.routeOptions.bodyLimit);
    // Keep the connection open, because closing it while the client is still sending would make the client miss this
    // response.
    if (Number(reply.request.headers['content-length']) <= MAX_DRAINED_BYTES) reply.removeHeader('connection');
    reply.status(ERROR_STATUS[failure.code]);
    const isPage = !url.startsWith(API_PREFIX);
    reply.send(isPage ? `${failure.message}\n\n${failure.remedy}\n` : { error: failure.toJSON() });
  };

  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    frameworkErrors: (error, request, reply) => sendError(error, request.url, reply),
  });
  app.addContentTypeParser(OCTET_STREAM, { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((error, request, reply) => sendError(error, request.url, reply));

  await app.register(helmet, {
    // HSTS is off, because plain HTTP on a private network must work. HTTPS is left to a reverse proxy.
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        // xterm writes style elements for its colours and cell sizes.
        styleSrc: [...SELF, "'unsafe-inline'"],
        fontSrc: SELF,
        // The page draws its own tab icon, with a count on it, as a data: URL.
        imgSrc: [...SELF, 'data:'],
        connectSrc: SELF,
        manifestSrc: SELF,
        baseUri: SELF,
        formAction: NONE,
        frameAncestors: NONE,
      },
    },
  });
  await app.register(rateLimit, { global: false });
  await app.register(websocket, {
    // `FrameSocket` answers an oversized frame with an error. A frame above this higher limit is not read, and closes
    // the socket with code 1009.
    options: { maxPayload: 4 * MAX_CLIENT_FRAME_BYTES },
    errorHandler: () => {},
  });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'roam',
        version: `${PROTOCOL_VERSION}`,
        description: 'The WebSockets are described in protocol.md.',
      },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });

  app.addHook('onRequest', async ({ headers, socket, routeOptions }, reply) => {
    // A machine may know its hub by any name, such as that of a Kubernetes Service. It proves itself with a secret.
    const isForMachine = routeOptions.url?.startsWith(`${API_PREFIX}/joins`);
    if (!isUnixSocket(socket) && !isForMachine) checkHost(headers.host, known);
    // Only the API checks the origin. The page must load behind an unknown proxy, so that it can tell the user what to
    // configure.
    if (!routeOptions.url?.startsWith(API_PREFIX)) return;
    reply.header('cache-control', 'no-store');
    checkOrigin(headers.origin, headers.host, known);
  });
  return app;
}
