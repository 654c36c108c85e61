// The one step by which a hub passes a request of any operation on to a machine.

import { ConnectionError } from '@roam/client/transport';
import { onMachine } from '@roam/protocol/machine-text';
import type { Operation } from '@roam/protocol/operation';
import { type OperationName, operations } from '@roam/protocol/operations';
import type * as z from 'zod';
import { actingFor } from '../access/acting-for.ts';
import type { Principal } from '../access/principal.ts';
import type { Uploads } from '../agents/inbox/uploads.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { Fields, HubRequest } from './hub-request.ts';
import { type RelabelDeps, relabel, unlessForeign } from './relabel.ts';

export interface ForwardDeps extends RelabelDeps {
  uploads: Uploads;
}

/** These describe the client's own machine, or are for the hub. An environment also holds that machine's secrets. */
const LOCAL_BODY_FIELDS = ['env', 'umask', 'on', 'from'];
const localQueryFields = (name: OperationName) => (name === 'GET /profiles' ? ['on', 'path'] : ['on']);

export const withoutLocalFields = (body: Fields): Fields =>
  Object.fromEntries(
    Object.entries(body).filter(([name, value]) => !LOCAL_BODY_FIELDS.includes(name) && value !== undefined),
  );

/** Uploads wait on the hub, until it is known which machine they are for. Returns their ids on that machine. */
export async function copyUploads({ uploads }: ForwardDeps, machine: RemoteMachine, ids: string[] | undefined) {
  const copies: string[] = [];
  for (const id of ids ?? []) {
    const { name, bytes } = await uploads.read(id);
    copies.push((await machine.call('POST /uploads', { query: { name }, body: bytes })).id);
  }
  return ids && copies;
}

async function* relabelLines(
  deps: ForwardDeps,
  machine: RemoteMachine,
  schema: z.ZodType,
  lines: AsyncIterable<Fields>,
  { kind }: Principal,
) {
  try {
    for await (const line of lines) {
      // A search result has no other field that could name its machine.
      if (kind === 'owner' && 'sessionName' in line) line.sessionName = onMachine(machine.name, `${line.sessionName}`);
      if (unlessForeign(() => relabel(deps, machine, schema, line))) yield line;
    }
  } catch (error) {
    throw error instanceof ConnectionError ? machine.unreachableError() : error;
  }
}

/** `changes` replace parts of the request, for this machine only. */
export async function forward(
  deps: ForwardDeps,
  machine: RemoteMachine,
  original: HubRequest,
  changes: Partial<HubRequest> = {},
): Promise<unknown> {
  const { name, params, query, queryNames, body, principal, key, signal } = { ...original, ...changes };
  const { response }: Operation = operations[name];
  const given = Object.entries(query).filter(
    ([field]) => queryNames.includes(field) && !localQueryFields(name).includes(field),
  );
  const files = await copyUploads(deps, machine, body?.files as string[] | undefined);
  const isChange = !name.startsWith('GET ');
  const input = {
    params,
    query: Object.fromEntries(given),
    body: body && withoutLocalFields({ ...body, files }),
    actingFor: actingFor(principal),
    idempotency: key && { key: `through-hub-${key.id}`, firstTry: key.firstTry },
    // A change goes on when its client leaves, since the client's next try joins it.
    signal: key ? undefined : signal,
  };
  const result: unknown = await machine.call(name, input as never);
  if ('stream' in response) return result;
  if ('lines' in response)
    return relabelLines(deps, machine, response.lines, result as AsyncIterable<Fields>, principal);
  // The client's next request must find what this one did.
  if (isChange) await machine.sync();
  return relabel(deps, machine, response, result);
}
