// Decides which machine answers a request. The operation's `scope` says how.

import { errorCode, RoamError } from '@roam/protocol/errors';
import { AUTO_MACHINE, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Operation } from '@roam/protocol/operation';
import { operations } from '@roam/protocol/operations';
import type { CreatedShare, Share } from '@roam/protocol/sharing';
import { actingFor } from '../../access/acting-for.ts';
import { deviceIdOf, type GuestPrincipal, hubDeviceIdOf, type Principal } from '../../access/principal.ts';
import { lacksError } from '../../machines/features.ts';
import { nameOf } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import { isReachable } from '../../platform/loopback.ts';
import { forward } from '../forward.ts';
import type { HubRequest } from '../hub-request.ts';
import { routeItem } from '../items.ts';
import { type Located, splitQualified } from '../locator.ts';
import { merge, oldestFirst } from '../merge.ts';
import { type OrderDeps, reorder } from '../order.ts';
import {
  listMessagesOf,
  type MessageRouteDeps,
  routeMessage,
  sendDirectly,
  sendMessageTo,
} from '../outbox/message-routes.ts';
import {
  type DispatchAnywhereDeps,
  dispatchAnywhere,
  listOffers,
  startSessionOn,
  teamError,
} from '../placement/dispatch-anywhere.ts';
import { answerForPending } from '../placement/pending-routes.ts';
import { guestUnreachableError, type RemoteShares } from '../remote-shares.ts';

export interface RouterDeps extends MessageRouteDeps, DispatchAnywhereDeps, OrderDeps {
  remoteShares: RemoteShares;
}

/** In the query or body of any operation, these fields name a session. */
const SESSION_FIELDS = ['session', 'against', 'assignee'];

/** Only the owner sees other machines. An agent stays on its own, and a hub sees only this server, so hubs do not nest. */
export const seesAllMachines = (principal: Principal) => principal.kind === 'owner' && !hubDeviceIdOf(principal);

const machineNamedIn = ({ body, query }: HubRequest) => (body?.on ?? query.on) as string | undefined;

/** Finds the machine that `on` and the request's sessions name, and calls each session what that machine calls it. */
async function findPlace({ locator, machines }: RouterDeps, request: HubRequest): Promise<Located | undefined> {
  const { name, params, query, body = {} } = request;
  const references = [
    ...(operations[name].scope === 'session' ? [{ holder: params, field: 'id' }] : []),
    ...[query, body].flatMap((holder) =>
      SESSION_FIELDS.filter((field) => typeof holder[field] === 'string').map((field) => ({ holder, field })),
    ),
  ];
  const places: Located[] = [];
  for (const { holder, field } of references) {
    const place = await locator.locate(`${holder[field]}`, {
      prefersArchived: name === 'POST /sessions/:id/unarchive',
    });
    holder[field] = place.reference;
    places.push(place);
  }
  const on = machineNamedIn(request);
  if (on === AUTO_MACHINE)
    throw new RoamError('bad-request', 'Only an agent can be dispatched on "auto".', 'Name a machine.');
  if (on !== undefined) places.push({ target: machines.find(on), id: undefined, reference: '' });
  const [first] = places;
  const other = places.find(({ target }) => target !== first?.target);
  if (!first || !other) return first;
  const [one, two] = [first, other].map(({ target }) => (target ? nameOf(target) : AUTO_MACHINE));
  throw new RoamError(
    'refused',
    `That needs both on one machine, but one is on ${one} and the other on ${two}.`,
    '`roam move` brings an agent to another machine.',
  );
}

/** A guest reaches only the machine of their session, which decides what they may do there. */
async function answerGuest(deps: RouterDeps, request: HubRequest, { sessionId }: GuestPrincipal): Promise<unknown> {
  const machine = deps.remoteSessions.get(sessionId)?.machine;
  if (!machine) throw guestUnreachableError();
  if (request.body?.files) throw new RoamError('refused', 'Only the owner can attach a file.', 'Send the text alone.');
  const answer =
    request.name === 'POST /sessions/:id/messages'
      ? sendDirectly(deps, machine, request)
      : forward(deps, machine, request);
  return answer.catch((error) => {
    const namesMachine =
      error instanceof RoamError &&
      ['machine-unreachable', 'machine-lacks', 'bad-answer', 'moving'].includes(error.code);
    if (errorCode(error) !== 'maybe-done') throw namesMachine ? guestUnreachableError() : error;
    throw new RoamError(
      'maybe-done',
      'The answer to that request was lost, so it may have taken effect.',
      'Check whether it did before you repeat it.',
    );
  });
}

async function answerOn(
  deps: RouterDeps,
  machine: RemoteMachine,
  request: HubRequest,
  id: string | undefined,
): Promise<unknown> {
  const { name, principal } = request;
  if (name === 'POST /sessions') return startSessionOn(deps, machine, request);
  const known = id === undefined ? undefined : deps.hubDirectory.get(id);
  if (known && (name === 'GET /sessions/:id' || name === 'GET /sessions/:id/work')) {
    const fresh =
      machine.isResponsive && (await machine.whileResponsive(forward(deps, machine, request).catch(() => undefined)));
    return fresh || deps.locator.viewOf(known.id) || forward(deps, machine, request);
  }
  if (name !== 'POST /sessions/:id/shares') return forward(deps, machine, request);
  if (!machine.knowsHubs) throw lacksError(machine.record, 'share links through a hub');
  const share = (await forward(deps, machine, request)) as CreatedShare;
  deps.remoteShares.rememberCreated(share, deviceIdOf(principal));
  return { ...share, reachable: isReachable(share.url) };
}

/** The links on a machine that is away are listed too, so that they can be revoked. */
async function listShares(deps: RouterDeps, request: HubRequest): Promise<Share[]> {
  const { machines, remoteShares } = deps;
  const answered = ((await merge(deps, request)) as Share[]).filter(({ id }) => !remoteShares.isRevoked(id));
  const away = machines
    .all()
    .filter(({ isResponsive }) => !isResponsive)
    .flatMap((machine) => remoteShares.onMachine(machine));
  return oldestFirst([...new Map([...away, ...answered].map((share) => [share.id, share])).values()]);
}

async function routeByItem(deps: RouterDeps, request: HubRequest): Promise<unknown> {
  const { name, params, principal, body } = request;
  if (name.includes(' /messages/')) return routeMessage(deps, request);
  const share = name === 'DELETE /shares/:id' && deps.remoteShares.find(`${params.id}`);
  if (share && share.id === params.id) return deps.remoteShares.revoke(share, actingFor(principal));
  // A ticket's assignee is on the ticket's machine.
  if (typeof body?.assignee === 'string')
    body.assignee = splitQualified(deps.machines, body.assignee)?.rest ?? body.assignee;
  return routeItem(deps, request, (machine) => forward(deps, machine, request)).catch((error) => {
    if (!share || errorCode(error) !== 'unknown-share') throw error;
    return deps.remoteShares.revoke(share, actingFor(principal));
  });
}

/** A ticket for a group goes to the machine that has the group. */
function machineOfGroup(
  { hubDirectory, locator, sessions }: RouterDeps,
  { name, body }: HubRequest,
): Located | undefined {
  const group = name === 'POST /tickets' ? body?.group : undefined;
  if (typeof group !== 'string' || sessions.hasGroup(group)) return undefined;
  const member = hubDirectory.all().find((view) => view.group === group && view.machine !== AUTO_MACHINE);
  return member && { target: locator.targetOf(member.id), id: undefined, reference: '' };
}

export async function route(deps: RouterDeps, request: HubRequest): Promise<unknown> {
  const { name, principal } = request;
  const { scope }: Operation = operations[name];
  if (principal.kind === 'guest' && principal.isRemote) return answerGuest(deps, request, principal);
  if (scope === 'here') return request.answerHere();
  if (!seesAllMachines(principal)) {
    if ((machineNamedIn(request) ?? LOCAL_MACHINE) === LOCAL_MACHINE) return request.answerHere();
    throw teamError(
      'An agent can start things only on its own machine.',
      'Leave the machine out, or ask a person to do it.',
    );
  }
  if (name === 'POST /agents') return dispatchAnywhere(deps, request);
  const isHub = deps.machines.all().length > 0 || deps.pendingTable.all().length > 0;
  if (isHub && name === 'GET /offers') return listOffers(deps, request);
  if (scope === 'item') return isHub ? routeByItem(deps, request) : request.answerHere();

  const place = (await findPlace(deps, request)) ?? machineOfGroup(deps, request);
  if (!isHub || (!place && scope !== 'all')) return request.answerHere();
  if (!place)
    return name === 'POST /order'
      ? reorder(deps, request)
      : name === 'GET /shares'
        ? listShares(deps, request)
        : merge(deps, request);
  if (name === 'POST /sessions/:id/messages') return sendMessageTo(deps, request, place);
  if (name === 'GET /sessions/:id/messages') return listMessagesOf(deps, request, place);
  if (!place.target) return answerForPending(deps, request, place);
  return place.target === LOCAL_MACHINE ? request.answerHere() : answerOn(deps, place.target, request, place.id);
}
