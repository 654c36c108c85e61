import { connect, createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { listen } from './network.ts';

const PACKET_BYTES = 1400;

/** A loopback proxy to `port`. It delays both directions, throttles the responses, and can cut connections or drop data silently. */
export async function badLink(roam, port, { delayMs = 0, bytesPerSecond = Number.POSITIVE_INFINITY } = {}) {
  const connections = new Set();
  const link = {
    opened: 0,
    /** While this is set, new connections also lose all of their data. */
    isDown: false,
    isRefusing: false,
    /** Ends every connection, with whatever was on its way. */
    cut() {
      for (const { ends } of connections) for (const end of ends) end.destroy();
    },
    /** From now on, the open connections silently lose all data that goes `up` to the server, or `down` from it. */
    drop(...directions) {
      for (const connection of connections) connection.lost = directions;
    },
    /** All data is lost until `recover` is called. */
    fail() {
      link.isDown = true;
      link.drop('up', 'down');
    },
    /** Ends every connection, and each new one at once, until `recover` is called. */
    refuse() {
      link.isRefusing = true;
      link.cut();
    },
    /** Acts like a move to a new network. The old WebSockets stay silent, and a browser drops its other connections by itself. */
    recover() {
      link.isDown = false;
      link.isRefusing = false;
      for (const { ends, lost, isSocket } of connections)
        if (lost.length > 0 && !isSocket) for (const end of ends) end.destroy();
    },
  };

  async function carry(connection, direction, from, to) {
    const isLost = () => connection.lost.includes(direction);
    let freeAt = 0;
    for await (const chunk of from) {
      connection.isSocket ??= chunk.includes('Upgrade: websocket');
      for (let at = 0; at < chunk.length; at += PACKET_BYTES) {
        const packet = chunk.subarray(at, at + PACKET_BYTES);
        setTimeout(() => {
          if (!isLost() && to.writable) to.write(packet);
        }, delayMs);
        if (direction === 'up') continue;
        freeAt = Math.max(freeAt, performance.now() - 10) + (1000 * packet.length) / bytesPerSecond;
        if (freeAt > performance.now()) await delay(freeAt - performance.now());
      }
    }
    await delay(delayMs + 1);
  }

  const server = createServer({ noDelay: true }, (client) => {
    if (link.isRefusing) return client.destroy();
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    const connection = { ends: [client, upstream], lost: link.isDown ? ['up', 'down'] : [] };
    connections.add(connection);
    link.opened++;
    for (const [direction, from, to] of [
      ['up', client, upstream],
      ['down', upstream, client],
    ]) {
      carry(connection, direction, from, to)
        .catch(() => {})
        .then(() => connection.lost.includes(direction) || to.end());
    }
  });
  link.port = (await listen(roam, server)).port;
  roam.cleanUps.push(link.cut);
  return link;
}

/** A pairing link that leads through a bad link to roam's server. */
export async function pairingThrough(roam, conditions) {
  const url = new URL((await roam.api.post('/pairings')).url);
  const link = await badLink(roam, Number(url.port), conditions);
  url.port = link.port;
  return { link, url: url.href };
}
