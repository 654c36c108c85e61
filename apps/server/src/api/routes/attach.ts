import { attachHelloSchema } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { type Authority, hasRole, ownersAlone } from '../../access/authority.ts';
import { Room, type RoomParts } from '../../attach/attach-hub.ts';
import { Attachment } from '../../attach/attachment.ts';
import { parseHeader } from '../../attach/frame-socket.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Api } from '../api.ts';

export function attachRoutes(api: Api, parts: RoomParts & { sessions: Sessions }, authority: Authority): void {
  const { sessions } = parts;
  const rooms = new Map<string, Room>();
  sessions.on('removed', (id) => rooms.delete(id));

  /** Whether what `source` prints ends up in `target`, through clients that run in sessions. */
  const flowsInto = (source: string | undefined, target: string): boolean =>
    source === target || [...(rooms.get(source ?? '')?.clients ?? [])].some(({ within }) => flowsInto(within, target));

  api.socket('/sessions/:id/attach', async ({ socket, hello: header, principal, params }) => {
    const hello = parseHeader(attachHelloSchema, header);
    const session = authority.find(principal, 'read', params.id ?? '');
    if (principal.kind === 'agent' && !hello.readOnly) throw ownersAlone('Type in a session');
    // A guest learns nothing of how other sessions are joined to this one.
    if (principal.kind === 'guest' ? hello.within === session.id : flowsInto(hello.within, session.id)) {
      throw new RoamError(
        'refused',
        `This terminal is inside the session "${session.name}", which would show itself without end.`,
        'Attach from another terminal, or detach first.',
      );
    }

    // A client that only comes back after a lost link is no reason to wake anything. If it cannot start, its history shows.
    const { dormant } = session.record;
    const mayWake = !hello.readOnly && !hello.resume && hasRole(principal, 'drive');
    if (dormant && dormant !== 'queued' && mayWake) await session.wake(hello).catch(() => {});
    if (!socket.isOpen) return () => {};

    const room = rooms.get(session.id) ?? new Room(session, parts);
    rooms.set(session.id, room);
    const client = new Attachment(room, socket, hello, principal);
    room.join(client, hello.resume);

    return (request, payload) => room.receive(client, request, payload);
  });
}
