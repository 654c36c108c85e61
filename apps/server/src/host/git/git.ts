import { isWithin } from '../folders.ts';
import { gitFailure } from './failures.ts';
import { type Launch, type Outcome, runProgram, streamProgram, type Variables } from './program.ts';
import { flagsWithoutPrograms, PROGRAM_SETTINGS } from './untrusted.ts';

/** A git hook that runs roam has these set, and they would turn any command on the hook's own repository. */
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|QUARANTINE_PATH)$/;

export const withoutLocation = (env: Variables): Variables =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATING.test(name)));

export interface Options extends Omit<Launch, 'env'> {
  /** Completes "Could not …". */
  deed?: string;
}

/** git, in one folder and with one person's environment. */
export class Git {
  readonly folder: string;
  readonly env: Variables;
  private readonly own: Variables;
  /** In this folder and below it, git runs no hook and no filter. */
  private readonly untrustedRoot: string | undefined;
  private guardFlags: Promise<string[]> | undefined;

  constructor(folder: string, env: Variables, own: Variables = {}, untrustedRoot?: string) {
    this.folder = folder;
    this.env = env;
    this.own = own;
    this.untrustedRoot = untrustedRoot;
  }

  in(folder: string): Git {
    return new Git(folder, this.env, {}, this.untrustedRoot);
  }

  with(variables: Variables): Git {
    return new Git(this.folder, this.env, { ...this.own, ...variables }, this.untrustedRoot);
  }

  /** With `isUntrusted`, a git that may work on a stranger's files: it runs no hook and no filter. */
  guarded(isUntrusted: boolean): Git {
    return isUntrusted ? new Git(this.folder, this.env, this.own, this.folder) : this;
  }

  async attempt(args: string[], options: Options = {}): Promise<Outcome> {
    return runProgram('git', [...(await this.flags()), ...args], { ...options, env: this.variables });
  }

  async text(args: string[], options: Options = {}): Promise<string> {
    const outcome = await this.attempt(args, options);
    if (outcome.code === 0) return outcome.stdout.replace(/\n$/, '');
    const command = args.find((word) => /^[a-z][a-z-]+$/.test(word));
    throw gitFailure(options.deed ?? `run git ${command} in ${this.folder}`, outcome);
  }

  async lines(args: string[], options?: Options): Promise<string[]> {
    return (await this.text(args, options)).split('\n').filter(Boolean);
  }

  /** For a command with `-z`. */
  async fields(args: string[], options?: Options): Promise<string[]> {
    return (await this.text(args, options)).split('\0').slice(0, -1);
  }

  /** For a question to which git's failure is the answer "none". */
  async answer(...args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.replace(/\n$/, '') : undefined;
  }

  async *stream(args: string[], deed: string): AsyncGenerator<Uint8Array> {
    const outcome = yield* streamProgram('git', [...(await this.flags()), ...args], this.variables);
    if (outcome.code !== 0) throw gitFailure(deed, outcome);
  }

  async commitOf(revision: string): Promise<string | undefined> {
    const outcome = await this.attempt([
      'rev-parse',
      '--quiet',
      '--verify',
      '--end-of-options',
      `${revision}^{commit}`,
    ]);
    if (outcome.code !== 0 && outcome.code !== 1) throw gitFailure(`look up ${revision} in ${this.folder}`, outcome);
    return outcome.stdout.trim() || undefined;
  }

  async isAncestor(commit: string, of: string): Promise<boolean> {
    return commit === of || (await this.answer('merge-base', '--is-ancestor', commit, of)) !== undefined;
  }

  async branch(): Promise<string | undefined> {
    return (await this.answer('symbolic-ref', '--quiet', 'HEAD'))?.replace(/^refs\/heads\//, '');
  }

  /** The commits of the refs that match, by their full names. */
  async refs(...patterns: string[]): Promise<Map<string, string>> {
    const lines = await this.lines(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]);
    return new Map(lines.map((line) => line.split(' ') as [string, string]));
  }

  /** The path of a file in the git folder, such as `index`. */
  pathOf(name: string): Promise<string> {
    return this.text(['rev-parse', '--path-format=absolute', '--git-path', name]);
  }

  emptyTree(): Promise<string> {
    return this.text(['mktree']);
  }

  /** What goes between `git` and its command. */
  async flags(): Promise<string[]> {
    const place = ['-C', this.folder];
    if (this.untrustedRoot === undefined || !isWithin(this.folder, this.untrustedRoot)) return place;
    const listing = [...place, 'config', '-z', '--name-only', '--get-regexp', PROGRAM_SETTINGS];
    this.guardFlags ??= runProgram('git', listing, { env: this.variables }).then((outcome) => {
      // Exit code 1 means that none is set.
      if (outcome.code !== 0 && outcome.code !== 1) throw gitFailure(`read git's settings in ${this.folder}`, outcome);
      return flagsWithoutPrograms(outcome.stdout.split('\0').slice(0, -1));
    });
    return [...place, ...(await this.guardFlags)];
  }

  private get variables(): Variables {
    // Without the optional locks, a look never makes an agent's own git fail.
    return { ...withoutLocation(this.env), GIT_OPTIONAL_LOCKS: '0', ...this.own };
  }
}
