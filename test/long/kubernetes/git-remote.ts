// A git remote that pods reach over HTTP, and that asks for a password.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { NODE_ADDRESS } from './network.ts';

const ACCOUNT = 'agent:git-password';

/** It serves the repository's files as they are, which git calls its dumb protocol. */
export async function serveGitRemote(folder: string) {
  const repository = join(folder, 'remote');
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  mkdirSync(repository);
  writeFileSync(join(repository, 'README.md'), 'A shop.\n');
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('commit', '--quiet', '--message=Begin');
  git('update-server-info');

  const server = createServer(({ url, headers }, response) => {
    const file = join(repository, '.git', new URL(url, 'http://remote').pathname.replace('/shop.git', ''));
    if (headers.authorization !== `Basic ${btoa(ACCOUNT)}`)
      response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    else if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, NODE_ADDRESS).unref(), 'listening');
  const host = `${NODE_ADDRESS}:${server.address().port}`;
  return { url: `http://${host}/shop.git`, credentials: `http://${ACCOUNT}@${host}\n` };
}
