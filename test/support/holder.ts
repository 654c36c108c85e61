import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect } from './expect.ts';

/** A client of a holder's own socket, written from docs/protocol.md alone. */
export async function connectToHolder(roam, { id }) {
  const socket = connect(join(roam.home, 'sessions', id, 'holder.sock')).on('error', () => {});
  roam.cleanUps.push(() => socket.destroy());
  await once(socket, 'connect');

  const frames = [];
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
      const [header, ...payload] = unread.toString('utf8', 4, 4 + unread.readUInt32BE()).split('\n');
      frames.push({ ...JSON.parse(header), payload: payload.join('\n') });
      unread = unread.subarray(4 + unread.readUInt32BE());
    }
  });

  let lastId = 0;
  const find = async (matches) => {
    await expect.poll(() => frames.find(matches)).toBeDefined();
    return frames.find(matches);
  };
  return {
    socket,
    frames,
    event: async (type) => (await find(({ event }) => event?.type === type)).event,
    request(type, fields = {}, payload = '') {
      const requestId = ++lastId;
      const frame = Buffer.from(`${JSON.stringify({ type, id: requestId, ...fields })}\n${payload}`);
      const length = Buffer.alloc(4);
      length.writeUInt32BE(frame.length);
      socket.write(Buffer.concat([length, frame]));
      return find((reply) => reply.type === 'reply' && reply.id === requestId);
    },
  };
}
