import { on } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { type Authority, ownersAlone } from '../access/authority.ts';
import type { Principal } from '../access/principal.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Api } from '../http/api.ts';
import type { Uploads } from '../uploads/uploads.ts';
import type { Inbox } from './inbox.ts';
import { post } from './post.ts';

interface InboxRouteParts {
  inbox: Inbox;
  occupants: Occupants;
  uploads: Uploads;
}

export function inboxRoutes(api: Api, { inbox, occupants, uploads }: InboxRouteParts, authority: Authority): void {
  const readable = (id: string, principal: Principal) => {
    const message = inbox.find(id);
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

  api.route('POST /sessions/:id/messages', async ({ params, body, principal }) => {
    const occupant = occupants.find(params.id);
    const { session, agent } = occupant;
    if (principal.kind === 'agent' && !agent) throw ownersAlone('Message a session that is no agent');
    if (principal.kind === 'agent' && body.command) throw ownersAlone('Send a command');
    if (body.now) authority.require(principal, 'control', session);
    if (principal.kind === 'agent' && body.files) throw ownersAlone('Hand over an upload');
    const text = uploads.handOver(session.id, agent, body.text, body.files);
    return post(inbox, occupant, principal, { ...body, text });
  });
  api.route('GET /sessions/:id/messages', ({ params }) => inbox.list(occupants.find(params.id)));
  api.route('GET /messages/:id/receipts', ({ params, principal, signal }) =>
    receipts(readable(params.id, principal), signal),
  );
  api.route('POST /messages/:id/cancel', ({ params, principal }) => {
    const { id, sender } = readable(params.id, principal);
    if (principal.kind === 'agent' && sender.id !== principal.sessionId)
      throw ownersAlone("Cancel someone else's message");
    return inbox.cancel(id);
  });
  api.route('POST /messages/:id/release', ({ params }) => inbox.release(params.id));
}
