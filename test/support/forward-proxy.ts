// A company's network on loopback: a forward proxy, and an HTTPS server with a certificate from a private authority.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, request } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { listen } from './network.ts';
import type { Roam } from './roam.ts';

/** A proxy that sends every host name to 127.0.0.1, and needs a password. `seen` has the method and host of each request. */
export async function forwardProxy(roam: Roam) {
  const seen: string[] = [];
  const isAllowed = ({ headers }) => headers['proxy-authorization'] === `Basic ${btoa('me:p@ss')}`;
  const server = createServer((incoming, response) => {
    if (!isAllowed(incoming)) return void response.writeHead(407).end();
    const { hostname, port, pathname: path } = new URL(incoming.url);
    const { method, headers } = incoming;
    seen.push(`${method} ${hostname}`);
    const upstream = request({ host: '127.0.0.1', port, path, method, headers, agent: false }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(upstream.on('error', () => response.writeHead(502).end()));
  });
  server.on('connect', (incoming, socket) => {
    if (!isAllowed(incoming)) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const [hostname, port] = incoming.url.split(':');
    seen.push(`CONNECT ${hostname}`);
    const upstream = connect(Number(port), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.on('close', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => socket.destroy()).pipe(socket);
  });
  return { seen, url: `http://me:p%40ss@127.0.0.1:${(await listen(roam, server)).port}` };
}

/** Serves `inside.test` and `localhost`. The authority's certificate is `ca.pem` in the test's folder. */
export async function privateHttpsServer(roam: Roam, handle: RequestListener): Promise<number> {
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd: roam.folder, stdio: 'pipe' });
  roam.write('names.ext', 'subjectAltName=DNS:inside.test,DNS:localhost');
  roam.write(
    'ca.cnf',
    '[req]\ndistinguished_name=dn\nx509_extensions=ca\n[dn]\n[ca]\nbasicConstraints=critical,CA:true',
  );
  openssl('req -x509 -config ca.cnf -newkey rsa:2048 -nodes -sha256 -subj /CN=authority -keyout ca.key -out ca.pem');
  openssl('req -config ca.cnf -newkey rsa:2048 -nodes -subj /CN=inside.test -keyout site.key -out site.csr');
  openssl('x509 -req -sha256 -in site.csr -CA ca.pem -CAkey ca.key -set_serial 1 -extfile names.ext -out site.pem');
  const [key, cert] = ['site.key', 'site.pem'].map((name) => readFileSync(join(roam.folder, name)));
  return (await listen(roam, createHttpsServer({ key, cert }, handle))).port;
}
