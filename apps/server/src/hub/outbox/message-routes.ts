// The operations on messages, for which the hub must look in its outbox as well as ask a machine.

import { isDeepStrictEqual } from 'node:util';
import type { Message, MessageRequest } from '@roam/protocol/agents';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { hubOnlyError } from '../../access/authority.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import { forward } from '../forward.ts';
import type { HubRequest } from '../hub-request.ts';
import { type ItemDeps, routeItem } from '../items.ts';
import type { Located } from '../locator.ts';
import type { OutboxTable } from '../waiting/outbox-table.ts';
import type { PendingTable } from '../waiting/pending-table.ts';
import { firstMessageOf } from '../waiting/pending-view.ts';
import type { Outbox } from './outbox.ts';

export interface MessageRouteDeps extends ItemDeps {
  outbox: Outbox;
  outboxTable: OutboxTable;
  pendingTable: PendingTable;
}

const RECHECK_MS = 250;

/** The messages for a session that only the hub has. */
export function messagesAtHub({ outbox, outboxTable, pendingTable }: MessageRouteDeps, sessionId: string): Message[] {
  const pending = pendingTable.get(sessionId);
  const first = pending && firstMessageOf(pending, pendingTable.reasonFor(sessionId));
  return [...(first ? [first] : []), ...outboxTable.forSession(sessionId).map((record) => outbox.describe(record))];
}

function findAtHub(deps: MessageRouteDeps, id: string): Message | undefined {
  const sessionId =
    deps.outboxTable.get(id)?.sessionId ?? deps.pendingTable.all().find(({ messageId }) => messageId === id)?.id;
  return sessionId === undefined ? undefined : messagesAtHub(deps, sessionId).find((message) => message.id === id);
}

/** Sends a message at once, without the outbox. The id lets a retry find it, even after the session has moved. */
export function sendDirectly(deps: MessageRouteDeps, machine: RemoteMachine, request: HubRequest): Promise<unknown> {
  const messageId = machine.knowsHubs ? request.key?.id : undefined;
  return forward(deps, machine, request, { body: { ...request.body, messageId } });
}

export async function sendMessageTo(
  deps: MessageRouteDeps,
  request: HubRequest,
  { target, id }: Located,
): Promise<unknown> {
  const { outbox, outboxTable, locator } = deps;
  const body = request.body as MessageRequest;
  if (body.messageId) throw hubOnlyError("Choose a message's id");
  const view = id === undefined ? undefined : locator.viewOf(id);
  const keep = (session: Session) => outbox.send(session, request.key?.id as string, body, request.principal);

  // An interruption cannot wait, since it would hit a later turn.
  const mayWait = view && !body.now && (target === LOCAL_MACHINE || (target?.knowsHubs ?? true));
  if (mayWait && (target !== LOCAL_MACHINE || outboxTable.queuedFor(view.id).length > 0)) return keep(view);
  if (!target)
    throw new RoamError(
      'not-ready',
      `"${view?.name}" has no turn to interrupt yet.`,
      'Send the message without interrupting.',
    );
  if (target !== LOCAL_MACHINE) return sendDirectly(deps, target, request);
  return request
    .answerHere()
    .catch((error) => (mayWait && errorCode(error) === 'moving' ? keep(view) : Promise.reject(error)));
}

export async function listMessagesOf(
  deps: MessageRouteDeps,
  request: HubRequest,
  { target, id }: Located,
): Promise<unknown> {
  const { limit, oldest, before, after } = request.query as {
    limit?: number;
    oldest?: boolean;
    before?: string;
    after?: string;
  };
  const atHub = id === undefined ? [] : messagesAtHub(deps, id);
  if (target === LOCAL_MACHINE) return request.answerHere();
  const afterIndex = atHub.findIndex((message) => message.id === after);
  if (afterIndex >= 0) return atHub.slice(afterIndex + 1).slice(0, limit);

  const isAway = target && !target.isReachable && atHub.length > 0;
  if (isAway) request.reportMissing([{ machine: target.name, reason: `${target.problem}` }]);
  const beforeIndex = atHub.findIndex((message) => message.id === before);
  const query = beforeIndex < 0 ? request.query : { ...request.query, before: undefined };
  const onMachine = !target || isAway ? [] : ((await forward(deps, target, request, { query })) as Message[]);
  const later = before === undefined ? atHub : atHub.slice(0, Math.max(beforeIndex, 0));
  const all = [...onMachine, ...later.filter((message) => !onMachine.some((other) => other.id === message.id))];
  if (!limit) return all;
  return oldest || after !== undefined ? all.slice(0, limit) : all.slice(-limit);
}

/** Follows a message from the outbox to its machine, through lost connections and moves. */
async function* followMessage(
  deps: MessageRouteDeps,
  request: HubRequest,
  open: () => Promise<unknown>,
): AsyncGenerator<Message> {
  const { locator, clock, whereabouts } = deps;
  let last: Message | undefined;
  while (!request.signal.aborted) {
    try {
      const atHub = findAtHub(deps, `${request.params.id}`);
      for await (const message of atHub ? [atHub] : ((await open()) as AsyncIterable<Message>)) {
        whereabouts.noteItem(message.id, message);
        if (!isDeepStrictEqual(message, last)) yield message;
        last = message;
      }
      if (last?.done) return;
    } catch (error) {
      const view = last && locator.viewOf(last.sessionId);
      if (!view || !(error instanceof RoamError) || errorCode(error) === 'bad-answer') throw error;
    }
    await clock.sleep(RECHECK_MS);
  }
}

export async function routeMessage(deps: MessageRouteDeps, request: HubRequest): Promise<unknown> {
  const { name, params } = request;
  const elsewhere = () => routeItem(deps, request, (machine) => forward(deps, machine, request));
  if (name === 'GET /messages/:id/receipts') return followMessage(deps, request, elsewhere);
  const atHub = findAtHub(deps, `${params.id}`);
  if (!atHub) return elsewhere();
  const record = deps.outboxTable.get(atHub.id);
  if (record && name === 'POST /messages/:id/cancel') return deps.outbox.cancel(record);
  throw new RoamError('not-ready', 'That message has not reached a machine yet.', atHub.held?.text ?? 'Send it again.');
}
