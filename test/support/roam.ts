import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { connectInFolder } from '../../packages/home/src/unix-socket.ts';
import { TEST_PATH } from '../../scripts/programs.ts';
import { type ApiClient, ApiError, bearer, localApi } from './api.ts';
import { expect } from './expect.ts';
import { isAlive, parentOf, processesIn } from './processes.ts';
import { Session } from './session.ts';
import { UserTerminal } from './terminal.ts';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** A shell with a known prompt. */
export const BASH = ['env', 'PS1=ready$ ', 'bash', '--norc', '--noprofile'];

/** The programs that a test starts inherit this. */
const UMASK = Number.parseInt(execFileSync('sh', ['-c', 'umask'], { encoding: 'utf8' }), 8);

/**
 * The built product, with a user's home folder and a ROAM_HOME of its own, and a clean environment. `run`, `ok`,
 * `refused`, `json`, `follow` and `inTerminal` spawn the CLI, and are for tests of the CLI. The rest drives the API.
 */
export class Roam {
  program = [process.execPath, join(CHECKOUT, 'dist/roam.js')];
  cleanUps = [];
  /** Where the test sees the home, if the server has it in a mount namespace of its own. */
  mountedHome?: string;
  /** The API, as the owner. */
  api = localApi(this, () => readFileSync(join(this.mountedHome ?? this.home, 'owner.key'), 'utf8').trim());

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
    return new Promise((finish) => {
      const options = { env: { ...this.env, ...env }, cwd, maxBuffer: 2 ** 30 };
      const child = execFile(program, [...first, ...args], options, (_, stdout, stderr) =>
        finish({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin.on('error', () => {}).end(input);
    });
  }

  /** Starts a command, whose `stdout` and `stderr` grow as it prints. */
  follow(args) {
    const [program, ...first] = this.program;
    const child = spawn(program, [...first, ...args], { env: this.env, cwd: this.folder });
    const follower = { child, stdout: '', stderr: '', exit: new Promise((finish) => child.on('close', finish)) };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (follower[name] += chunk));
    return follower;
  }

  /** Runs the server as a service manager or a container would, and returns the keeper's process. */
  async service() {
    const keeper = this.follow(['serve', '--service']);
    this.cleanUps.push(() => keeper.child.kill() && keeper.exit);
    // The second text is that of 0.1.0, which the upgrade tests run.
    await expect.poll(() => keeper.stdout).toMatch(/running as a service|keeping its server/);
    return keeper;
  }

  /** Waits until a new server has replaced the one with this pid, and returns its status. It never starts a server. */
  async replaces(pid) {
    const status = async () => ((await this.isUp()) ? this.status().catch(() => ({})) : {});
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
    const depth = ['proc', 'ticket', 'repo', 'service', 'machine'].includes(words[0]) ? 2 : 1;
    return JSON.parse(await this.ok(words.toSpliced(depth, 0, '--json'), options));
  }

  /** Resolves with undefined if no server listens. */
  private tryConnect() {
    const socket = connectInFolder(this.mountedHome ?? this.home, 'server.sock').on('error', () => {});
    return once(socket, 'connect').then(
      () => socket,
      () => undefined,
    );
  }

  async isUp() {
    return (await this.tryConnect())?.destroy() !== undefined;
  }

  /** Opens a connection to the server's Unix socket, after starting the server if need be. */
  async connect() {
    return (await this.tryConnect()) ?? this.up().then(() => this.connect());
  }

  up() {
    this.starting ??= this.ok(['up']).finally(() => (this.starting = undefined));
    return this.starting;
  }

  /** Stops the server, if one is running, and waits until its process has ended. */
  async down({ stopSessions = false } = {}) {
    if (!(await this.isUp())) return;
    const { pid } = await this.status();
    await this.api.post('/server/stop', { stopSessions });
    await expect.poll(() => isAlive(pid)).toBe(false);
  }

  async restart() {
    await this.down();
    await this.up();
  }

  status = () => this.api.get('/server');
  sessions = (filter?: string) => this.api.get('/sessions', { filter });
  session = (id: string) => new Session(this, id);

  /** The environment that a request carries. As from the CLI, only the owner's has one. */
  environmentFor(api: ApiClient, extra = {}) {
    return api === this.api ? { ...this.env, ROAM_UMASK: UMASK.toString(8), ...extra } : undefined;
  }

  /** Adds to a request's fields what the CLI would: a folder, an environment and a umask. */
  private launchFields({ cwd, env, ...fields }, api = this.api) {
    const folder = fields.repo ? cwd : resolve(this.folder, cwd ?? '');
    return { umask: UMASK, ...fields, cwd: folder, env: this.environmentFor(api, env) };
  }

  /** Starts a session, from an argument list or a shell line. */
  start(name, command, fields = {}) {
    const words = Array.isArray(command) ? command : ['sh', '-c', command];
    return this.api.post('/sessions', this.launchFields({ name, command: words, ...fields }));
  }

  async shell(name, fields?) {
    const session = await this.start(name, BASH, fields);
    await this.shows(name, 'ready$');
    return session;
  }

  /** Dispatches an agent. `dispatched` is the session as the server returned it. */
  async dispatch(fields = {}, api = this.api) {
    const dispatched = await api.post('/agents', this.launchFields(fields, api));
    return Object.assign(this.session(dispatched.id), { dispatched });
  }

  /** Dispatches an agent with `roam run`, for a test of the CLI. */
  async runAgent(args: string[], options?) {
    return this.session((await this.json(['run', ...args], options)).id);
  }

  /** Starts a background process from a shell line. With `session` and no `cwd`, it runs in that session's folder. */
  proc(line, { cwd, env, ...fields } = {}, api = this.api) {
    const folder = fields.session && !cwd ? undefined : resolve(this.folder, cwd ?? '');
    const launch = { command: ['sh', '-c', line], cwd: folder, env: { ...this.env, ...env }, umask: UMASK };
    return api.post('/processes', { ...launch, ...fields });
  }

  async procBecomes(id, fields) {
    const show = () => this.api.get(`/processes/${encodeURIComponent(id)}`);
    await expect.poll(show).toMatchObject(fields);
    return show();
  }

  /** Clones a URL or registers a folder, and returns the repository. */
  async addRepo(source: string, fields = {}) {
    const body = { source, env: this.environmentFor(this.api), ...fields };
    for await (const update of this.api.lines('POST', '/repos', body)) {
      if (update.type === 'failed') throw new ApiError(update.error);
      if (update.type === 'added') return update.repo;
    }
  }

  /** Uploads a file, and returns the id that a dispatch or a message can attach. */
  async upload(name: string, content: string) {
    return (await this.api.post(`/uploads?${new URLSearchParams({ name })}`, Buffer.from(content))).id;
  }

  show = (id) => this.session(id).show();
  logs = (id) => this.session(id).logs();
  shows = (id, expected) => this.session(id).shows(expected);
  becomes = (id, fields) => this.session(id).becomes(fields);
  ended = (id) => this.becomes(id, { process: 'exited' });

  /** Signals only a process of this test. A failed lookup gives pid 0 or 1, which would hit far more. */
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
    await this.kill((await this.status()).pid);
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
    const { code } = await this.api.post('/pairings');
    const url = `http://127.0.0.1:${(await this.status()).port}`;
    const { token, device } = await bearer(this, url).post('/devices', { code, name });
    return { ...device, ...bearer(this, url, token) };
  }

  /** Shares a session, and joins it. */
  async guest(id, name, shareFields?) {
    const share = await this.session(id).share(shareFields);
    const { origin, hash } = new URL(share.url);
    const { token, guest } = await bearer(this, origin).post('/guests', { secret: hash.slice(1), name });
    return { ...guest, share, ...bearer(this, origin, token) };
  }

  private async stopEverything() {
    if (processesIn(this.folder).length === 0) return;
    if (!(await this.isUp())) await this.up();
    await this.down({ stopSessions: true }).catch((error) => {
      // A server that was already stopping, as after its terminal has closed, cuts the request off.
      if (!['ECONNRESET', 'EPIPE', 'stopping'].includes(error.code ?? error.body?.code)) throw error;
      return this.stopEverything();
    });
  }

  /** Stops everything the way a user would, and fails the test if that leaves a process behind. */
  async dispose() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
    try {
      for (const file of ['config.toml', 'login.json']) rmSync(join(this.home, file), { force: true });
      await this.stopEverything();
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

/** A shell line that survives a polite stop, and creates the file `asked` when it gets one. */
export const STUBBORN = `trap '' HUP; trap 'touch asked' TERM; echo up; while :; do sleep 0.05; done`;
