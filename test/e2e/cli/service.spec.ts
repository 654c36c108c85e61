// The server under a keeper: as a service, in a container, and through an upgrade.

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { computeBuildId } from '../../../packages/home/src/build-id.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { occupyPort } from '../../support/network.ts';
import { parentOf } from '../../support/processes.ts';
import { CHECKOUT, COUNTER, expectCounting } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';

test('a service takes the server over, and keeps it through crashes, restarts and roam down', {
  tag: '@nightly',
}, async ({ roam }) => {
  const session = await roam.start('count', COUNTER);
  let { pid } = await roam.json(['status']);
  const keeper = await roam.service();
  const isKeptAnew = async () => {
    ({ pid } = await roam.replaces(pid));
    expect(parentOf(pid)).toBe(keeper.child.pid);
  };
  await isKeptAnew();
  expect(await roam.refused(['serve', '--service'])).toContain('already running');

  for (const signal of ['SIGKILL', 'SIGTERM']) {
    roam.signal(pid, signal);
    await isKeptAnew();
  }
  await roam.ok(['restart']);
  await isKeptAnew();
  await roam.start('inside', `${roam.shellCommand} restart`);
  await isKeptAnew();
  await roam.ended('inside');
  // As when a connection drops in the middle of `roam restart`.
  await (await roam.device()).json('POST', '/server/stop', {});
  await isKeptAnew();
  await roam.ok(['restart', '--public-url', 'https://flag.test']);
  roam.write('state/config.toml', 'public_url = "https://file.test"');
  expect(await roam.json(['restart'])).toMatchObject({ url: 'https://file.test' });
  await isKeptAnew();
  await roam.ok(['down']);
  await roam.refused(['status']);
  await roam.ok(['ls']);
  await isKeptAnew();

  keeper.child.kill();
  expect(await keeper.exit).toBe(0);
  await roam.refused(['status']);
  expect(await roam.show('count')).toMatchObject({ pid: session.pid });
  expect(expectCounting(await roam.logs('count'), 'count ')).toBeGreaterThan(0);
});

test('a service whose port is taken says so, and starts once it is free', { tag: '@nightly' }, async ({ roam }) => {
  const taken = await occupyPort(roam);
  roam.env.ROAM_PORT = `${taken.port}`;
  const keeper = await roam.service();
  await expect.poll(() => keeper.stderr).toContain('is in use');
  await taken.close();
  expect(await roam.replaces(0)).toMatchObject({ port: taken.port });
});

test('a foreground server stays in its terminal through a restart, and leaves it at a down', async ({ roam }) => {
  const serving = roam.follow(['serve']);
  await expect.poll(() => serving.stdout).toContain('is serving');
  expect(parentOf((await roam.json(['restart'])).pid)).toBe(serving.child.pid);
  await roam.ok(['down']);
  expect(await serving.exit).toBe(0);
});

test('systemd accepts the unit, whatever is in its paths', { tag: '@nightly' }, async ({ roam }) => {
  test.skip(process.platform !== 'linux');
  needs('systemd-analyze');
  roam.env.ROAM_HOME = join(roam.folder, 'état 100% "$HOME"');
  const text = await roam.ok(['service', 'print']);
  expect(text).toContain(String.raw`/état 100%% \"$HOME\""`);
  const env = { ...roam.env, XDG_RUNTIME_DIR: roam.folder };
  const verify = ['verify', '--user', '--man=no', roam.write('units/roam.service', text)];
  const { status, stderr } = spawnSync('systemd-analyze', verify, { env, encoding: 'utf8' });
  expect({ status, faults: stderr.match(/.*roam\.service.*/g) }).toEqual({ status: 0, faults: null });
  expect(await roam.refused(['service', 'install']), 'this environment has no user manager').toContain(
    'roam serve --service',
  );
  expect(await roam.json(['service', 'uninstall'])).toMatchObject({ wasInstalled: false });
});

test("launchd's job is a property list that leaves the sessions running when the server stops", async ({ roam }) => {
  needs('python3');
  roam.env.ROAM_HOME = join(roam.folder, 'R&D <état>');
  const read = 'import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))';
  const job = execFileSync('python3', ['-c', read], { input: await roam.ok(['service', 'print', 'launchd']) });
  expect(JSON.parse(job)).toMatchObject({
    ProgramArguments: [expect.any(String), roam.program[1], 'serve', '--service'],
    EnvironmentVariables: { ROAM_HOME: roam.home },
    KeepAlive: true,
    AbandonProcessGroup: true,
  });
});

test("the container's variables reach a dispatched agent, which resumes when the container restarts", {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const moved = (name) =>
    readFileSync(join(CHECKOUT, 'deploy/docker', name), 'utf8').replaceAll('/run/roam', roam.folder);
  roam.write('.profile', moved('profile.sh'));
  const key = `it's "$(a key)"\nin two lines`;
  const plain = roam.program;
  async function start() {
    roam.program = ['env', `A_KEY=${key}`, 'EMPTY=', roam.write('entrypoint', moved('entrypoint'), 0o755), ...plain];
    const keeper = await roam.service();
    roam.program = plain;
    return keeper;
  }
  const keeper = await start();
  const agent = await (await roam.device()).json('POST', '/agents', { prompt: 'Begin' });
  const { pid, conversation } = await roam.becomes(agent.id, { state: 'completed' });
  const [{ env }] = scripted.launches(agent);
  expect([env.A_KEY, env.EMPTY]).toEqual([key, undefined]);

  keeper.child.kill();
  await keeper.exit;
  await roam.kill(parentOf(pid));
  await start();
  await expect.poll(() => scripted.launches(agent).at(-1).args).toEqual(['--resume', conversation]);
});

/** A copy of the build, with a version of its own. */
function install(roam, name, version) {
  const dist = join(roam.folder, name, 'dist');
  cpSync(join(CHECKOUT, 'dist'), dist, { recursive: true });
  cpSync(join(CHECKOUT, 'package.json'), join(dist, '../package.json'));
  for (const file of readdirSync(dist).filter((file) => /\.[cm]?js$/.test(file)))
    writeFileSync(
      join(dist, file),
      readFileSync(join(dist, file), 'utf8').replace(/\b(VERSION ?= ?)"\d+\.\d+\.\d+"/, `$1"${version}"`),
    );
  writeFileSync(join(dist, 'build-id'), computeBuildId(dist));
  return join(roam.folder, name);
}

test('the server waits until an upgrade is completely installed, and then restarts into it', {
  tag: '@nightly',
}, async ({ roam }) => {
  const installed = install(roam, 'roam', '1.0.0');
  const addModules = () => symlinkSync(join(CHECKOUT, 'node_modules'), join(installed, 'node_modules'));
  addModules();
  roam.program = [process.execPath, join(installed, 'dist/roam.js')];
  const session = await roam.shell('work');
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('ready$');
  const before = await roam.json(['status']);

  const next = install(roam, 'next', '2.0.0');
  rmSync(installed, { recursive: true });
  renameSync(next, installed);
  await expect.poll(() => roam.log().at(-1).cause).toContain('A native module does not load');
  expect(await roam.json(['status'])).toMatchObject({ pid: before.pid, version: '1.0.0' });
  addModules();
  expect(await roam.replaces(before.pid)).toMatchObject({ version: '2.0.0', port: before.port });
  await roam.becomes('work', { clients: 1 });
  terminal.type('echo "still $$"\r');
  await terminal.shows(`still ${session.pid}`);
});
