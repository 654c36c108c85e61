// Stopped agents cost nothing until someone looks. These tests run the real git, and count its processes.

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, vi } from 'vitest';
import * as launcher from '../../apps/server/src/host/git/program.ts';
import { expect, type TestServer, test } from '../support/in-process/server.ts';

const programs = { git: 0, gh: 0, running: 0, pulls: [], onGit: () => {} };

// These tests share their modules with other files, so `vi.mock` would come too late.
beforeEach(() => {
  Object.assign(programs, { git: 0, gh: 0, pulls: [], onGit: () => {} });
  const run = launcher.runProgram;
  const spy = vi.spyOn(launcher, 'runProgram').mockImplementation(async (program, args, options) => {
    programs[program]++;
    if (program === 'gh') {
      const found = { one: programs.pulls[0], some: { nodes: programs.pulls } };
      return { code: 0, stdout: JSON.stringify({ data: { found0: found, found1: found } }), stderr: '' };
    }
    programs.running++;
    await programs.onGit();
    return run(program, args, options).finally(() => programs.running--);
  });
  return () => spy.mockRestore();
});

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null' };
const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
    cwd,
    env,
    encoding: 'utf8',
  }).trim();

const OPEN_PULL = {
  ...{ id: 'PR_1', number: 1, url: 'https://github.com/acme/shop/pull/1', title: 'Fix', state: 'OPEN', isDraft: false },
  ...{ closedAt: null, baseRefName: 'main', headRefName: 'fix', headRefOid: 'ab', isCrossRepository: false },
  ...{ headRepository: null, mergeable: 'MERGEABLE', mergeStateStatus: 'CLEAN', reviewDecision: null },
  commits: { nodes: [] },
};

/** Lets fake time pass, but not while git is running. */
async function pass({ machine }: TestServer, stepMs: number, steps: number): Promise<void> {
  for (let step = 0; step < steps; step++) {
    await machine.clock.advance(stepMs);
    while (programs.running > 0) await new Promise((resolve) => setTimeout(resolve, 2));
  }
}
const passHours = (server: TestServer, hours: number) => pass(server, 60_000, hours * 60);

/** Stops an agent whose branch has one commit, in a repository that is on GitHub. */
async function stoppedAgent(server: TestServer) {
  const [main, path] = [join(server.home.root, 'shop'), join(server.home.root, 'fix')];
  mkdirSync(main);
  git(main, 'init', '-q', '-b', 'main');
  git(main, 'remote', 'add', 'origin', 'https://github.com/acme/shop.git');
  git(main, 'commit', '-qm', 'Start', '--allow-empty');
  git(main, 'worktree', 'add', '-q', path);
  writeFileSync(join(path, 'a b.txt'), 'one\n');
  git(path, 'add', '.');
  git(path, 'commit', '-qm', 'Fix');

  const agent = await server.dispatch(undefined, { env, cwd: path });
  const [start, gitDir] = [git(main, 'rev-parse', 'HEAD'), join(main, '.git')];
  const worktree = server.services.worktrees.add({
    ...{ path, gitDir, adminDir: join(gitDir, 'worktrees/fix'), mainPath: main, isOwn: true, ownsBranch: true },
    ...{ branch: 'fix', base: 'main', start, baseCommit: start, remote: 'origin', followsRemote: false },
    ...{ merges: [], createdAt: agent.view.createdAt },
  });
  worktree.isBusy = false;
  await agent.stop();
  await server.services.changeCounter.count(worktree);
  await pass(server, 1000, 3);
  expect(agent.view.changes).toMatchObject({ commits: 1, insertions: 1 });
  Object.assign(programs, { git: 0, gh: 0 });
  return { agent, main, path };
}

async function restart(server: TestServer): Promise<void> {
  await server.restart();
  await server.machine.clock.waitFor(server.services.workWatcher.catchUp());
}

test('a stopped agent causes no git process and no request to GitHub, not even at a restart', async ({ server }) => {
  await stoppedAgent(server);
  await passHours(server, 2);
  await restart(server);
  await passHours(server, 2);
  expect(programs).toMatchObject({ git: 0, gh: 0 });

  await server.get('/sessions');
  expect(programs.git).toBe(2);
});

test.for(['a listing', 'the session alone'])(
  "%s shows each change to a stopped agent's work",
  async (view, { server }) => {
    const { agent, main, path } = await stoppedAgent(server);
    const look = async () => (view === 'a listing' ? (await server.get('/sessions'))[0] : server.get(agent.path));

    writeFileSync(join(path, 'a b.txt'), 'one\ntwo\n');
    expect(await look()).toMatchObject({ changes: { insertions: 2, uncommitted: 1 } });
    writeFileSync(join(path, 'a b.txt'), 'one\ntwo\nthree\n');
    expect(await look()).toMatchObject({ changes: { insertions: 3, uncommitted: 1 } });
    mkdirSync(join(path, 'new'));
    writeFileSync(join(path, 'new/file'), 'four\n');
    await restart(server);
    expect(await look()).toMatchObject({ changes: { insertions: 4, uncommitted: 2 } });
    writeFileSync(join(path, 'new/file'), 'four\nfive\n');
    expect(await look()).toMatchObject({ changes: { insertions: 5, uncommitted: 2 } });
    git(path, 'add', '.');
    git(path, 'commit', '-qm', 'More');
    expect(await look()).toMatchObject({ changes: { commits: 2, uncommitted: 0 }, merged: false });
    git(main, 'merge', '-q', 'fix');
    expect(await look()).toMatchObject({ merged: true });
    rmSync(path, { recursive: true });
    expect(await look()).toMatchObject({ changes: null });
  },
);

test('a filter on the work gets no old answer, however slow the checks are', async ({ server, clock }) => {
  const { agent, main, path } = await stoppedAgent(server);
  const idsOf = async (filter: string) => (await server.get(`/sessions?filter=${filter}`)).map(({ id }) => id);
  git(main, 'merge', '-q', 'fix');
  // A slow round is followed by a long pause.
  programs.onGit = () => clock.advance(400);
  await server.get('/sessions');
  await vi.waitFor(() => expect([agent.view.merged, programs.running]).toEqual([true, 0]), { timeout: 20_000 });
  programs.onGit = () => {};

  writeFileSync(join(path, 'later.txt'), 'more\n');
  expect(await idsOf('s:merged')).toEqual([]);
  rmSync(join(path, 'later.txt'));
  expect(await idsOf('s:merged')).toEqual([agent.id]);
});

test.for(['the session alone', 'a filter on the work'])(
  '%s shows a pull request that was opened elsewhere at the first look',
  async (view, { server }) => {
    const { agent } = await stoppedAgent(server);
    programs.pulls = [OPEN_PULL];
    await passHours(server, 1);
    await server.get(view === 'the session alone' ? agent.path : '/sessions?filter=s:merged');
    expect(agent.view.pullRequests).toMatchObject([{ status: 'ready' }]);

    programs.gh = 0;
    await server.get(agent.path);
    await server.get('/sessions?filter=s:merged');
    expect(programs.gh, 'GitHub is asked no more often than usual').toBe(0);
  },
);

test('an open dashboard keeps the counts up to date, until it is closed', async ({ server }) => {
  const { agent, path } = await stoppedAgent(server);
  const close = server.services.workWatcher.watch();
  await server.services.workWatcher.waitForResults();
  writeFileSync(join(path, 'other.txt'), 'two\n');
  await server.machine.clock.advance('30s');
  await vi.waitFor(() => expect(agent.view.changes.uncommitted).toBe(1), { timeout: 20_000 });

  close();
  await passHours(server, 1);
  Object.assign(programs, { git: 0, gh: 0 });
  await passHours(server, 2);
  expect(programs).toMatchObject({ git: 0, gh: 0 });
});

test('a pull request that was opened elsewhere is found after a look, and is then followed without git', async ({
  server,
}) => {
  const { agent } = await stoppedAgent(server);
  programs.pulls = [OPEN_PULL];
  await restart(server);
  await server.get('/sessions');
  await pass(server, 1000, 3);
  expect(agent.view.pullRequests).toMatchObject([{ status: 'ready' }]);

  programs.git = 0;
  await passHours(server, 1);
  programs.pulls = [{ ...OPEN_PULL, isDraft: true }];
  await passHours(server, 1);
  expect(agent.view.pullRequests).toMatchObject([{ status: 'draft' }]);
  expect(programs.git).toBe(0);
});

test('a start reads the output of only those ended agents whose end no server has dealt with', async ({
  server,
  machine,
}) => {
  const read: string[] = [];
  let isHanging = false;
  server.beforeRecovery = ({ journals }) => {
    journals.read = async function* (id) {
      if (isHanging) await new Promise(() => {});
      read.push(id);
      yield { text: `${OPEN_PULL.url}\n`, next: 1 };
    } as never;
  };
  for (let count = 0; count < 20; count++) await (await server.dispatch()).stop();
  const [unnoticed, unscanned] = [await server.dispatch(), await server.dispatch()];
  await server.restart();
  isHanging = true;
  await unscanned.exit(0);
  server.crash();
  unnoticed.program.exit(0);
  await machine.clock.advance('1s');

  isHanging = false;
  read.length = 0;
  await server.start();
  await machine.clock.waitFor(server.services.workWatcher.catchUp());
  expect(read.sort()).toEqual([unnoticed.id, unscanned.id].sort());
  expect([unnoticed, unscanned].map(({ view }) => view.pullRequests.length)).toEqual([1, 1]);

  read.length = 0;
  await restart(server);
  expect(read).toEqual([]);
});
