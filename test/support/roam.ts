import { execFile, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { TEST_PATH } from '../../scripts/programs.ts';
import { bearer } from './bearer.ts';
import { isAlive, parentOf, processesIn } from './processes.ts';
import { UserTerminal } from './terminal.ts';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** A shell with a known prompt. */
export const BASH = ['env', 'PS1=ready$ ', 'bash', '--norc', '--noprofile'];

/** The built product, with a user's home folder and a ROAM_HOME of its own, and a clean environment. */
export class Roam {
  program = [process.execPath, join(CHECKOUT, 'dist/roam.js')];
  cleanUps = [];

  constructor() {
    this.folder = realpathSync(mkdtempSync('/tmp/roam-test-'));
    this.env = {
      HOME: this.folder,
      PATH: TEST_PATH,
      SHELL: '/bin/bash',
      ROAM_HOME: join(this.folder, 'state'),
      ROAM_PORT: '0',
      ...(process.platform === 'darwin' && { BASH_SILENCE_DEPRECATION_WARNING: '1' }),
    };
  }

  get home() {
    return this.env.ROAM_HOME;
  }

  /** The command, for a shell to run. */
  get shellCommand() {
    return this.program.map((word) => `'${word}'`).join(' ');
  }

  write(path, content, mode) {
    const absolute = join(this.folder, path);
    mkdirSync(dirname(absolute), { recursive: true });
    writeFileSync(absolute, content, { mode });
    return absolute;
  }

  run(args, { env, input, cwd = this.folder } = {}) {
    const [program, ...first] = this.program;
    return new Promise((resolve) => {
      const options = { env: { ...this.env, ...env }, cwd, maxBuffer: 2 ** 30 };
      const child = execFile(program, [...first, ...args], options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin.on('error', () => {}).end(input);
    });
  }

  /** Starts a command, whose `stdout` and `stderr` grow as it prints. */
  follow(args) {
    const [program, ...first] = this.program;
    const child = spawn(program, [...first, ...args], { env: this.env, cwd: this.folder });
    const follower = { child, stdout: '', stderr: '', exit: new Promise((resolve) => child.on('close', resolve)) };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (follower[name] += chunk));
    return follower;
  }

  /** Runs the server as a service manager or a container would, and gives its keeper. */
  async service() {
    const keeper = this.follow(['serve', '--service']);
    this.cleanUps.push(() => keeper.child.kill() && keeper.exit);
    await expect.poll(() => keeper.stdout).toContain('keeping its server');
    return keeper;
  }

  /** Resolves, with its status, once the server is another than that with this pid. It starts none. */
  async replaces(pid) {
    const status = async () => JSON.parse((await this.run(['status', '--json'])).stdout || '{}');
    await expect.poll(async () => (await status()).pid ?? pid).not.toBe(pid);
    return status();
  }

  /** The lines of the server's log. */
  log(name = 'server.log') {
    return readFileSync(join(this.home, name), 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  /** Runs a command that must succeed, and returns what it printed. */
  async ok(args, options) {
    const { code, stdout, stderr } = await this.run(args, options);
    expect(code, `roam ${args.join(' ')}: ${stderr}`).toBe(0);
    return stdout;
  }

  /** Runs a command that must be refused, and returns the reason. */
  async refused(args, options) {
    const { code, stderr } = await this.run(args, options);
    expect(code, `roam ${args.join(' ')}: ${stderr}`).toBe(1);
    expect(stderr, 'a cause and a remedy, and no stack trace').toMatch(/^roam: .+\n( {8}.+\n)* {6}\S.+\n$/);
    return stderr;
  }

  async json(words, options) {
    const depth = ['proc', 'ticket', 'repo', 'service'].includes(words[0]) ? 2 : 1;
    return JSON.parse(await this.ok(words.toSpliced(depth, 0, '--json'), options));
  }

  /** Starts a session, from an argument list or a shell line. */
  start(name, command, { flags = [], ...options } = {}) {
    return this.json(
      ['new', '-d', '--name', name, ...flags, '--', ...(Array.isArray(command) ? command : ['sh', '-c', command])],
      options,
    );
  }

  /** Starts a background process from a shell line. */
  proc(line, flags = [], options = {}) {
    return this.json(['proc', 'run', ...flags, '--', 'sh', '-c', line], options);
  }

  async procBecomes(id, fields) {
    const show = () => this.json(['proc', 'show', id]);
    await expect.poll(show).toMatchObject(fields);
    return show();
  }

  async shell(name, options) {
    const session = await this.start(name, BASH, options);
    await this.shows(name, 'ready$');
    return session;
  }

  show(id) {
    return this.json(['show', id]);
  }

  logs(id) {
    return this.ok(['logs', id, '--all']);
  }

  shows(id, expected) {
    return expect.poll(() => this.ok(['screen', id])).toMatch(expected);
  }

  async becomes(id, fields) {
    await expect.poll(() => this.show(id)).toMatchObject(fields);
    return this.show(id);
  }

  ended(id) {
    return this.becomes(id, { process: 'exited' });
  }

  /** A failed lookup gives 0 or 1, which would hit far more than the test's own processes. */
  signal(pid, signal) {
    expect(pid).toBeGreaterThan(1);
    expect(processesIn(this.folder), "one of this test's processes").toContain(pid);
    process.kill(pid, signal);
  }

  async kill(pid) {
    this.signal(pid, 'SIGKILL');
    await expect.poll(() => isAlive(pid)).toBe(false);
  }

  async killServer() {
    await this.kill((await this.json(['status'])).pid);
  }

  async killHolder(id) {
    await this.kill(parentOf((await this.show(id)).pid));
  }

  /** Runs any program in a terminal of its own. */
  terminal(command, { env, ...options } = {}) {
    const terminal = new UserTerminal(command, { env: { ...this.env, ...env }, cwd: this.folder, ...options });
    this.cleanUps.push(() => terminal.hangUp());
    return terminal;
  }

  inTerminal(args, options) {
    return this.terminal([...this.program, ...args], options);
  }

  /** Pairs a device over HTTP, as a script would. */
  async device(name = 'script') {
    const { code } = await this.json(['pair']);
    const url = `http://127.0.0.1:${(await this.json(['status'])).port}`;
    const { token, device } = await bearer(this, url).json('POST', '/devices', { code, name });
    return { ...device, ...bearer(this, url, token) };
  }

  /** Shares a session with these flags, and joins it. */
  async guest(id, name, ...flags) {
    const share = await this.json(['share', id, ...flags]);
    const { origin, hash } = new URL(share.url);
    const { token, guest } = await bearer(this, origin).json('POST', '/guests', { secret: hash.slice(1), name });
    return { ...guest, share, ...bearer(this, origin, token) };
  }

  /** Stops everything the way a user would, and fails the test if that leaves a process behind. */
  async dispose() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
    try {
      for (const file of ['config.toml', 'login.json']) rmSync(join(this.home, file), { force: true });
      const isIdle = async () => (await this.run(['status'])).code !== 0 && processesIn(this.folder).length === 0;
      if (!(await isIdle())) {
        await this.ok(['up']);
        await this.ok(['down', '--stop-sessions']);
      }
      await expect.poll(() => processesIn(this.folder)).toEqual([]);
    } finally {
      for (const pid of processesIn(this.folder)) process.kill(pid, 'SIGKILL');
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}

/** Checks that the numbers in `text` that follow `prefix` run from 1 with none missing or doubled, and returns the last. */
export function expectCounting(text, prefix) {
  const numbers = [...text.matchAll(new RegExp(`^${prefix}(\\d+)$`, 'gm'))].map((match) => Number(match[1]));
  expect(
    numbers.findIndex((number, index) => number !== index + 1),
    'the first number out of place',
  ).toBe(-1);
  return numbers.length;
}

export const COUNTER = 'i=0; while :; do i=$((i+1)); echo "count $i"; sleep 0.05; done';

/** A shell line that waits until the test creates the file. */
export const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.05; done`;
