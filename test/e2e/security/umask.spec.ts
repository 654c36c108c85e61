import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import type { Roam } from '../../support/roam.ts';

/** Runs `steps` with roam's commands started by this shell line, which ends in `exec`. */
async function under<Result>(roam: Roam, line: string, steps: () => Promise<Result>): Promise<Result> {
  const { program } = roam;
  roam.program = ['sh', '-c', `${line} "$@"`, 'sh', ...program];
  return steps().finally(() => (roam.program = program));
}

// These go through the CLI, since it is the CLI that passes on its umask and its niceness.
const startSession = (roam, name, line) => roam.ok(['new', '-d', '--name', name, '--', 'sh', '-c', line]);
const runProcess = async (roam, line) =>
  roam.procBecomes((await roam.json(['proc', 'run', '--', 'sh', '-c', line])).id, { status: 'completed' });

const modeOf = (...path: string[]) => (statSync(join(...path)).mode & 0o777).toString(8);

test("sessions, agents and processes get their creator's umask, also after a respawn and a reboot", async ({
  roam,
  project,
}) => {
  await under(roam, 'umask 002; exec', () => roam.ok(['up']));
  const agent = await under(roam, 'umask 027; exec', async () => {
    await startSession(roam, 'plain', 'echo "mask $(umask)$ROAM_UMASK."');
    await runProcess(roam, 'touch by-process');
    return roam.runAgent([], { cwd: project.main.path });
  });
  const { worktree } = await agent.reaches('idle');
  expect(modeOf(roam.folder, 'by-process')).toBe('640');
  expect([modeOf(worktree.path, 'shared.txt'), modeOf(worktree.path, 'src')]).toEqual(['640', '750']);
  await roam.ended('plain');
  await roam.session('plain').respawn();
  await expect.poll(async () => (await roam.logs('plain')).match(/mask .*/g)).toEqual(['mask 0027.', 'mask 0027.']);

  const { pid } = await roam.show(agent.id);
  await roam.killServer();
  await roam.kill(Number(execFileSync('ps', ['-o', 'ppid=', '-p', `${pid}`])));
  await roam.becomes(agent.id, { run: 2, state: 'idle' });
  expect((await agent.ask('Mask [run umask]')).reply).toContain('0027');
});

test("a browser's session gets the login shell's umask, unless it asks for another", async ({ roam }) => {
  roam.write('.bash_profile', 'umask 007');
  const device = await roam.device();
  const command = ['sh', '-c', 'umask'];
  await roam.shows((await device.post('/sessions', { command })).id, '0007');
  await roam.shows((await device.post('/sessions', { command, umask: 0o23 })).id, '0023');
});

test("roam's own files stay private under any umask", async ({ roam }) => {
  await under(roam, 'umask 000; exec', async () => {
    await startSession(roam, 'open', 'echo done');
    await runProcess(roam, 'echo done');
  });
  await roam.device();
  const shared = readdirSync(roam.home, { recursive: true, encoding: 'utf8' }).filter(
    (name) => (statSync(join(roam.home, name), { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
  );
  expect(shared).toEqual([]);
});

for (const start of ['up', 'serve']) {
  test(`nothing gets the niceness of \`nice roam ${start}\`, even for a user who may not lower it`, {
    tag: '@nightly',
  }, async ({ roam }) => {
    test.skip(process.platform !== 'linux' || getPriority() !== 0, 'needs Linux, and tests that are not niced');
    if (process.getuid() === 0) roam.program = ['setpriv', '--bounding-set=-sys_nice', ...roam.program];
    const server = await under(roam, 'exec nice -n 10', async () => roam.follow([start]));
    await expect.poll(() => server.stdout).toContain('roam is');

    await startSession(roam, 'plain', 'echo "nice $(nice)."');
    await roam.shows('plain', 'nice 0.');
    const { stdoutPath } = await runProcess(roam, 'nice');
    expect(readFileSync(stdoutPath, 'utf8')).toBe('0\n');
    const device = await roam.device();
    await roam.shows((await device.json('POST', '/sessions', { shellLine: 'echo "nice $(nice)."' })).id, 'nice 0.');
    expect(getPriority((await roam.status()).pid)).toBe(10);
  });
}
