import { Readable } from 'node:stream';
import type { MissingMachine } from '@roam/protocol/machines';
import type { Operation } from '@roam/protocol/operation';
import { type Session, sessionSchema } from '@roam/protocol/schemas';
import { JSON_LINES, MISSING_MACHINES_HEADER } from '@roam/protocol/sockets';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import type { Clock } from '../platform/clock.ts';

type Response = Operation['response'];

/**
 * A stream's headers wait for its first data, so that an early failure can still become an error response. After this
 * long they are sent anyway, so that the client does not time out.
 */
const HEADERS_DELAY_MS = 1000;

const MAX_NAMED_MISSING = 4;

/** Converts an operation's response to the schema that the OpenAPI document and the serializer expect. */
export function describeResponse(response: Response) {
  if ('stream' in response) return { content: { [response.stream]: { schema: z.string() } } };
  return 'lines' in response ? { content: { [JSON_LINES]: { schema: response.lines } } } : response;
}

/** Streams a response. The source is read only as fast as the client receives the data. */
export function streamResponse(
  response: Response,
  source: AsyncIterable<unknown>,
  reply: FastifyReply,
  clock: Clock,
): Readable {
  reply.type(`${'stream' in response ? response.stream : JSON_LINES}; charset=utf-8`);
  const timer = clock.after(HEADERS_DELAY_MS, () => reply.raw.headersSent || reply.raw.flushHeaders());
  reply.raw.on('close', () => timer.cancel());
  return Readable.from('stream' in response ? source : asLines(source), { objectMode: false });
}

async function* asLines(values: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const value of values) yield `${JSON.stringify(value)}\n`;
}

/** Proxies limit the size of a response's headers to 4 KB, so only the first few machines get a reason of their own. */
export function setMissingMachines(reply: FastifyReply, missing: MissingMachine[]): void {
  if (missing.length === 0) return;
  const named = missing
    .slice(0, MAX_NAMED_MISSING)
    .map(({ machine, reason }) => ({ machine, reason: reason.replace(/[^ -~]/g, '').slice(0, 160) }));
  const rest = missing.length - named.length;
  if (rest > 0) named.push({ machine: `${rest} more`, reason: 'The list of machines says why.' });
  reply.header(MISSING_MACHINES_HEADER, encodeURIComponent(JSON.stringify(named)));
}

/** Applies `show` to each session in a route's result. */
export function mapSessions(response: Response, result: unknown, show: (session: Session) => Session): unknown {
  if (response === sessionSchema) return show(result as Session);
  return response instanceof z.ZodArray && response.element === sessionSchema
    ? (result as Session[]).map(show)
    : result;
}
