// The whole server, with its real database, listeners and watchers, from start to stop.

import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createServer } from '../../apps/server/src/create-server.ts';
import { Clock } from '../../apps/server/src/platform/clock.ts';
import { lockHome } from '../../apps/server/src/platform/database/home-lock.ts';
import { parseAddress, readConfig } from '../../packages/home/src/config.ts';
import { createHome, findHome } from '../../packages/home/src/home.ts';
import { FakeClock } from '../support/in-process/clock.ts';

const DIST = resolve('dist');

test('after stop(), the server has no timer left, listens nowhere and has closed its database', async () => {
  const [usualFolder, home] = [process.cwd(), findHome({ ROAM_HOME: mkdtempSync(join(tmpdir(), 'roam-test-')) })];
  createHome(home);
  process.chdir(home.root);
  const lock = lockHome(home);
  onTestFinished(() => {
    lock.release();
    process.chdir(usualFolder);
    rmSync(home.root, { recursive: true });
  });
  const time = new FakeClock();
  const problems = [];
  const note = (...logged) => problems.push(logged);
  const server = await createServer({
    ...{ home, lock, config: readConfig(home), address: parseAddress({ port: '0' }) },
    clock: new Clock(time.source),
    log: { info() {}, warn: note, error: note },
    program: join(DIST, 'roam.js'),
    inBundle: (name) => join(DIST, name),
    shutDown: note,
    abandonHome: note,
  });
  const { port } = await time.waitFor(server.start());
  const askHealth = () => fetch(`http://127.0.0.1:${port}/api/v1/health`);
  expect((await askHealth()).status).toBe(200);
  expect([time.timerCount > 0, existsSync('roam.db-wal')]).toEqual([true, true]);

  await time.waitFor(server.stop(), 10);
  expect([time.timerCount, existsSync('roam.db-wal'), existsSync('server.sock')]).toEqual([0, false, false]);
  await expect(askHealth()).rejects.toThrow('fetch failed');
  expect(problems).toEqual([]);
});
