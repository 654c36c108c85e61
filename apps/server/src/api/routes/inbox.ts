import { on } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { type Authority, notAllowed, ownersAlone } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import { type PostParts, post, postedEarlier } from '../../actions/send.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import { unknownMessage } from '../../agents/inbox/inbox.ts';
import type { Uploads } from '../../agents/inbox/uploads.ts';
import type { Api } from '../api.ts';

interface InboxRouteParts extends PostParts {
  occupants: Occupants;
  uploads: Uploads;
}

const isFrom = (principal: Principal, { sender }: Message) => sender.id === actorOf(principal).id;

/** Others' messages may be from below a link's floor, or never be sent at all. */
const isVisible = (principal: Principal, message: Message) => principal.kind !== 'guest' || isFrom(principal, message);

export function inboxRoutes(api: Api, parts: InboxRouteParts, authority: Authority): void {
  const { inbox, occupants, uploads } = parts;
  const readable = (id: string, principal: Principal) => {
    const message = inbox.find(id);
    if (!isVisible(principal, message)) throw unknownMessage(id);
    authority.require(principal, 'read', occupants.find(message.sessionId).session);
    return message;
  };

  async function* receipts({ id, sessionId }: Message, signal: AbortSignal): AsyncGenerator<Message> {
    const changes = on(inbox, 'changed', { signal });
    let message = inbox.find(id);
    try {
      yield message;
      while (!message.done) {
        if ((await changes.next()).value[0] !== sessionId) continue;
        const before = message;
        message = inbox.find(id);
        if (JSON.stringify(message) !== JSON.stringify(before)) yield message;
      }
    } finally {
      await changes.return?.();
    }
  }

  api.routeOnce('POST /sessions/:id/messages', async ({ params, body, principal, key }) => {
    const occupant = occupants.find(params.id);
    if (key.earlier) return postedEarlier(parts, occupant, principal, key.earlier);
    const { session, agent } = occupant;
    if (principal.kind === 'agent' && !agent) throw ownersAlone('Message a session that is no agent');
    if (principal.kind !== 'owner' && body.command) throw notAllowed(principal, 'Send a command');
    if (body.now) authority.require(principal, 'control', session);
    if (principal.kind !== 'owner' && body.files) throw notAllowed(principal, 'Hand over an upload');
    const text = uploads.handOver(session.id, agent, body.text, body.files);
    return post(parts, occupant, principal, { ...body, text, alongside: (id) => key.store(id, session.id) });
  });
  api.route('GET /sessions/:id/messages', ({ params, principal }) =>
    inbox.list(occupants.find(params.id)).filter((message) => isVisible(principal, message)),
  );
  api.route('GET /messages/:id/receipts', ({ params, principal, signal }) =>
    receipts(readable(params.id, principal), signal),
  );
  api.route('POST /messages/:id/cancel', ({ params, principal }) => {
    const message = readable(params.id, principal);
    if (principal.kind !== 'owner' && !isFrom(principal, message)) throw ownersAlone("Cancel someone else's message");
    const cancelled = inbox.cancel(message.id);
    parts.audit.record(message.sessionId, principal, 'cancelled', message.text);
    return cancelled;
  });
  api.route('POST /messages/:id/release', ({ params }) => inbox.release(params.id));
}
