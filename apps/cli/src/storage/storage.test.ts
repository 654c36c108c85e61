import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findHome } from '@roam/home/home';
import { afterAll, expect, test, vi } from 'vitest';
import { readLogin, saveLogin } from './login-file.ts';
import { lastShownDialog, rememberShownDialogs } from './shown-dialogs.ts';

vi.stubEnv('ROAM_HOME', mkdtempSync(join(tmpdir(), 'roam-storage-')));
const home = findHome();
afterAll(() => rmSync(home.root, { recursive: true }));

const guest = {
  id: 'g1',
  name: 'Ada',
  sessionId: 'a1',
  role: 'view',
  history: false,
  shows: 'terminal',
  expiresAt: '2026-01-01T00:00:00.000Z',
};
const login = { url: 'https://roam.example.com', token: 'secret', guest };

test('a saved login is read back whole', () => {
  saveLogin(home, login);
  expect(readLogin(home)).toEqual(login);
});

test("a guest's login that 0.1.0 saved is read", () => {
  const { shows: _, ...oldGuest } = guest;
  writeFileSync(home.login, JSON.stringify({ ...login, guest: oldGuest }));
  expect(readLogin(home)).toEqual({ ...login, guest: oldGuest });
});

test.each([
  ['text that is not JSON', '{'],
  ['an invalid URL', JSON.stringify({ ...login, url: 'nowhere' })],
  ['a device id that is a number', JSON.stringify({ ...login, deviceId: 7 })],
  ['an unknown role', JSON.stringify({ ...login, guest: { ...guest, role: 'admin' } })],
])('a login.json with %s is reported as damaged', (_, text) => {
  writeFileSync(home.login, text);
  expect(() => readLogin(home)).toThrow('login.json is damaged');
});

test('the dialog that was shown for a session is remembered', () => {
  rememberShownDialogs([{ id: 'a1', prompt: { id: 'd1' } }]);
  expect(lastShownDialog('a1')).toBe('d1');
});

test('a shown-dialogs.json of the wrong shape counts as empty', () => {
  writeFileSync(join(home.root, 'shown-dialogs.json'), '[["a1", 7]]');
  expect(lastShownDialog('a1')).toBeUndefined();
});
