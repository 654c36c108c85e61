// Installs this server's own build on a machine. roam is in no registry, so the build itself is sent.

import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { RoamError } from '@roam/protocol/errors';
import tar from 'tar-stream';
import type { SshShell } from './ssh-shell.ts';

const TARBALL = '.roam-install.tgz';
/** npm may have to compile SQLite. */
const INSTALL_TIMEOUT_MS = 15 * 60_000;

async function pack(dist: string, manifest: object): Promise<Readable> {
  const archive = tar.pack();
  archive.entry({ name: 'package/package.json' }, JSON.stringify(manifest));
  for (const name of await readdir(dist, { recursive: true })) {
    const path = join(dist, name);
    const stats = await stat(path);
    if (stats.isFile())
      archive.entry({ name: join('package', relative(dirname(dist), path)), mode: stats.mode }, await readFile(path));
  }
  archive.finalize();
  return (archive as unknown as Readable).pipe(createGzip());
}

const versionNumber = (version: string) => {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  return major * 1000 + minor;
};

/** `dist` is the folder of this build. */
export async function installOverSsh(shell: SshShell, dist: string): Promise<void> {
  const { name, version, type, bin, engines, dependencies } = JSON.parse(
    await readFile(join(dist, '../package.json'), 'utf8'),
  );
  const node = await shell.run('command -v npm >/dev/null && node --version');
  if (!node.isOk || versionNumber(node.output) < versionNumber(engines.node)) {
    const cause = `roam needs Node ${engines.node.replace('>=', '')} or later, with npm, and the machine's login shell has none.`;
    throw new RoamError('ssh-failed', cause, 'Install Node there, and try again.');
  }
  await shell.upload(TARBALL, await pack(dist, { name, version, type, bin, engines, dependencies }));
  const flags = `--global --prefix "$HOME/.local" --allow-scripts=${Object.keys(dependencies).join(',')}`;
  const line = `npm install ${flags} "$HOME/${TARBALL}"; code=$?; rm -f "$HOME/${TARBALL}"; [ $code = 0 ]`;
  await shell.require(line, 'install roam on the machine', INSTALL_TIMEOUT_MS);
}
