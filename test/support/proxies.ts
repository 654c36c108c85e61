// The real Caddy and nginx on loopback, with TLS, and with the configurations in deploy/.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { findProgram } from '../../scripts/programs.ts';
import { expect } from './expect.ts';
import { occupyPort } from './network.ts';
import { CHECKOUT } from './roam.ts';

const SETUPS = {
  caddy(roam, { port, upstream, host, isSubPath }) {
    const site = join(CHECKOUT, 'deploy/caddy', isSubPath ? 'sub-path.Caddyfile' : 'Caddyfile');
    const options = [
      'admin off',
      'local_certs',
      'skip_install_trust',
      'auto_https disable_redirects',
      'default_bind 127.0.0.1',
    ];
    const config = roam.write('caddy/Caddyfile', `{\n${options.join('\n')}\n}\nimport ${site}\n`);
    return {
      args: ['run', '--config', config],
      env: { ROAM_DOMAIN: `${host}:${port}`, ROAM_UPSTREAM: upstream, XDG_DATA_HOME: roam.folder },
      authority: join(roam.folder, 'caddy/pki/authorities/local/root.crt'),
    };
  },

  nginx(roam, { port, upstream, host, isSubPath, edit = (text) => text }) {
    const folder = join(roam.folder, 'nginx');
    const site = readFileSync(join(CHECKOUT, 'deploy/nginx', isSubPath ? 'sub-path.conf' : 'roam.conf'), 'utf8')
      .replace('listen 443', `listen 127.0.0.1:${port}`)
      .replaceAll('/etc/letsencrypt/live/roam.example.com', folder)
      .replace('127.0.0.1:7626', upstream);
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
    const top = `daemon off; master_process off; pid nginx.pid; events {}`;
    const config = roam.write(
      'nginx/nginx.conf',
      `${top}\nhttp { access_log off; ${temporary.join(' ')}\n${edit(site)} }`,
    );
    const names = ['-subj', `/CN=${host}`, '-addext', `subjectAltName=DNS:${host}`];
    const files = ['-keyout', 'privkey.pem', '-out', 'fullchain.pem'];
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...names, ...files], {
      cwd: folder,
      stdio: 'pipe',
    });
    return { args: ['-p', folder, '-e', 'stderr', '-c', config], authority: join(folder, 'fullchain.pem') };
  },
};

/** Gives roam's URL behind the proxy, and the file of the authority that signed its certificate. */
export async function startProxy(roam, name: keyof typeof SETUPS, { host = 'localhost', ...choices } = {}) {
  const upstream = `127.0.0.1:${(await roam.status()).port}`;
  const { port, close } = await occupyPort(roam);
  const { args, env, authority } = SETUPS[name](roam, { port, upstream, host, ...choices });
  await close();
  const proxy = spawn(findProgram(name), args, { cwd: roam.folder, env: { ...roam.env, ...env } });
  let said = '';
  proxy.stderr.on('data', (chunk) => (said += chunk));
  roam.cleanUps.push(() => proxy.kill('SIGKILL') && once(proxy, 'exit'));

  async function greet() {
    const socket = connect({ port, host: '127.0.0.1', servername: host, ca: readFileSync(authority) });
    await once(socket, 'secureConnect').finally(() => socket.destroy());
    return 'ready';
  }
  await expect.poll(() => greet().catch((error) => `${error.message}\n${said}`)).toBe('ready');
  return { url: `https://${host}:${port}${choices.isSubPath ? '/roam' : ''}`, authority };
}
