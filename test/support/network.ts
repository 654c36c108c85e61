import { once } from 'node:events';
import { createServer as createHttpServer, request } from 'node:http';
import { connect, createServer } from 'node:net';

export async function listen(roam, server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  roam.cleanUps.push(close);
  return { port: server.address().port, close };
}

/** A port that stays taken until it is closed. */
export const occupyPort = (roam) => listen(roam, createServer());

/** A reverse proxy that rewrites Host, as nginx does by default, and strips `prefix`. */
export function rewritingProxy(roam, port, prefix = '') {
  const forwarded = (incoming) => ({
    path: incoming.url.slice(prefix.length),
    headers: { ...incoming.headers, host: `127.0.0.1:${port}` },
  });
  const server = createHttpServer((incoming, response) => {
    if (!incoming.url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
    const upstream = request(
      { host: '127.0.0.1', port, method: incoming.method, agent: false, ...forwarded(incoming) },
      (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(upstream.on('error', () => response.writeHead(502).end()));
  });
  server.on('upgrade', (incoming, socket) => {
    const { path, headers } = forwarded(incoming);
    const upstream = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket
      .on('close', () => upstream.destroy())
      .pipe(upstream)
      .pipe(socket);
  });
  return listen(roam, server);
}
