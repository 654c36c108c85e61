import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkKeychain, checkProtectedFolders } from './macos.ts';

test('a repository in a protected folder is reported, even if it is reached through a link', () => {
  const home = mkdtempSync(join(tmpdir(), 'roam-doctor-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const folder of ['Documents/app', 'Documents-old']) mkdirSync(join(home, folder), { recursive: true });
  symlinkSync('Documents/app', join(home, 'app'));
  expect(checkProtectedFolders([join(home, 'Documents-old')], home).status).toBe('ok');
  expect(checkProtectedFolders([join(home, 'app'), '/Volumes/disk/site'], home)).toMatchObject({
    status: 'warning',
    text: expect.stringContaining(`${home}/app, /Volumes/disk/site`),
  });
});

test('a locked Keychain is a warning with a remedy', async () => {
  const env = { PATH: '/usr/bin:/bin' };
  expect((await checkKeychain(env, 'true')).status).toBe('ok');
  expect(await checkKeychain(env, 'false')).toMatchObject({
    status: 'warning',
    remedy: expect.stringContaining('unlock'),
  });
});
