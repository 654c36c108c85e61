import { attachHelloSchema, attachRequestSchemas } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { type Authority, ownersAlone } from '../access/authority.ts';
import type { SessionHost } from '../holders/host.ts';
import type { Api } from '../http/api.ts';
import { parseHeader } from '../http/frame-socket.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { Attachment } from './attachment.ts';
import { Room } from './room.ts';

const REQUEST_SCHEMAS = new Map(Object.entries(attachRequestSchemas));

export function attachRoutes(api: Api, sessions: Sessions, host: SessionHost, authority: Authority): void {
  const rooms = new Map<string, Room>();
  sessions.on('removed', (id) => rooms.delete(id));

  /** Whether what `source` prints ends up in `target`, through clients that run in sessions. */
  const flowsInto = (source: string | undefined, target: string): boolean =>
    source === target || [...(rooms.get(source ?? '')?.clients ?? [])].some(({ within }) => flowsInto(within, target));

  api.socket('/sessions/:id/attach', async ({ socket, hello: header, principal, params }) => {
    const hello = parseHeader(attachHelloSchema, header);
    const session = sessions.find(params.id ?? '');
    authority.require(principal, 'read', session);
    if (principal.kind === 'agent' && !hello.readOnly) throw ownersAlone('Type in a session');
    if (flowsInto(hello.within, session.id)) {
      throw new RoamError(
        'refused',
        `This terminal is inside the session "${session.name}", which would show itself without end.`,
        'Attach from another terminal, or detach first.',
      );
    }

    // A client that only comes back after a lost link is no reason to wake anything. If it cannot start, its history shows.
    const { dormant } = session.record;
    if (dormant && dormant !== 'queued' && !hello.readOnly && !hello.resume) await session.wake(hello).catch(() => {});
    if (!socket.isOpen) return () => {};

    const room = rooms.get(session.id) ?? new Room(session, host);
    rooms.set(session.id, room);
    const client = new Attachment(room, socket, hello, principal);
    room.join(client, hello.resume);

    return ({ header, payload }) => {
      const schema = REQUEST_SCHEMAS.get(header.type);
      if (schema) room.receive(client, parseHeader(schema, header), payload);
    };
  });
}
