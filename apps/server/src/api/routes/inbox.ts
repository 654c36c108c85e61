import { on } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '@roam/protocol/agents';
import { type Authority, notAllowedError } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import { finishEarlierSend, type SendDeps, sendMessage } from '../../actions/send.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { unknownMessageError } from '../../agents/inbox/inbox.ts';
import type { Uploads } from '../../agents/inbox/uploads.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import type { Api } from '../api.ts';

interface InboxRouteDeps extends SendDeps {
  agents: AgentRegistry;
  uploads: Uploads;
  authority: Authority;
}

const isFrom = (principal: Principal, { sender }: Message) => sender.id === actorOf(principal).id;

/** A guest sees only their own messages. Other people's may be from before the link, or may never be sent. */
const isVisible = (principal: Principal, message: Message) => principal.kind !== 'guest' || isFrom(principal, message);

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

  api.routeOnce('POST /sessions/:id/messages', async ({ params, body, principal, key }) => {
    const agent = agents.find(params.id);
    if (key.earlier) return finishEarlierSend(deps, agent, principal, key.earlier);
    const { session, profile } = agent;
    if (principal.kind === 'agent' && !profile) throw ownerOnlyError('Message a session that is not an agent');
    if (principal.kind !== 'owner' && body.command) throw notAllowedError(principal, 'Send a command');
    if (body.now) authority.require(principal, 'control', session);
    if (principal.kind !== 'owner' && body.files) throw notAllowedError(principal, 'Attach an uploaded file');
    const text = uploads.attach(session.id, profile, body.text, body.files);
    return sendMessage(deps, agent, principal, { ...body, text, inTransaction: (id) => key.store(id, session.id) });
  });

  api.route('GET /sessions/:id/messages', ({ params, principal }) =>
    inbox.list(agents.find(params.id)).filter((message) => isVisible(principal, message)),
  );

  api.route('GET /messages/:id/receipts', ({ params, principal, signal }) =>
    follow(findReadable(params.id, principal), signal),
  );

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
