import { attachHelloSchema, attachRequestSchemas } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import type { SessionHost } from '../holders/host.ts';
import type { Api } from '../http/api.ts';
import { parseHeader } from '../http/frame-socket.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { Attachment } from './attachment.ts';
import { Room } from './room.ts';

const REQUEST_SCHEMAS = new Map(Object.entries(attachRequestSchemas));

export function attachRoutes(api: Api, sessions: Sessions, host: SessionHost): void {
  const rooms = new Map<string, Room>();
  sessions.on('removed', (id) => rooms.delete(id));

  /** Whether what `source` prints ends up in `target`, through clients that run in sessions. */
  const flowsInto = (source: string | undefined, target: string): boolean =>
    source === target || [...(rooms.get(source ?? '')?.clients ?? [])].some(({ within }) => flowsInto(within, target));

  api.socket('/sessions/:id/attach', ({ socket, hello: header, principal, params }) => {
    const hello = parseHeader(attachHelloSchema, header);
    const session = sessions.find(params.id ?? '');
    if (flowsInto(hello.within, session.id)) {
      throw new RoamError(
        'refused',
        `This terminal is inside the session "${session.name}", which would show itself without end.`,
        'Attach from another terminal, or detach first.',
      );
    }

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
