import { on } from 'node:events';
import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { Message, MessagesQuery } from '@roam/protocol/agents';
import { type Authority, hubOnlyError, notAllowedError } from '../../access/authority.ts';
import { actorOf, hubDeviceIdOf, type Principal } from '../../access/principal.ts';
import { finishEarlierSend, type SendDeps, sendMessage } from '../../actions/send.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { unknownMessageError } from '../../agents/inbox/inbox.ts';
import type { Uploads } from '../../agents/inbox/uploads.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import { untilMoving } from '../../sessions/until-moving.ts';
import type { Api } from '../api.ts';
import { isFrom, isVisible, type MessageSources, visibleMessages } from './visible-messages.ts';

interface InboxRouteDeps extends SendDeps, MessageSources {
  agents: AgentRegistry;
  uploads: Uploads;
  authority: Authority;
}

async function* asJsonArray(messages: Iterable<Message>): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for (const message of messages) {
    yield separator + JSON.stringify(message);
    separator = ',';
  }
  yield ']';
}

export function inboxRoutes(api: Api, deps: InboxRouteDeps): void {
  const { inbox, agents, uploads, audit, authority } = deps;

  function findReadable(id: string, principal: Principal): Message {
    const message = inbox.find(id);
    if (!isVisible(principal, message)) throw unknownMessageError(id);
    authority.require(principal, 'read', agents.find(message.sessionId).session);
    return message;
  }

  /** Yields the message now, and again after each change, until it is done. */
  async function* follow({ id, sessionId }: Message, signal: AbortSignal): AsyncGenerator<Message> {
    const changes = on(inbox, 'changed', { signal });
    let message = inbox.find(id);
    try {
      yield message;
      while (!message.done) {
        const [changedSessionId] = (await changes.next()).value;
        if (changedSessionId !== sessionId) continue;
        const before = message;
        message = inbox.find(id);
        if (!isDeepStrictEqual(message, before)) yield message;
      }
    } finally {
      await changes.return?.();
    }
  }

  /** Returns the id of the message just before the last `limit`, if there are more than that. */
  function idBeforeLast(principal: Principal, agent: SessionAgent, limit: number, before: string | undefined) {
    let left = limit;
    for (const { id } of visibleMessages(deps, principal, agent, { newestFirst: true, beyond: before }))
      if (left-- === 0) return id;
    return undefined;
  }

  function* page(principal: Principal, agent: SessionAgent, { limit, oldest, before, after }: MessagesQuery) {
    const beyond = after ?? (limit && !oldest ? idBeforeLast(principal, agent, limit, before) : undefined);
    let left = limit ?? Number.POSITIVE_INFINITY;
    for (const record of visibleMessages(deps, principal, agent, { beyond })) {
      if (record.id === before) return;
      yield inbox.toMessage(record);
      if (--left === 0) return;
    }
  }

  api.routeOnce('POST /sessions/:id/messages', async ({ params, body, principal, key }) => {
    const agent = agents.find(params.id);
    if (body.messageId && !hubDeviceIdOf(principal)) throw hubOnlyError("Choose a message's id");
    const id = key.earlier ?? body.messageId ?? key.id;
    // A message keeps its id when its session moves, so this also finds a try that another machine answered.
    if (inbox.record(id)) return finishEarlierSend(deps, agent, principal, findReadable(id, principal).id);
    const { session, profile } = agent;
    if (principal.kind === 'agent' && !profile) throw ownerOnlyError('Message a session that is not an agent');
    if (principal.kind !== 'owner' && body.command) throw notAllowedError(principal, 'Send a command');
    if (body.now) authority.require(principal, 'control', session);
    if (principal.kind !== 'owner' && body.files) throw notAllowedError(principal, 'Attach an uploaded file');
    const text = uploads.attach(session.id, profile, body.text, body.files);
    return sendMessage(deps, agent, principal, { ...body, id, text, inTransaction: () => key.store(id, session.id) });
  });

  // The array is written as the client takes it, because all of a session's messages can be hundreds of megabytes.
  api.route('GET /sessions/:id/messages', ({ params, query, principal, reply }) => {
    const agent = agents.find(params.id);
    for (const id of [query.before, query.after])
      if (id !== undefined && findReadable(id, principal).sessionId !== agent.session.id) throw unknownMessageError(id);
    reply.type('application/json; charset=utf-8');
    return Readable.from(asJsonArray(page(principal, agent, query)), { objectMode: false }) as unknown as Message[];
  });

  api.route('GET /messages/:id/receipts', ({ params, principal, signal }) => {
    const message = findReadable(params.id, principal);
    if (message.done) return follow(message, signal);
    return untilMoving(agents.find(message.sessionId).session, signal, (until) => follow(message, until));
  });

  api.route('POST /messages/:id/cancel', ({ params, principal }) => {
    const message = findReadable(params.id, principal);
    if (principal.kind !== 'owner' && !isFrom(principal, message))
      throw ownerOnlyError("Cancel someone else's message");
    const cancelled = inbox.cancel(message.id);
    audit.record(message.sessionId, actorOf(principal), 'cancelled', message.text);
    return cancelled;
  });

  api.route('POST /messages/:id/release', ({ params }) => inbox.release(params.id));
}
