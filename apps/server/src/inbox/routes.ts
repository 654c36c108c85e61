import { on } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { type Authority, ownersAlone } from '../access/authority.ts';
import type { Principal } from '../access/principal.ts';
import { interrupt } from '../agents/interrupt.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Api } from '../http/api.ts';
import { sessionEnded } from '../sessions/type-keys.ts';
import type { Inbox } from './inbox.ts';

export function inboxRoutes(api: Api, inbox: Inbox, occupants: Occupants, authority: Authority): void {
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
    const { session, agent, dispatched } = occupant;
    if (principal.kind === 'agent' && !agent) throw ownersAlone('Message a session that is no agent');
    if (principal.kind === 'agent' && body.command) throw ownersAlone('Send a command');
    if (body.now) authority.require(principal, 'control', session);
    if (!session.isAlive && !dispatched) throw sessionEnded(session);

    // The interruption is first at the keyboard. If it fails, the message waits, and says why.
    const interrupted = body.now && interrupt(occupant, principal).catch(() => {});
    const letter = { sender: inbox.senderOf(principal), text: body.text, isCommand: body.command, isUrgent: body.now };
    const { id } = inbox.send(occupant, letter);
    await interrupted;
    // Only a person undoes a stop or a failure by writing. Other mail waits for a respawn.
    if (dispatched && !session.isAlive && !session.record.dormant && principal.kind === 'owner') {
      await session.respawn().catch((error) => {
        if (codeOf(error) === 'session-alive') return;
        const cause = `The message is queued as ${id}, but the agent could not start. ${messageOf(error)}`;
        throw new RoamError('launch-failed', cause, 'Mend that, and use `roam respawn`.');
      });
    }
    return inbox.find(id);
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
