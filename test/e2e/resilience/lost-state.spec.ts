import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { CURRENT_PROGRAM, forEachRelease } from '../../compat/releases.ts';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { isAlive, parentOf } from '../../support/processes.ts';
import { test } from '../../support/project.ts';
import type { Roam } from '../../support/roam.ts';

const JUNK = Buffer.alloc(9000, '\x00\xff\n~', 'latin1');

const remove = (roam: Roam, ...names: string[]) => {
  for (const name of names) rmSync(join(roam.home, name), { recursive: true, force: true });
};
const overwrite = (roam: Roam, ...names: string[]) => {
  for (const name of names) writeFileSync(join(roam.home, name), JUNK);
};
const setAside = (roam: Roam) => readdirSync(roam.home).filter((name) => name.startsWith('damaged-'));

/** A shell and a background process, and a check that both still run and can be used. */
async function startPrograms(roam: Roam) {
  const shell = await roam.shell('shell');
  const process = await roam.proc('exec sleep 600', { name: 'sleeper', session: 'shell' });
  let count = 0;
  async function expectUsable() {
    expect(await roam.show('shell')).toMatchObject({ id: shell.id, pid: shell.pid, run: 1, state: 'running' });
    await roam.session('shell').keys(`echo $((${++count} + 100))`, 'Enter');
    await roam.shows('shell', `${count + 100}\n`);
    await roam.procBecomes('sleeper', { pid: process.pid, status: 'running' });
  }
  return { shell, process, expectUsable };
}

test('sessions and processes are found again, whichever file is lost while no server runs', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { shell, process, expectUsable } = await startPrograms(roam);
  const folders = [`sessions/${shell.id}`, `processes/${process.id}`];
  const losses = {
    'the database is deleted': () => remove(roam, 'roam.db'),
    'the database is junk': () => overwrite(roam, 'roam.db', 'roam.db-wal'),
    'the database is cut short': () => truncateSync(join(roam.home, 'roam.db'), 30_000),
    'the small files are junk': () => overwrite(roam, 'owner.key', 'server.lock', 'hook', 'mcp'),
    'the sockets are deleted': () => remove(roam, `${folders[0]}/holder.sock`, `${folders[1]}/runner.sock`, 'sockets'),
    'the folders are deleted': () => remove(roam, ...folders),
  };
  for (const [name, lose] of Object.entries(losses)) {
    await test.step(name, async () => {
      await roam.killServer();
      lose();
      await expectUsable();
    });
  }
  expect(await roam.logs('shell'), 'a new journal begins with the screen').toMatch(/101\n.*106\n/s);
  const kept = setAside(roam).map((folder) => join(roam.home, folder, 'roam.db'));
  expect(kept.filter((path) => existsSync(path) && readFileSync(path).equals(JUNK))).toHaveLength(1);
});

test('a running server recreates its deleted files, and loses nothing when its database is deleted', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { shell, expectUsable } = await startPrograms(roam);
  const device = await roam.device();
  const { pid } = await roam.status();
  const small = ['owner.key', 'server.sock', 'server.lock', 'hook', 'mcp', `sessions/${shell.id}`];
  remove(roam, ...small);
  const expected = [...small, `sessions/${shell.id}/holder.sock`, `sessions/${shell.id}/journal/events.log`];
  await expect.poll(() => expected.filter((name) => !existsSync(join(roam.home, name)))).toEqual([]);
  expect(await roam.status()).toMatchObject({ pid });
  await expectUsable();

  for (const lost of [['roam.db-wal'], ['roam.db', 'roam.db-wal', 'roam.db-shm']]) {
    const before = await roam.status();
    remove(roam, ...lost);
    const { url } = await roam.replaces(before.pid);
    await expectUsable();
    expect(await bearer(roam, url, device.token).json('GET', '/sessions')).toHaveLength(1);
  }
  const before = await roam.status();
  overwrite(roam, 'roam.db');
  expect((await roam.replaces(before.pid)).alerts).toEqual([expect.stringContaining(setAside(roam)[0])]);
  await expectUsable();
});

test('an agent keeps its worktree, conversation and credential without the database', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run({ name: 'agent', prompt: 'A task' });
  await roam.start('ended', 'echo history; exit 3');
  await roam.ended('ended');
  await roam.down();
  remove(roam, 'roam.db');

  const { conversation, pid } = agent.session;
  // Whether the remote is on GitHub is not stored, and is unknown until the next review.
  const { canOpenPullRequest: _, ...worktree } = agent.session.worktree;
  expect(await roam.sessions()).toMatchObject([
    { name: 'agent', agent: 'scripted', state: 'completed', worktree, conversation, pid },
    { name: 'ended', exitCode: 3 },
  ]);
  expect(await roam.ok(['status'])).toContain('recovered 2');
  expect(await agent.as(scripted.apiOf(agent)).show()).toMatchObject({ pid });
  await roam.session('agent').respawn({ force: true });
  await agent.reaches('idle');
  expect(scripted.launches(agent).at(-1).args).toEqual(['--resume', conversation]);
});

test('if the whole home is deleted, the sessions are rebuilt from their running programs', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const [{ pid, conversation }, plain] = [await agent.show(), await roam.start('plain', ['cat', '-u'])];
  const process = await roam.proc('exec sleep 600');
  const server = await roam.status();
  remove(roam, '');
  await expect.poll(() => isAlive(server.pid)).toBe(false);
  scripted.configure();

  await agent.becomes({ pid, agent: 'scripted', conversation, state: 'idle' });
  expect(await agent.ask('Still there?')).toMatchObject({ reply: 'Done.' });
  expect(await roam.show(plain.id)).toMatchObject({ pid: plain.pid, command: ['cat', '-u'], cwd: roam.folder });
  await roam.procBecomes(process.id, { pid: process.pid, command: ['sleep', '600'] });
});

test('a database that was replaced by an older copy learns of later sessions and runs', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.start('old', ['cat']);
  await roam.ok(['down', '--stop-sessions']);
  copyFileSync(join(roam.home, 'roam.db'), join(roam.folder, 'older.db'));
  const { pid } = await roam.session('old').respawn();
  await roam.session('old').update({ name: 'renamed' });
  const later = await roam.start('old', ['cat']);
  await roam.down();
  copyFileSync(join(roam.folder, 'older.db'), join(roam.home, 'roam.db'));
  expect(await roam.sessions()).toMatchObject([
    { name: 'renamed', state: 'running', run: 2, pid },
    { name: 'old', state: 'running', pid: later.pid },
  ]);
});

test('what can be read of a damaged database is kept', async ({ roam }) => {
  const { expectUsable } = await startPrograms(roam);
  const device = await roam.device();
  await roam.down();
  const path = join(roam.home, 'roam.db');
  const database = new Sqlite(path);
  const page = database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'sessions'").pluck().get();
  database.close();
  writeFileSync(path, readFileSync(path).fill(0xff, (page - 1) * 4096, page * 4096));

  expect((await roam.run(['ls'])).stderr).toContain('The database was damaged');
  await expectUsable();
  expect(setAside(roam)).toHaveLength(1);
  const { url } = await roam.status();
  expect(await bearer(roam, url, device.token).json('GET', '/sessions')).toHaveLength(1);
});

test('down --stop-sessions ends every program, even where no server can start', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { shell, process } = await startPrograms(roam);
  const agent = await scripted.ready();
  const orphan = await roam.start('orphan', 'trap "" HUP; echo ready; exec sleep 600');
  await roam.shows('orphan', 'ready');
  const pids = [shell.pid, process.pid, (await agent.show()).pid, orphan.pid];
  const holders = pids.map(parentOf);
  await roam.killServer();
  await roam.kill(parentOf(orphan.pid));
  roam.signal(parentOf(shell.pid), 'SIGSTOP');
  overwrite(roam, 'roam.db', 'config.toml');
  remove(roam, 'roam.db-wal', `sessions/${shell.id}`);

  await roam.ok(['down', '--stop-sessions']);
  expect([...pids, ...holders].filter(isAlive)).toEqual([]);
  scripted.configure();
  expect((await roam.sessions()).map(({ state }) => state)).toEqual(['stopped', 'stopped', 'stopped']);
});

test('a server that is killed while it launches never leaves two programs for one session', async ({ roam }) => {
  await roam.up();
  const { pid } = await roam.status();
  const device = await roam.device();
  const shellLine = 'echo $$ >> "$HOME/$ROAM_SESSION.pids"; exec sleep 600';
  const body = { shellLine, env: roam.env, umask: 0o22 };
  const launches = Array.from({ length: 6 }, () => device.request('POST', '/sessions', body).catch(() => {}));
  await Promise.race(launches);
  await roam.kill(pid);
  await roam.ok(['respawn', '--all']);
  for (const session of await roam.sessions()) {
    const file = join(roam.folder, `${session.id}.pids`);
    await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toBe(`${session.pid}\n`);
  }
});

forEachRelease((release) => {
  test("the release's holders and runners are found again too", { tag: '@nightly' }, async ({ roam }) => {
    roam.program = release.program;
    const [kept, cutOff] = [await roam.start('kept', ['cat']), await roam.start('cut-off', 'echo hello; exec cat')];
    const process = await roam.proc('exec sleep 600');
    await roam.shows('cut-off', 'hello');
    await roam.down();
    roam.program = CURRENT_PROGRAM;
    overwrite(roam, 'roam.db');
    remove(roam, `sessions/${cutOff.id}/holder.sock`, `processes/${process.id}`);

    await roam.becomes(cutOff.id, { pid: cutOff.pid, warnings: [expect.stringContaining('respawn --force')] });
    expect(await roam.logs(cutOff.id)).toBe('hello\n');
    expect(await roam.refused(['keys', cutOff.id, 'x'])).toContain('respawn --force');
    expect(await roam.session(cutOff.id).respawn({ force: true })).toMatchObject({ run: 2, warnings: [] });
    await roam.procBecomes(process.id, { pid: process.pid });
    expect(await roam.api.post(`/processes/${process.id}/kill`)).toMatchObject({ pid: null });
    expect([cutOff.pid, process.pid].filter(isAlive)).toEqual([]);

    // The server cannot listen there again, but it has kept a second link to its socket.
    await roam.down();
    remove(roam, `sessions/${kept.id}`);
    await roam.session(kept.id).keys('typed', 'Enter');
    await roam.shows(kept.id, 'typed\ntyped');
  });
});
