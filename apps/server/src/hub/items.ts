// Answers the operations whose scope is `item`, on the machine that has the item in the path.

import { errorCode } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { OperationName } from '@roam/protocol/operations';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import { forward } from './forward.ts';
import type { HubRequest } from './hub-request.ts';
import { ambiguousError, type Locator, splitQualified } from './locator.ts';
import type { MergeDeps } from './merge.ts';

export interface ItemDeps extends MergeDeps {
  locator: Locator;
}

/**
 * How an item is found if the hub does not have it, by the first part of its path.
 *
 * - `try`: its id is random, so the request goes to every machine, and at most one acts on it.
 * - An operation: this lists the items. The reference may be a name or a prefix, which must fit on one machine only.
 * - `qualified`: the request could delete something, so a name without `MACHINE:` means the hub's own.
 */
export const ITEM_LOOKUPS: Record<string, 'try' | 'qualified' | OperationName> = {
  messages: 'try',
  proposals: 'try',
  processes: 'GET /processes',
  tickets: 'GET /tickets',
  asks: 'GET /asks',
  shares: 'GET /shares',
  repos: 'qualified',
  trash: 'qualified',
};

const isUnknownItem = (error: unknown) => /^unknown-(?!session)/.test(`${errorCode(error)}`);
const responsive = ({ machines }: ItemDeps) => machines.all().filter(({ isResponsive }) => isResponsive);

async function tryEach(deps: ItemDeps, request: HubRequest, unknown: unknown): Promise<unknown> {
  const tries = responsive(deps).map(
    async (machine) => (await machine.whileResponsive(forward(deps, machine, request))) ?? Promise.reject(unknown),
  );
  return Promise.any(tries).catch(({ errors }: AggregateError) => {
    // These items belong to sessions, so only a machine with sessions can have one.
    const away = deps.machines
      .all()
      .find((machine) => !machine.isResponsive && deps.remoteSessions.countOn(machine) > 0);
    throw errors.find((error) => !isUnknownItem(error)) ?? away?.unreachableError() ?? unknown;
  });
}

async function findByListing(
  deps: ItemDeps,
  list: OperationName,
  reference: string,
): Promise<RemoteMachine | undefined> {
  const fits = ({ id, name }: { id: string; name?: string }) =>
    name === reference ||
    (list === 'GET /tickets' ? id === reference.replace(/^[t#]?/i, 'T') : id.startsWith(reference));
  const asking = responsive(deps).map(async (machine) => {
    const items = await machine.whileResponsive(machine.call(list).catch(() => []));
    return (items as { id: string }[] | undefined)?.some(fits) ? [machine] : [];
  });
  const found = (await Promise.all(asking)).flat();
  if (found.length > 1)
    throw ambiguousError(
      reference,
      found.map(({ name }) => `${name}:${reference}`),
    );
  return found[0];
}

/** `forwardTo` passes the request on, once the machine is known. */
export async function routeItem(
  deps: ItemDeps,
  request: HubRequest,
  forwardTo: (machine: RemoteMachine) => Promise<unknown>,
): Promise<unknown> {
  const { machines, whereabouts, locator } = deps;
  const { name, params } = request;
  const [field = '', reference = ''] = Object.entries(params)[0] ?? [];
  const qualified = splitQualified(machines, reference);
  if (qualified) {
    params[field] = qualified.rest;
    return qualified.target === LOCAL_MACHINE ? request.answerHere() : forwardTo(qualified.target);
  }
  try {
    return await request.answerHere();
  } catch (error) {
    const lookup = ITEM_LOOKUPS[name.split('/')[1] ?? ''];
    if (!isUnknownItem(error) || !lookup || lookup === 'qualified' || machines.all().length === 0) throw error;
    const { sessionId = '', machineId = '' } = whereabouts.ofItem(reference) ?? {};
    const known = locator.targetOf(sessionId) ?? machines.get(machineId);
    if (known === LOCAL_MACHINE) throw error;
    if (!known && lookup === 'try') return tryEach(deps, request, error);
    const machine = known ?? (await findByListing(deps, lookup as OperationName, reference));
    if (!machine) throw error;
    return forwardTo(machine);
  }
}
