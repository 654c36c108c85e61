import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect } from './fixtures.ts';
import type { Roam } from './roam.ts';
import { test as base } from './scripted.ts';

/** A folder in which to run git as the test's user. */
export class Checkout {
  readonly roam: Roam;
  readonly path: string;

  constructor(roam: Roam, path: string) {
    this.roam = roam;
    this.path = path;
  }

  static init(roam: Roam, name: string, ...flags: string[]) {
    const checkout = new Checkout(roam, join(roam.folder, name));
    mkdirSync(checkout.path, { recursive: true });
    checkout.git('init', ...flags);
    return checkout;
  }

  git(...args: string[]) {
    const options = {
      cwd: this.path,
      env: this.roam.env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    } as const;
    return execFileSync('git', args, options).trimEnd();
  }

  /** Runs git, and returns whether it succeeded. */
  tries(...args: string[]) {
    return spawnSync('git', args, { cwd: this.path, env: this.roam.env }).status === 0;
  }

  sh(line: string) {
    return execFileSync('sh', ['-ec', line], { cwd: this.path, env: this.roam.env, encoding: 'utf8', stdio: 'pipe' });
  }

  write(files, mode?: number) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), content, { mode });
    }
    return this;
  }

  commit(files, message = `Change ${Object.keys(files).join(', ')}`) {
    this.write(files).git('add', '--all');
    this.git('commit', '-m', message);
    return this.head;
  }

  /** Adds a submodule and commits it. */
  addSubmodule({ path }: Checkout, folder: string) {
    this.git('-c', 'protocol.file.allow=always', 'submodule', 'add', path, folder);
    this.commit({});
  }

  clone(name: string) {
    const copy = new Checkout(this.roam, join(this.roam.folder, name));
    this.git('clone', this.path, copy.path);
    return copy;
  }

  at = (folder: string) => new Checkout(this.roam, join(this.path, folder));
  read = (name: string) => readFileSync(join(this.path, name), 'utf8');
  has = (name = '') => existsSync(join(this.path, name));

  get head() {
    return this.git('rev-parse', 'HEAD');
  }

  get status() {
    return this.git('status', '--porcelain');
  }

  get branches() {
    return this.git('branch', '--format=%(refname:short)').split('\n');
  }
}

export const LINES = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');

/** A user's checkout of a bare remote, and agents dispatched from it. */
class Project {
  readonly roam: Roam;
  readonly remote: Checkout;
  readonly main: Checkout;

  constructor(roam: Roam) {
    this.roam = roam;
    roam.env.GIT_CONFIG_NOSYSTEM = '1';
    roam.write(
      '.gitconfig',
      `[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[protocol "https"]\nallow = never\n`,
    );
    this.remote = Checkout.init(roam, 'remote/app.git', '--bare');
    this.main = this.remote.clone('app');
    this.main.commit({ 'shared.txt': LINES, 'src/index.js': 'start\n', '.gitignore': '*.local\n' }, 'Begin');
    this.main.git('push', 'origin', 'main');
  }

  /** Dispatches from the checkout. A relative `cwd` starts there, or in `repo`. */
  dispatch(fields = {}) {
    return this.roam.dispatch(fields.repo ? fields : { ...fields, cwd: resolve(this.main.path, fields.cwd ?? '') });
  }

  /** Dispatches from the checkout, and waits until the agent is at rest. */
  async run(fields?) {
    const agent = await this.dispatch(fields);
    const session = await agent.reaches('idle', 'completed');
    return Object.assign(agent, { session, tree: new Checkout(this.roam, session.worktree?.path ?? session.cwd) });
  }

  /** Like `run`, and then stops the agent. */
  async stopped(name: string, fields?) {
    const agent = await this.run({ name, ...fields });
    await agent.stop();
    return agent;
  }

  /** A stopped agent named "task", which has a commit of its own on top of an unpushed commit of the user's. */
  async withUnpushedBase() {
    this.main.commit({ 'private.txt': 'private\n' }, 'Not for the public');
    const agent = await this.stopped('task');
    agent.tree.commit({ 'a.txt': 'a\n' });
    await agent.show();
    return agent;
  }

  /** Someone else pushes a commit. */
  pushElsewhere(files, branch = 'main') {
    const other = this.remote.clone(`elsewhere-${Math.random()}`);
    if (!other.tries('switch', branch)) other.git('switch', '-c', branch);
    const commit = other.commit(files);
    other.git('push', 'origin', branch);
    return commit;
  }

  /** Restores a trash entry: to its old place, or to a folder in the test's HOME. */
  restoreTrash(name: string, to?: string) {
    const { roam } = this;
    const body = { to: to && join(roam.folder, to), env: roam.environmentFor(roam.api) };
    return roam.api.post(`/trash/${name}/restore`, body);
  }

  /** Runs the commands that `rm --force` printed, and gives the folder that they made. */
  restore({ cleanUp }) {
    for (const command of cleanUp.rescue.commands) this.main.sh(command);
    const restored = new Checkout(this.roam, `${cleanUp.path}.rescued`);
    expect(restored.has()).toBe(true);
    return restored;
  }
}

export const test = base.extend({ project: ({ roam, scripted: _ }, use) => use(new Project(roam)) });
