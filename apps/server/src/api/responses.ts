import { Readable } from 'node:stream';
import type { Operation } from '@roam/protocol/operation';
import { type Session, sessionSchema } from '@roam/protocol/schemas';
import { JSON_LINES } from '@roam/protocol/sockets';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';

type Response = Operation['response'];

/** Until the headers go, a failure can still be explained. After this long, a client needs to hear something. */
const HEADERS_MS = 1000;

/** The response as the OpenAPI document and the serializer take it. */
export function describeResponse(response: Response) {
  if ('stream' in response) return { content: { [response.stream]: { schema: z.string() } } };
  return 'lines' in response ? { content: { [JSON_LINES]: { schema: response.lines } } } : response;
}

/** Pulls from the source only as fast as the client reads. */
export function streamResponse(response: Response, source: AsyncIterable<unknown>, reply: FastifyReply): Readable {
  reply.type(`${'stream' in response ? response.stream : JSON_LINES}; charset=utf-8`);
  const timer = setTimeout(() => reply.raw.headersSent || reply.raw.flushHeaders(), HEADERS_MS);
  reply.raw.on('close', () => clearTimeout(timer));
  return Readable.from('stream' in response ? source : asLines(source), { objectMode: false });
}

async function* asLines(values: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const value of values) yield `${JSON.stringify(value)}\n`;
}

/** Passes each session of a result through `show`. */
export function mapSessions(response: Response, result: unknown, show: (session: Session) => Session): unknown {
  if (response === sessionSchema) return show(result as Session);
  return response instanceof z.ZodArray && response.element === sessionSchema
    ? (result as Session[]).map(show)
    : result;
}
