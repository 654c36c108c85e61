import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';
import { commandLines, isAlive, parentOf } from '../../support/processes.ts';
import { CHECKOUT, expectCounting, STUBBORN, waitFor } from '../../support/roam.ts';

test('a session goes on without a server, and an exit in the meantime is recorded', async ({ roam }) => {
  const printer = await roam.start('printer', `seq 1000; ${waitFor('go')}; seq 1001 400000; touch printed; cat`);
  const quitter = await roam.start('quitter', `${waitFor('go')}; echo last words; exit 7`);
  await roam.killServer();
  expect((await roam.run(['status'])).code).toBe(1);

  roam.write('go', '');
  await expect.poll(() => isAlive(quitter.pid)).toBe(false);
  await expect(() => readFileSync(join(roam.folder, 'printed'))).toPass();

  expect(await roam.ended('quitter')).toMatchObject({ state: 'failed', exitCode: 7 });
  expect(await roam.logs('quitter')).toBe('last words\n');
  expect(await roam.show('printer')).toEqual(printer);
  expect(expectCounting(await roam.logs('printer'), '')).toBe(400000);
});

test('a killed holder fails its own session only, with the history intact', async ({ roam }) => {
  await roam.start('victim', 'seq 300000; echo END; cat');
  const bystander = await roam.start('bystander', ['cat']);
  await roam.shows('victim', 'END');
  const client = await (await roam.device()).attach('victim');
  await client.shows('END');
  await roam.killHolder('victim');

  expect((await client.frame('exit')).session).toMatchObject({ state: 'failed', process: 'exited', exitCode: null });
  expect(expectCounting(await roam.logs('victim'), '')).toBe(300000);
  await roam.shows('victim', /300000\nEND/);
  expect(await roam.show('bystander')).toEqual(bystander);

  await roam.session('victim').respawn();
  await client.frame('snapshot', { reason: 'respawn', run: 2 });
  await roam.shows('victim', 'END');
  expect((await roam.logs('victim')).match(/^(1|END)$/gm)).toEqual(['1', 'END', '1', 'END']);
});

test('a frozen holder holds up neither the server nor other sessions', { tag: '@nightly' }, async ({ roam }) => {
  const frozen = await roam.start('frozen', 'echo before; cat');
  await roam.start('lively', ['cat']);
  await roam.shows('frozen', 'before');
  const holder = parentOf(frozen.pid);
  roam.signal(holder, 'SIGSTOP');
  try {
    await roam.ok(['restart']);
    await roam.session('lively').keys('hello');
    await roam.shows('lively', 'hello');
    expect(await roam.logs('frozen')).toBe('before\n');
    expect(await roam.refused(['screen', 'frozen'])).toContain('not answering');
  } finally {
    roam.signal(holder, 'SIGCONT');
  }
  await roam.becomes('frozen', { state: 'running', pid: frozen.pid });
});

test('a pid is never signalled once its holder is gone, since it may have been reused', async ({ roam }) => {
  // This program clears its environment and closes descriptor 200, by which roam finds its processes. Once its holder is
  // killed, it looks like an unrelated process that has reused the pid.
  const { pid } = await roam.start('lost', `trap '' HUP; echo up; exec env -i /bin/bash -c 'exec sleep 999 200>&-'`);
  await roam.shows('lost', 'up');
  roam.cleanUps.push(() => roam.kill(pid));
  await roam.killServer();
  await roam.kill(parentOf(pid));

  expect(await roam.show('lost')).toMatchObject({ process: 'exited', state: 'failed', pid: null });
  await roam.session('lost').stop();
  await roam.session('lost').remove({ force: true });
  expect(isAlive(pid)).toBe(true);
});

test('a stop that the server did not live to finish is finished by the next', { tag: '@nightly' }, async ({ roam }) => {
  const { pid } = await roam.start('stubborn', STUBBORN);
  await roam.shows('stubborn', 'up');
  const server = await roam.status();
  const stopping = roam.run(['stop', 'stubborn']);
  await expect(() => readFileSync(join(roam.folder, 'asked'))).toPass({ intervals: [10] });
  await roam.kill(server.pid);
  await stopping;
  expect(await roam.ended('stubborn')).toMatchObject({ state: 'stopped' });
  expect(isAlive(pid)).toBe(false);
});

test('the server and holders are outside the tree of the terminal that started them', async ({ roam }) => {
  const terminal = roam.inTerminal(['new', '--name', 'first', '--', 'sh', '-c', 'echo up; cat']);
  await terminal.shows('up');
  const [server, session] = [await roam.status(), await roam.show('first')];
  const ancestors = (pid) => (pid > 1 ? [parentOf(pid), ...ancestors(parentOf(pid))] : []);
  expect(ancestors(server.pid)).not.toContain(terminal.pty.pid);
  expect(ancestors(session.pid)).not.toContain(server.pid);

  process.kill(-terminal.pty.pid, 'SIGKILL');
  await roam.becomes('first', { pid: session.pid, clients: 0 });
  expect(await roam.status()).toEqual(server);
});

test('a session started on one build is attached with the next, though the first is deleted', {
  tag: '@nightly',
}, async ({ roam }) => {
  const next = roam.program;
  const old = join(roam.folder, 'old-build');
  cpSync(join(CHECKOUT, 'dist'), join(old, 'dist'), { recursive: true });
  cpSync(join(CHECKOUT, 'package.json'), join(old, 'package.json'));
  symlinkSync(join(CHECKOUT, 'node_modules'), join(old, 'node_modules'));
  roam.program = [process.execPath, join(old, 'dist/roam.js')];
  const session = await roam.shell('veteran');
  expect(commandLines()).toContain(`${old}/dist/holder.cjs ${session.id}`);

  rmSync(old, { recursive: true });
  roam.program = next;
  await roam.ok(['restart']);
  const terminal = roam.inTerminal(['attach', 'veteran']);
  await terminal.shows('ready$');
  terminal.type('seq 300000; echo "still $$"; exit 5\r');
  await terminal.shows(`still ${session.pid}`);
  expect(await roam.ended('veteran')).toMatchObject({ exitCode: 5 });
});

test('a home too deep for a socket path works, with and without XDG_RUNTIME_DIR', { tag: '@nightly' }, async ({
  roam,
}) => {
  roam.env.ROAM_HOME = join(roam.folder, 'très profond', 'd'.repeat(120), 'e'.repeat(120));
  const name = 'n'.repeat(200);
  const session = await roam.shell(name, { env: { XDG_RUNTIME_DIR: roam.folder } });
  expect(await roam.sessions()).toEqual([session]);
  await roam.killServer();
  expect(await roam.json(['ls'], { env: { XDG_RUNTIME_DIR: '/nonexistent' } })).toEqual([session]);
  await roam.inTerminal(['attach', name]).shows('ready$');
});

test('two homes share nothing', { tag: '@nightly' }, async ({ roam, other }) => {
  await roam.start('mine', ['cat']);
  expect(await other.sessions()).toEqual([]);
  const [{ token }, { url }] = [await roam.device(), await other.status()];
  expect((await fetch(`${url}/api/v1/sessions`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(401);
});

test('attach and serve end quietly when their terminal hangs up', { tag: '@nightly' }, async ({ roam }) => {
  const serving = roam.inTerminal(['serve']);
  await serving.shows('No other device');
  const session = await roam.shell('work');
  const attached = roam.inTerminal(['attach', 'work']);
  await attached.shows('ready$');
  for (const terminal of [attached, serving]) {
    // The kernel and each shell in between send a SIGHUP of their own.
    const repeating = setInterval(() => terminal.hangUp(), 1);
    expect(await terminal.hangUp().finally(() => clearInterval(repeating))).toMatchObject({ signal: 0 });
  }
  await roam.becomes('work', { pid: session.pid, clients: 0 });
});

test("the holder's code is ASCII, because one other character doubles the memory that V8 needs to keep it", () => {
  expect(readFileSync(join(CHECKOUT, 'dist/holder.cjs'), 'utf8').match(/.*\P{ASCII}.*/gu)).toBeNull();
});
