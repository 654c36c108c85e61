import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { isAlive } from '../../support/processes.ts';
import { Checkout, test } from '../../support/project.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

test('a backup that is made during a flood restores whole, and its agents resume', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ name: 'agent', prompt: 'Work [hold never]' });
  const { conversation } = await agent.reaches('working');
  await agent.send('And then this');
  const device = await roam.device();
  await roam.start(
    'flood',
    `i=0; while :; do seq -f 'n %.0f' $((i + 1)) $((i + 20000)); i=$((i + 20000)); sleep 0.1; done`,
  );
  await roam.shows('flood', /n [2-9]\d{5}|n \d{7}/);
  const { path, sessions } = await roam.json(['backup']);
  expect([sessions, statSync(path).mode & 0o777]).toEqual([2, 0o600]);
  expect(execFileSync('tar', ['-tzf', path], { encoding: 'utf8' })).not.toMatch(/owner\.key|agent\.token/);

  await roam.down({ stopSessions: true });
  rmSync(roam.home, { recursive: true });
  await roam.ok(['restore', '-'], { input: readFileSync(path) });
  const { url } = await roam.status();
  await scripted.hears(agent, 'And then this');
  expect(scripted.launches(agent).at(-1).args).toEqual(['--resume', conversation]);
  const printed = await roam.logs('flood');
  expect(printed).not.toContain('[roam');
  expect(expectCounting(printed.replace(/\n[^\n]*\n$/, '\n'), 'n ')).toBeGreaterThan(199_000);
  expect(await bearer(roam, url, device.token).json('GET', '/sessions')).toHaveLength(2);
});

test('in another folder, clones and worktrees come back with their commits and their uncommitted work', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await roam.addRepo(`file://${project.remote.path}`, { name: 'cloned' });
  const agents = [await project.stopped('inside', { repo: 'cloned' }), await project.stopped('outside')];
  const commits = agents.map(({ tree }) => tree.commit({ 'done.txt': 'committed\n' }));
  for (const { tree } of agents) {
    tree.write({ 'new/é.txt': 'untracked\n', 'shared.txt': 'edited\n', 'env.local': 'ignored\n' });
    tree.write({ 'deps.local/node_modules/a/index.js': 'rebuildable\n' });
    tree.sh('git add shared.txt; echo more >> shared.txt');
    if (process.platform === 'linux') tree.sh(`odd="$(printf 'caf\\351')"; echo odd > "$odd"; ln -s "$odd" to-odd`);
    tree.sh('ln -s /nowhere link; printf "#!/bin/sh" > run; chmod +x run; head -c 40000000 /dev/zero > large');
  }
  const { status } = agents[0].tree;
  const archive = join(roam.folder, 'all.tar.gz');
  execFileSync('sh', ['-c', `${roam.shellCommand} backup - > ${archive}`], { env: roam.env });
  await roam.down();

  const original = roam.home;
  roam.env.ROAM_HOME = join(roam.folder, 'trial');
  expect((await roam.json(['restore', archive])).notes).toEqual([
    expect.stringContaining('on the new branch roam/outside-restored'),
    expect.stringContaining('may still be running'),
  ]);
  rmSync(original, { recursive: true });
  roam.env.ROAM_HOME = join(roam.folder, 'nouvel "état"');
  expect((await roam.json(['restore', archive])).notes).toEqual([]);

  for (const [index, { id }] of agents.entries()) {
    const { worktree } = await roam.show(id);
    const tree = new Checkout(roam, worktree.path);
    expect(worktree.path.startsWith(roam.home)).toBe(true);
    expect([tree.head, tree.status, tree.read('env.local')]).toEqual([commits[index], status, 'ignored\n']);
    expect(tree.has('deps.local/node_modules')).toBe(false);
    if (process.platform === 'linux') expect(tree.read('to-odd')).toBe('odd\n');
    expect([readlinkSync(join(tree.path, 'link')), statSync(join(tree.path, 'run')).mode & 0o100]).toEqual([
      '/nowhere',
      0o100,
    ]);
    expect(statSync(join(tree.path, 'large')).size).toBe(40_000_000);
    expect(tree.git('worktree', 'list')).toContain(worktree.path);
    expect(await roam.session(id).diff()).toContain('+edited');
    expect(await roam.session(id).ask('Where [run pwd]')).toMatchObject({
      reply: expect.stringContaining(worktree.path),
    });
  }
});

test("a worktree's unreadable files are named and left out, but an unreadable journal fails the backup", {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const { id, tree } = await project.stopped('work');
  tree.write({ 'kept.txt': 'kept\n', 'locked.txt': 'locked\n', 'data/table': 'locked\n' });
  const chmod = (mode, ...paths) => execFileSync('chmod', [mode, ...paths], { cwd: tree.path });
  if (process.getuid() === 0)
    roam.program = ['setpriv', '--bounding-set=-dac_override,-dac_read_search', ...roam.program];

  chmod('0', 'locked.txt', 'data');
  const { path, notes } = await roam.json(['backup']);
  chmod('700', 'locked.txt', 'data');
  expect(notes.toSorted()).toEqual(
    ['data', 'locked.txt'].map(
      (name) => `${join(tree.path, name)} was left out: you do not have permission to read it.`,
    ),
  );
  expect(execFileSync('tar', ['-tzf', path], { encoding: 'utf8' })).toContain('/kept.txt');

  const folder = join(roam.home, 'sessions', id);
  chmod('0', folder);
  const refusal = await roam.refused(['backup', 'second.tar.gz']);
  chmod('700', folder);
  expect(refusal).toContain(folder);
});

async function backUpOneSession(roam) {
  await roam.start('old', 'seq 100000');
  await roam.ended('old');
  return roam.json(['backup', 'one.tar.gz']);
}

test('backup refuses an empty home, and a file that exists', { tag: '@nightly' }, async ({ roam }) => {
  expect(await roam.refused(['backup'])).toContain('Nothing is stored');
  const { path } = await backUpOneSession(roam);
  expect(await roam.refused(['backup', path])).toContain('already exists');
});

test('restore refuses while a server runs, and needs --force to replace a home', { tag: '@nightly' }, async ({
  roam,
}) => {
  const { path } = await backUpOneSession(roam);

  expect(await roam.refused(['restore', path, '--force'])).toContain('server is running');
  await roam.down({ stopSessions: true });
  expect(await roam.refused(['restore', path])).toContain('--force');
});

test('restore refuses a damaged or missing file, and changes nothing', { tag: '@nightly' }, async ({ roam }) => {
  const { path } = await backUpOneSession(roam);
  await roam.down();
  const whole = readFileSync(path);
  const flipped = Buffer.from(whole);
  flipped[whole.length - 2000] ^= 1;
  const foreign = execFileSync('tar', ['-cz', 'one.tar.gz'], { cwd: roam.folder });
  const before = readdirSync(roam.home);
  for (const input of [whole.subarray(0, -100), flipped, foreign, 'text', ''])
    expect(await roam.refused(['restore', '-', '--force'], { input })).toContain('Nothing was changed');
  expect(await roam.refused(['restore', 'nowhere.tar.gz'])).toContain('no such file');
  expect(readdirSync(roam.home)).toEqual(before);
});

test('restore --force moves the present home aside, and deletes nothing', async ({ roam }) => {
  const { path } = await backUpOneSession(roam);
  const later = await roam.start('later', ['cat']);
  await roam.down({ stopSessions: true });
  const [aside] = /\/\S+\d/.exec((await roam.json(['restore', path, '--force'])).notes[0]);
  expect(existsSync(join(aside, 'sessions', later.id))).toBe(true);
});

test('after a restore that was killed midway, the server refuses to start until the restore is repeated', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { path } = await backUpOneSession(roam);
  await roam.down();
  roam.write('state/restore.unfinished', '');
  expect(await roam.refused(['up'])).toContain('restore --force');
  await roam.ok(['restore', path, '--force']);
  expect(await roam.sessions()).toMatchObject([{ name: 'old' }]);
});

test('a backup that is restored beside its original starts nothing by itself, and leaves the original running', {
  tag: '@nightly',
}, async ({ roam, other, scripted }) => {
  const agent = await scripted.ready();
  const command = ['sh', '-c', 'cat', `/elsewhere${roam.home}/file`];
  const running = [await agent.show(), await roam.start('plain', command), await roam.proc('sleep 600')];
  await other.ok(['restore', (await roam.json(['backup', '.'])).path]);
  await other.becomes(agent.id, { run: 1, state: 'stopped', dormant: null });
  expect(await other.json(['respawn', '--all'])).toMatchObject([{ id: agent.id, run: 2 }]);
  expect(await other.show('plain')).toMatchObject({ command });
  await other.ok(['rm', '--force', 'plain']);
  await other.ok(['down', '--stop-sessions']);
  expect(running.filter(({ pid }) => !isAlive(pid))).toEqual([]);
});

test('a restore keeps the sessions that are running, even those that began after the backup', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await roam.addRepo(`file://${project.remote.path}`, { name: 'cloned' });
  const known = await project.run({ name: 'known' });
  const taken = await roam.start('later', 'true');
  await roam.ended('later');
  const { path } = await roam.json(['backup']);
  await roam.session('later').remove();
  const later = await project.run({ name: 'later', repo: 'cloned', prompt: 'A task' });
  const process = await roam.proc('exec sleep 600', { session: 'later' });
  for (const { tree } of [known, later]) tree.write({ 'since.txt': 'new\n' });
  await roam.down();

  await roam.ok(['restore', path, '--force']);
  for (const agent of [known, later]) {
    const { name, pid, worktree } = agent.session;
    expect(await agent.show()).toMatchObject({ name, pid, worktree });
    expect(agent.tree.status).toBe('?? since.txt');
  }
  expect(await later.messages()).toMatchObject([{ text: 'A task' }]);
  expect(await roam.show(taken.id)).toMatchObject({ name: 'later-restored' });
  await roam.procBecomes(process.id, { pid: process.pid });
});

test("a backup holds conversations and the trash but no agent's sign-in, and restores for another user", {
  tag: '@nightly',
}, async ({ roam, other, scripted }) => {
  scripted.configure('', scripted.profile('claude', 'app = "scripted"'));
  const agent = await scripted.ready({ agent: 'claude' });
  const { conversation } = await agent.show();
  const transcript = `.claude/projects/-some-folder/${conversation}`;
  const kept = [
    `${transcript}.jsonl`,
    `${transcript}/tool-results/a.txt`,
    `${transcript}/plan.md`,
    'state/trash/old/files/.env',
  ];
  for (const name of kept) roam.write(name, 'first\n');
  for (const name of ['.claude/.credentials.json', '.claude.json', '.claude/projects/-some-folder/another.jsonl'])
    roam.write(name, 'not-for-a-backup');
  const { path } = await roam.json(['backup', other.folder]);
  expect(gunzipSync(readFileSync(path)).includes('not-for-a-backup')).toBe(false);
  await roam.down({ stopSessions: true });

  // A file that is not a transcript can be edited, even so that it becomes a prefix of what it was.
  const plan = roam.write(kept[2], 'fir');
  await roam.ok(['restore', path, '--force']);
  expect(readFileSync(plan, 'utf8')).toBe('fir');

  rmSync(plan);
  const later = [roam.write(kept[0], 'first\nlater\n'), roam.write('state/trash/newer/files/.env', 'newer')];
  await roam.ok(['restore', path, '--force']);
  expect(later.map((file) => readFileSync(file, 'utf8'))).toEqual(['first\nlater\n', 'newer']);
  expect(existsSync(plan)).toBe(false);

  renameSync(roam.folder, `${roam.folder}.gone`);
  const restored = await other.run(['restore', path]);
  renameSync(`${roam.folder}.gone`, roam.folder);
  expect(restored).toMatchObject({ code: 0 });
  for (const name of kept) expect(readFileSync(join(other.folder, name), 'utf8')).toBe('first\n');
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`a backup or a restore that gets ${signal} leaves no copy`, { tag: '@nightly' }, async ({ roam, other }) => {
    const { id } = await roam.start('plain', 'true');
    await roam.ended(id);
    roam.write(`state/sessions/${id}/uploads/noise`, randomBytes(200_000));
    const whole = readFileSync((await roam.json(['backup', other.folder])).path);

    const restore = other.follow(['restore', '-']);
    restore.child.stdin.write(whole.subarray(0, -1000));
    const staging = join(other.home, '.restoring');
    await expect.poll(() => existsSync(join(staging, 'roam.db'))).toBe(true);
    restore.child.kill(signal);
    await restore.exit;
    await expect.poll(() => existsSync(staging)).toBe(false);

    // A sparse file takes no disk space, but takes far longer to compress than the test waits.
    truncateSync(roam.write(`state/sessions/${id}/uploads/huge`, ''), 2 ** 36);
    const folder = dirname(roam.write('backups/.keep', ''));
    const backup = roam.follow(['backup', folder]);
    await expect.poll(() => readdirSync(folder)).toHaveLength(2);
    backup.child.kill(signal);
    await backup.exit;
    await expect.poll(() => readdirSync(folder)).toEqual(['.keep']);
  });
}

test('a restore lets no revoked device or link back in, and repeats no message or command', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ name: 'agent', prompt: 'Work [hold go]' });
  await agent.reaches('working');
  await agent.send('Deploy now');
  await roam.start('deploy', `echo ran >> log; ${waitFor('go')}`);
  const [lost, kept] = [await roam.device('lost phone'), await roam.device('laptop')];
  const link = await agent.share({ role: 'drive' });
  const { path } = await roam.json(['backup']);

  roam.write('go', '');
  await agent.ask('After the backup');
  await roam.ended('deploy');
  await roam.api.delete(`/devices/${lost.id}`);
  await roam.api.delete(`/shares/${link.id}`);
  await roam.down({ stopSessions: true });
  const { stdout, stderr } = await roam.run(['restore', '--force', path]);
  expect(stdout + stderr).toMatch(/stay unpaired: "lost phone"[\s\S]*1 share link ended/);

  const { url } = await roam.status();
  expect((await bearer(roam, url, lost.token).request('GET', '/sessions')).status).toBe(401);
  expect(await bearer(roam, url, kept.token).json('GET', '/shares')).toEqual([]);
  await agent.ask('After the restore');
  expect(scripted.prompts(agent)).toEqual(['Work [hold go]', 'Deploy now', 'After the backup', 'After the restore']);
  expect(await roam.json(['respawn', '--all'])).toEqual([]);
});
