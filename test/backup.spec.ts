import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from './rig/agent.ts';
import { bearer } from './rig/bearer.ts';
import { expect } from './rig/fixtures.ts';
import { isAlive } from './rig/processes.ts';
import { Checkout, test } from './rig/project.ts';
import { expectCounting } from './rig/roam.ts';

test('a backup that is made during a flood restores whole, and its agents resume', async ({ roam, scripted }) => {
  const agent = await scripted.run('--name', 'agent', 'Work [hold never]');
  const { conversation } = await agent.reaches('working');
  await agent.do('send', 'And then this');
  const device = await roam.device();
  await roam.start(
    'flood',
    `i=0; while :; do seq -f 'n %.0f' $((i + 1)) $((i + 20000)); i=$((i + 20000)); sleep 0.1; done`,
  );
  await roam.shows('flood', /n [2-9]\d{5}|n \d{7}/);
  const { path, sessions } = await roam.json(['backup']);
  expect([sessions, statSync(path).mode & 0o777]).toEqual([2, 0o600]);
  expect(execFileSync('tar', ['-tzf', path], { encoding: 'utf8' })).not.toMatch(/owner\.key|agent\.token/);

  await roam.ok(['down', '--stop-sessions']);
  rmSync(roam.home, { recursive: true });
  await roam.ok(['restore', '-'], { input: readFileSync(path) });
  const { url } = await roam.json(['up']);
  await scripted.hears(agent, 'And then this');
  expect(scripted.launches(agent).at(-1).args).toEqual(['--resume', conversation]);
  const printed = await roam.logs('flood');
  expect(printed).not.toContain('[roam');
  expect(expectCounting(printed.replace(/\n[^\n]*\n$/, '\n'), 'n ')).toBeGreaterThan(199_000);
  expect(await bearer(roam, url, device.token).json('GET', '/sessions')).toHaveLength(2);
});

test('in another folder, clones and worktrees come back with their commits and their uncommitted work', async ({
  roam,
  project,
}) => {
  await roam.ok(['repo', 'add', `file://${project.remote.path}`, '--name', 'cloned']);
  const agents = [await project.stopped('inside', '--repo', 'cloned'), await project.stopped('outside')];
  const commits = agents.map(({ tree }) => tree.commit({ 'done.txt': 'committed\n' }));
  for (const { tree } of agents) {
    tree.write({ 'new/é.txt': 'untracked\n', 'shared.txt': 'edited\n', 'big.local': 'ignored\n' });
    tree.sh('ln -s /nowhere link; printf "#!/bin/sh" > run; chmod +x run; head -c 40000000 /dev/zero > large');
  }
  const { status } = agents[0].tree;
  const archive = join(roam.folder, 'all.tar.gz');
  execFileSync('sh', ['-c', `${roam.shellCommand} backup - > ${archive}`], { env: roam.env });
  await roam.ok(['down']);

  const original = roam.home;
  roam.env.ROAM_HOME = join(roam.folder, 'trial');
  expect((await roam.json(['restore', archive])).notes).toEqual([
    expect.stringContaining('is no worktree'),
    expect.stringContaining('still there'),
  ]);
  rmSync(original, { recursive: true });
  roam.env.ROAM_HOME = join(roam.folder, 'nouvel "état"');
  expect((await roam.json(['restore', archive])).notes).toEqual([]);

  for (const [index, { id }] of agents.entries()) {
    const { worktree } = await roam.show(id);
    const tree = new Checkout(roam, worktree.path);
    expect(worktree.path.startsWith(roam.home)).toBe(true);
    expect([tree.head, tree.status, tree.has('big.local')]).toEqual([commits[index], status, false]);
    expect([readlinkSync(join(tree.path, 'link')), statSync(join(tree.path, 'run')).mode & 0o100]).toEqual([
      '/nowhere',
      0o100,
    ]);
    expect(statSync(join(tree.path, 'large')).size).toBe(40_000_000);
    expect(tree.git('worktree', 'list')).toContain(worktree.path);
    expect(await roam.ok(['diff', id])).toContain('+edited');
    expect(await new Agent(roam, id).ask('Where [run pwd]')).toMatchObject({
      reply: expect.stringContaining(worktree.path),
    });
  }
});

test("a worktree's unreadable files are named and left out, but an unreadable journal fails the backup", async ({
  roam,
  project,
}) => {
  const { id, tree } = await project.stopped('work');
  tree.write({ 'kept.txt': 'kept\n', 'locked.txt': 'locked\n', 'data/table': 'locked\n' });
  const chmod = (mode, ...paths) => execFileSync('chmod', [mode, ...paths], { cwd: tree.path });
  if (process.getuid() === 0)
    roam.program = ['setpriv', '--bounding-set=-dac_override,-dac_read_search', ...roam.program];

  chmod('0', 'locked.txt', 'data');
  const { path, notes } = await roam.json(['backup']);
  chmod('700', 'locked.txt', 'data');
  expect(notes.toSorted()).toEqual(
    ['data', 'locked.txt'].map((name) => `${join(tree.path, name)} is left out, as you may not read it.`),
  );
  expect(execFileSync('tar', ['-tzf', path], { encoding: 'utf8' })).toContain('/kept.txt');

  const folder = join(roam.home, 'sessions', id);
  chmod('0', folder);
  const refusal = await roam.refused(['backup', 'second.tar.gz']);
  chmod('700', folder);
  expect(refusal).toContain(folder);
});

test('a restore is refused over anything that runs, and for a damaged file, and deletes nothing', async ({ roam }) => {
  expect(await roam.refused(['backup'])).toContain('Nothing is stored');
  await roam.start('old', 'seq 100000');
  await roam.ended('old');
  const { path } = await roam.json(['backup', 'one.tar.gz']);
  expect(await roam.refused(['backup', path])).toContain('is there already');
  const later = await roam.start('later', ['cat']);
  expect(await roam.refused(['restore', path, '--force'])).toContain('server is running');
  await roam.ok(['down']);
  expect(await roam.refused(['restore', path, '--force'])).toContain('still running');
  await roam.ok(['up']);
  await roam.ok(['down', '--stop-sessions']);
  expect(await roam.refused(['restore', path])).toContain('--force');

  const whole = readFileSync(path);
  const flipped = Buffer.from(whole);
  flipped[whole.length - 2000] ^= 1;
  const foreign = execFileSync('tar', ['-cz', 'one.tar.gz'], { cwd: roam.folder });
  const before = readdirSync(roam.home);
  for (const input of [whole.subarray(0, -100), flipped, foreign, 'text', ''])
    expect(await roam.refused(['restore', '-', '--force'], { input })).toContain('Nothing was changed');
  expect(await roam.refused(['restore', 'nowhere.tar.gz'])).toContain('no such file');
  expect(readdirSync(roam.home)).toEqual(before);

  const [aside] = /\/\S+\d/.exec((await roam.json(['restore', path, '--force'])).notes[0]);
  expect(existsSync(join(aside, 'sessions', later.id))).toBe(true);
  expect(await roam.json(['ls'])).toMatchObject([{ name: 'old' }]);
});

test('a copy that is tried beside its original leaves all of that running, and changes only paths', async ({
  roam,
  other,
  scripted,
}) => {
  const agent = await scripted.ready();
  const command = ['sh', '-c', 'cat', `/elsewhere${roam.home}/file`];
  const running = [await agent.do('show'), await roam.start('plain', command), await roam.proc('sleep 600')];
  await other.ok(['restore', (await roam.json(['backup', '.'])).path]);
  await expect.poll(() => other.show(agent.id)).toMatchObject({ run: 2, state: 'idle' });
  expect(await other.show('plain')).toMatchObject({ command });
  await other.ok(['rm', '--force', 'plain']);
  await other.ok(['down', '--stop-sessions']);
  expect(running.filter(({ pid }) => !isAlive(pid))).toEqual([]);
});
