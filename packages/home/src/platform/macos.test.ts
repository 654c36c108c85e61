// Tests the macOS code against the real ps, lsof and bash of whichever system runs the tests.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import nodePty from 'node-pty';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { toProcessEntry } from '../process-table.ts';
import { macos } from './macos.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'roam-macos-')));
afterAll(() => rmSync(root, { recursive: true }));

function script(name: string, text: string): string {
  writeFileSync(join(root, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return join(root, name);
}

const PATH = `${process.env.PATH}:/usr/sbin`;
const tools = {
  // This wrapper hides every environment, as macOS does for system programs.
  ps: script('ps', `[ "$1" = -AEww ] && shift && set -- -Aww "$@"; PATH='${PATH}' exec ps "$@"`),
  lsof: script('lsof', `PATH='${PATH}' exec lsof "$@"`),
  launchctl: script('launchctl', '[ "$*" = "getenv SSH_AUTH_SOCK" ] && echo /var/run/com.apple.launchd.now/Listeners'),
};
const platform = macos(tools);

const home = join(root, 'my état');
const session = join(home, 'sessions', 'ab12');
mkdirSync(session, { recursive: true });

function runMarked(command: string[], env: Record<string, string> = {}): string {
  const [program = '', ...args] = platform.markCommand({ command, env }, session);
  return execFileSync(program, args, { env: { PATH, HOME: root, ...env }, encoding: 'utf8', stdio: 'pipe' });
}

test('an orphan whose environment is hidden is still found in its session', async () => {
  const pid = Number(runMarked(['bash', '--noprofile', '-lc', 'nohup sleep 600 >/dev/null 2>&1 </dev/null & echo $!']));
  onTestFinished(() => void process.kill(pid));
  const members = (await platform.processes()).map(toProcessEntry).filter(({ tree }) => tree === 'ab12');
  expect(members).toMatchObject([{ pid, home, env: {} }]);
});

test('marking changes neither the arguments nor the variables', () => {
  const env = { DYLD_LIBRARY_PATH: '/a b', PS1: '$ ', BASH_ENV: script('rc', 'echo ran') };
  const words = ['', '$(exit 1)', '"a" b'];
  const print = 'JSON.stringify([process.argv.slice(1), process.env])';
  expect(JSON.parse(runMarked([process.execPath, '-p', print, ...words], env))).toMatchObject([words, env]);
});

test('workingFolder follows a process, and throws if lsof fails', async () => {
  const shell = spawn('sh', ['-c', 'cd "$0" && echo && read line', session], { cwd: root });
  await once(shell.stdout, 'data');
  const pid = shell.pid ?? 0;
  expect(await Promise.all([pid, process.pid].map(platform.workingFolder))).toEqual([session, process.cwd()]);
  await expect(macos({ ...tools, lsof: join(root, 'missing') }).workingFolder(pid)).rejects.toThrow('ENOENT');
  shell.stdin.end();
  await once(shell, 'exit');
  expect(await platform.workingFolder(pid)).toBeUndefined();
});

test("a process's open files and its start time are found", async () => {
  const path = script('held', '');
  const descriptor = openSync(path, 'r');
  expect(await platform.openFiles(process.pid)).toContain(path);
  closeSync(descriptor);
  expect(await platform.openFiles(process.pid)).not.toContain(path);
  const { started } = (await platform.processes()).find(({ pid }) => pid === process.pid);
  expect(Math.abs(platform.startTime(started) - performance.timeOrigin)).toBeLessThan(60_000);
});

test('listening ports are found', async () => {
  expect(await platform.listeningPorts([process.pid])).toEqual([]);
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  expect(await platform.listeningPorts([process.pid])).toEqual([(server.address() as AddressInfo).port]);
});

test("the SSH agent is launchd's, and never one that a login has forwarded", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('SSH_AUTH_SOCK', '/private/tmp/com.apple.launchd.Ab1/Listeners');
  expect(platform.sshAgent()).toBe('/private/tmp/com.apple.launchd.Ab1/Listeners');
  vi.stubEnv('SSH_AUTH_SOCK', '/tmp/ssh-Ab1/agent.77');
  expect(platform.sshAgent()).toBe('/var/run/com.apple.launchd.now/Listeners');
});

test("foregroundProcess finds a terminal's program, and its child", async () => {
  const terminal = nodePty.spawn('sh', ['-c', 'sleep 601; true'], {});
  onTestFinished(() => terminal.kill());
  await expect
    .poll(() => platform.foregroundProcess(terminal.pid), { timeout: 30_000 })
    .toMatchObject({ pid: terminal.pid, parent: process.pid, childCommand: ['sleep', '601'] });
});
