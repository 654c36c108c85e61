// `roam proc`.

import { expect } from '../../support/fixtures.ts';
import { waitFor } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';

test("proc run gives the process to the agent that runs it, with that command's folder and environment", async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const env = { ...scripted.as(agent).env, WHO: 'here' };
  const started = await roam.json(['proc', 'run', '--', 'sh', '-c', 'echo $WHO; echo warning >&2'], { env });
  expect(started).toMatchObject({ owner: { id: agent.id }, cwd: roam.folder });
  await roam.procBecomes(started.id, { status: 'completed' });
  expect(await roam.ok(['proc', 'logs', started.id])).toBe('here\n');
  expect(await roam.ok(['proc', 'logs', started.id, '--stderr'])).toBe('warning\n');
});

test('proc logs -f follows a process until it ends', { tag: '@nightly' }, async ({ roam }) => {
  await roam.proc(`echo first; ${waitFor('go')}; echo last; exit 3`, { name: 'tests' });
  const follower = roam.follow(['proc', 'logs', 'tests', '-f']);
  await expect.poll(() => follower.stdout).toBe('first\n');
  roam.write('go', '');
  expect(await follower.exit).toBe(0);
  expect(follower.stdout).toBe('first\nlast\n');
});

test('proc run --timeout ends a process, and proc show says so', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await roam.json(['proc', 'run', '--timeout', '1s', '--', 'sleep', '600']);
  await roam.procBecomes(id, { status: 'timed-out' });
  expect(await roam.json(['proc', 'show', id])).toMatchObject({ status: 'timed-out', owner: null });
});

test('a service shows its ports, until it is killed', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Begin' });
  await agent.reaches('completed');
  const serve = `require('net').createServer().listen(0, '127.0.0.1', function () { console.log(this.address().port) })`;
  const { id } = await roam.json(
    ['proc', 'run', '--service', '--', 'sh', '-c', `node -e "${serve}"; true`],
    scripted.as(agent),
  );
  await expect.poll(() => roam.ok(['proc', 'logs', id])).toMatch(/\d/);
  const port = Number(await roam.ok(['proc', 'logs', id]));
  expect(await roam.json(['proc', 'ls'], scripted.as(agent))).toMatchObject([{ ports: [port], service: true }]);
  expect(await roam.ok(['proc', 'ls'])).toContain(`:${port}`);
  expect(await roam.json(['proc', 'kill', id], scripted.as(agent))).toMatchObject({ status: 'killed', ports: [] });
});

test('`proc run` refuses a missing program, a missing folder and a timeout without a unit', async ({ roam }) => {
  await roam.start('shell', ['cat']);
  expect(await roam.refused(['proc', 'run', '--for', 'shell', '--', 'no-such-program'])).toContain(
    'There is no program',
  );
  expect(await roam.refused(['proc', 'run', '--cwd', 'nowhere', '--', 'true'])).toContain('does not exist');
  expect((await roam.run(['proc', 'run', '--timeout', '5', '--', 'true'])).code).toBe(2);
  expect(await roam.api.get('/processes')).toEqual([]);
});
