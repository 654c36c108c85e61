import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, needs } from '../../support/fixtures.ts';
import { pairPage } from '../../support/page.ts';
import { pushService } from '../../support/push.ts';
import { COUNTER, expectCounting, waitFor } from '../../support/roam.ts';
import { test as base } from '../../support/scripted.ts';

/** The home is a small file system of its own, in a mount namespace that every command enters. */
const test = base.extend({
  async disk({ roam, scripted: _ }, use) {
    base.skip(process.platform !== 'linux');
    needs('unshare', 'nsenter');
    const config = readFileSync(join(roam.home, 'config.toml'));
    mkdirSync(roam.home, { recursive: true });
    const mount = 'mount -t tmpfs -o size=100m,mode=700 home "$0" && echo mounted && exec cat';
    const namespace = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', mount, roam.home], {
      cwd: '/',
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    await once(namespace.stdout, 'data');
    const enter = ['-t', `${namespace.pid}`, '--user', '--mount', '--preserve-credentials', 'env', '-C', roam.folder];
    const sh = (line, input?) => execFileSync('nsenter', [...enter, 'sh', '-c', line], { input, stdio: 'pipe' });
    sh('cat > state/config.toml', config);
    const outside = roam.program;
    roam.mountedHome = `/proc/${namespace.pid}/root${roam.home}`;
    roam.program = ['nsenter', ...enter, ...outside];

    const free = () => sh('rm -f state/filler');
    await use({ fill: () => sh('cat /dev/zero >> state/filler; true'), free, sh });
    free();
    await roam.up();
    await roam.ok(['down', '--stop-sessions']);
    roam.program = outside;
    roam.mountedHome = undefined;
    namespace.kill();
  },
});

test('a full disk is reported, ends no program, leaves a marked gap in history, and is recovered from', {
  tag: '@nightly',
}, async ({ roam, scripted, disk, page }) => {
  const push = await pushService(roam);
  await (await roam.device()).json('PUT', '/push', push.subscription);
  await pairPage(page, roam);
  const agent = await scripted.ready();
  const before = [
    await agent.show(),
    await roam.start('count', COUNTER),
    await roam.start('flood', `${waitFor('go')}; seq -f 'n %.0f' 1500000; echo over; cat`),
  ];
  await roam.start('brief', `${waitFor('go')}; echo last words; exit 7`);

  disk.fill();
  await push.hasTold('roam needs you');
  await expect(page.getByRole('alert')).toContainText('disk is full');
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByRole('alert')).toBeInViewport({ ratio: 1 });
  await page.screenshot({ path: 'test-results/full-disk.png' });
  await roam.inTerminal(['agents']).shows('disk is full');
  expect(await roam.ok(['status'])).toContain('disk is full');
  roam.write('go', '');
  await roam.shows('flood', 'over');
  await roam.becomes('brief', { exitCode: 7 });
  for (const words of [
    ['send', agent.id, 'Refused'],
    ['new', '-d', '--', 'cat'],
  ])
    expect(await roam.refused(words)).toContain('The disk is full');
  await roam.killServer();
  await roam.session('flood').keys('typed while full', 'Enter');
  await roam.shows('flood', 'typed while full');

  disk.free();
  await expect.poll(async () => (await roam.status()).alerts).toEqual([]);
  await expect(page.getByRole('alert')).toHaveCount(0);
  for (const { id, pid } of before) expect(await roam.show(id)).toMatchObject({ pid });
  await agent.ask('Accepted');
  expect(scripted.prompts(agent)).toEqual(['Accepted']);
  await roam.restart();
  expect(expectCounting(await roam.logs('count'), 'count ')).toBeGreaterThan(10);
  await expect.poll(() => roam.logs('brief')).toContain('last words');
  expect(await roam.show('brief')).toMatchObject({ exitCode: 7 });
  const [kept, rest, ...more] = (await roam.logs('flood')).split(/^.*could not be written to disk.*$/m);
  expect(more).toEqual([]);
  expect(expectCounting(kept.replace(/\n[^\n]*\n$/, '\n'), 'n ')).toBeGreaterThan(500_000);
  expect(rest).toContain('n 1500000\nover');
  const findings = JSON.parse((await roam.run(['doctor', '--json'])).stdout);
  expect(findings.find(({ check }) => check === 'database')).toMatchObject({ text: 'It is intact.' });
});

test('when the disk runs low, the largest file in the trash is deleted', { tag: '@nightly' }, async ({
  roam,
  disk,
}) => {
  const inside = (line: string) => disk.sh(`export HOME=$PWD; ${line}`).toString();
  inside(`git init -q app; echo '*.local' > app/.gitignore; git -C app add .
    git -C app -c user.name=Test -c user.email=test@example.com commit -qm Begin`);
  const { worktree } = await roam.json(['run', '--name', 'task', '--cwd', 'app']);
  inside(`cd ${worktree.path}; echo secret > env.local; head -c 8000000 /dev/zero > dump.local`);
  expect((await roam.session('task').remove({ force: true })).cleanUp.trash).toMatchObject({ files: 2, dropped: null });

  inside('head -c 50000000 /dev/zero > state/filler');
  await expect.poll(() => roam.ok(['trash'])).toMatch(/Disk space was low.*dump.local/);
  await expect.poll(() => inside('ls state/trash/task/files')).toBe('env.local\n');
});
