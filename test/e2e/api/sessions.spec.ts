// Sessions of plain programs: their output, their input and their end.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';
import { isAlive } from '../../support/processes.ts';
import { expectCounting } from '../../support/roam.ts';

test('no output is lost at exit, under load', { tag: '@nightly' }, async ({ roam }) => {
  const device = await roam.device();
  await roam.start('load', 'while :; do :; done');
  for (let round = 0; round < 4; round++) {
    const burst = async () => {
      const { id } = await (
        await device.request('POST', '/sessions', { command: ['sh', '-c', 'seq 20000; echo END; exit 3'] })
      ).json();
      const { session } = await (await device.attach(id)).frame('exit');
      expect(session).toMatchObject({ state: 'failed', exitCode: 3, pid: null });
      const text = await (await device.request('GET', `/sessions/${id}/logs`)).text();
      expect(expectCounting(text, '')).toBe(20000);
      expect(text.endsWith('20000\nEND\n')).toBe(true);
    };
    await Promise.all(Array.from({ length: 6 }, burst));
  }
});

test('the state says how the program ended', async ({ roam }) => {
  await roam.start('good', 'true');
  await roam.start('signalled', 'kill -9 $$');
  expect(await roam.ended('good')).toMatchObject({ state: 'completed', exitCode: 0 });
  expect(await roam.ended('signalled')).toMatchObject({ state: 'failed', exitCode: 137 });
});

test('Backspace erases a whole é', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('cat', 'head -n 1 > typed');
  await roam.session('cat').keys('aé', 'BSpace', 'b', 'Enter');
  await roam.ended('cat');
  expect(readFileSync(join(roam.folder, 'typed'), 'latin1')).toBe('ab\n');
});

test('stop ends every process of the session, including detached, suspended and nohup ones', async ({ roam }) => {
  const detach = `node -e "const c = child_process.spawn('sleep', ['999'], { detached: true, stdio: 'ignore' }); c.unref(); console.log(c.pid)"`;
  const script = `
    nohup sleep 999 >/dev/null & echo $! >> pids
    (trap '' HUP TERM; exec env -i sleep 999) & echo $! >> pids
    ${detach} >> pids
    sleep 999 & echo $! >> pids; kill -STOP $!
    echo started; wait`;
  const { pid } = await roam.start('tree', script);
  const bystander = await roam.start('bystander', ['cat']);
  await roam.shows('tree', 'started');
  const pids = [pid, ...readFileSync(join(roam.folder, 'pids'), 'utf8').trim().split('\n')];
  expect(pids.filter(isAlive)).toHaveLength(5);

  expect(await roam.session('tree').stop()).toMatchObject({ state: 'stopped', process: 'exited' });
  expect(pids.filter(isAlive)).toEqual([]);
  expect(await roam.logs('tree')).toContain('started');
  expect(await roam.show('bystander')).toEqual(bystander);
});

test('stop gives a program time to save its work', async ({ roam }) => {
  await roam.start(
    'tidy',
    `trap '' HUP; trap 'sleep 0.3; echo saved; exit 0' TERM; echo working; while :; do sleep 0.1; done`,
  );
  await roam.shows('tidy', 'working');
  expect(await roam.session('tidy').stop()).toMatchObject({ state: 'stopped', exitCode: 0 });
  expect(await roam.logs('tidy')).toContain('saved');
});
