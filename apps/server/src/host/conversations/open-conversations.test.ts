import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { resolveProfile } from '@roam/agents/profiles';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { findOpeners } from './open-conversations.ts';

const ID = randomUUID();
const AN_HOUR_AGO = new Date(Date.now() - 3_600_000);

let home: string;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'roam-test-')));
});
afterEach(() => rmSync(home, { recursive: true }));

function write(name: string, text = ''): string {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Starts a process with a CLI's name, which keeps the file `held` open. */
async function start(name: string, { args = [], held = '/dev/null' } = {}) {
  const script = ['-c', 'exec 7< "$0"; echo; read line', held, ...args];
  const child = spawn('/bin/sh', script, { argv0: name, cwd: home });
  onTestFinished(async () => {
    child.stdin.end();
    await once(child, 'exit');
  });
  await once(child.stdout, 'data');
  return child.pid;
}

async function openerOf(cli: string, fields = {}, isDispatched = () => false) {
  const conversation = { id: ID, cwd: home, updatedAt: new Date().toISOString(), ...fields };
  const place = { env: { HOME: home }, cwd: home };
  return (await findOpeners(resolveProfile(cli, undefined), [conversation], place, isDispatched)).get(conversation.id);
}

test.each([
  ['claude', (pid) => write(`.claude/sessions/${pid}.json`, JSON.stringify({ pid, sessionId: ID }))],
  ['copilot', (pid) => write(`.copilot/session-state/${ID}/inuse.${pid}.lock`, `${pid}\n`)],
])("%s: a process's file counts, unless it is older than the process", async (cli, writePidFile) => {
  write('.claude/sessions/damaged.json', '{"pi');
  const pid = await start('2.1.358');
  const path = writePidFile(pid);
  expect(await openerOf(cli)).toMatchObject({ process: { pid }, isCertain: true });
  expect(await openerOf(cli, { id: 'another' })).toBeUndefined();
  utimesSync(path, AN_HOUR_AGO, AN_HOUR_AGO);
  expect(await openerOf(cli)).toBeUndefined();
});

test("Codex's lock counts only while a process holds it", async () => {
  const held = write(`.codex/thread-writer-locks/${ID}.lock`);
  expect(await openerOf('codex')).toBeUndefined();
  const pid = await start('codex', { held, args: ['--managed-daemon'] });
  expect(await openerOf('codex')).toMatchObject({ process: { pid }, isCertain: true, service: {} });
});

test('without a record, a process in the folder may have what has changed since it started', async () => {
  await start('vim');
  expect(await openerOf('pi')).toBeUndefined();
  const pid = await start('pi');
  expect(await openerOf('pi')).toMatchObject({ process: { pid }, isCertain: false });
  expect(await openerOf('pi', { updatedAt: AN_HOUR_AGO.toISOString() })).toBeUndefined();
  expect(await openerOf('pi', { cwd: dirname(write('other/file')) })).toBeUndefined();
  expect(await openerOf('pi', {}, () => true)).toBeUndefined();
});

test("OpenCode's service has only the conversations that are in a turn", async () => {
  await start('opencode', { args: ['serve', '--service'] });
  expect(await openerOf('opencode')).toBeUndefined();
  expect(await openerOf('opencode', { isInTurn: true })).toMatchObject({ isCertain: false, service: {} });
});
