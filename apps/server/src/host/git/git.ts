import { isWithin } from '../../platform/folders.ts';
import { gitFailure } from './failures.ts';
import { type ProgramResult, type RunOptions, runProgram, streamProgram, type Variables } from './program.ts';
import { flagsWithoutPrograms, PROGRAM_SETTINGS } from './untrusted.ts';

/** These are set when roam is run from a git hook. They would point every git command at that hook's repository. */
const LOCATION_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|QUARANTINE_PATH)$/;

export const withoutGitLocation = (env: Variables): Variables =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATION_VARIABLES.test(name)));

export interface GitOptions extends Omit<RunOptions, 'env'> {
  /** What the command is for. It completes "Could not …" in the error. */
  action?: string;
}

/** Runs git commands in one folder, with one user's environment. */
export class Git {
  readonly folder: string;
  readonly env: Variables;
  /** Variables that roam adds. Unlike those in `env`, they may point git elsewhere, as GIT_INDEX_FILE does. */
  private readonly extraVariables: Variables;
  /** In this folder and below it, git runs no hooks and no filters. See `untrusted.ts`. */
  private readonly untrustedRoot: string | undefined;
  private untrustedFlags: Promise<string[]> | undefined;

  constructor(folder: string, env: Variables, extraVariables: Variables = {}, untrustedRoot?: string) {
    this.folder = folder;
    this.env = env;
    this.extraVariables = extraVariables;
    this.untrustedRoot = untrustedRoot;
  }

  in(folder: string): Git {
    return new Git(folder, this.env, {}, this.untrustedRoot);
  }

  with(variables: Variables): Git {
    return new Git(this.folder, this.env, { ...this.extraVariables, ...variables }, this.untrustedRoot);
  }

  /** If `isUntrusted`, returns a `Git` that is safe to run on a stranger's files, because it runs no hooks or filters. */
  guardedIf(isUntrusted: boolean): Git {
    return isUntrusted ? new Git(this.folder, this.env, this.extraVariables, this.folder) : this;
  }

  /** Returns the result whatever the exit code. */
  async attempt(args: string[], options: GitOptions = {}): Promise<ProgramResult> {
    return runProgram('git', [...(await this.flags()), ...args], { ...options, env: this.variables });
  }

  /** Returns the output without its last newline. Throws if git fails. */
  async text(args: string[], options: GitOptions = {}): Promise<string> {
    const outcome = await this.attempt(args, options);
    if (outcome.code === 0) return outcome.stdout.replace(/\n$/, '');
    const command = args.find((word) => /^[a-z][a-z-]+$/.test(word));
    throw gitFailure(options.action ?? `run git ${command} in ${this.folder}`, outcome);
  }

  async lines(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\n').filter(Boolean);
  }

  /** Returns the NUL-separated fields of a command that is run with `-z`. */
  async fields(args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.text(args, options)).split('\0').slice(0, -1);
  }

  /** Like `text`, but returns undefined if git fails. Use it for commands whose failure means "there is none". */
  async tryText(...args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args);
    return code === 0 ? stdout.replace(/\n$/, '') : undefined;
  }

  async *stream(args: string[], action: string): AsyncGenerator<Uint8Array> {
    const outcome = yield* streamProgram('git', [...(await this.flags()), ...args], this.variables);
    if (outcome.code !== 0) throw gitFailure(action, outcome);
  }

  /** Returns the id of the commit that a revision names, or undefined if it names none. */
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
    return commit === of || (await this.tryText('merge-base', '--is-ancestor', commit, of)) !== undefined;
  }

  /** Returns the current branch, or undefined if HEAD is detached. */
  async branch(): Promise<string | undefined> {
    return (await this.tryText('symbolic-ref', '--quiet', 'HEAD'))?.replace(/^refs\/heads\//, '');
  }

  /** Returns the commit id of each matching ref, by the ref's full name. */
  async refs(...patterns: string[]): Promise<Map<string, string>> {
    const lines = await this.lines(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]);
    return new Map(lines.map((line) => line.split(' ') as [string, string]));
  }

  /** Returns the absolute path of a file in the git folder, such as `index`. */
  pathOf(name: string): Promise<string> {
    return this.text(['rev-parse', '--path-format=absolute', '--git-path', name]);
  }

  emptyTree(): Promise<string> {
    return this.text(['mktree']);
  }

  /** Returns the arguments that go between `git` and the subcommand. */
  async flags(): Promise<string[]> {
    const folderFlags = ['-C', this.folder];
    if (this.untrustedRoot === undefined || !isWithin(this.folder, this.untrustedRoot)) return folderFlags;
    const listing = [...folderFlags, 'config', '-z', '--name-only', '--get-regexp', PROGRAM_SETTINGS];
    this.untrustedFlags ??= runProgram('git', listing, { env: this.variables }).then((outcome) => {
      // Exit code 1 means that none is set.
      if (outcome.code !== 0 && outcome.code !== 1) throw gitFailure(`read git's settings in ${this.folder}`, outcome);
      return flagsWithoutPrograms(outcome.stdout.split('\0').slice(0, -1));
    });
    return [...folderFlags, ...(await this.untrustedFlags)];
  }

  private get variables(): Variables {
    // With optional locks off, roam's read-only commands never take a lock that would make an agent's own git fail.
    return { ...withoutGitLocation(this.env), GIT_OPTIONAL_LOCKS: '0', ...this.extraVariables };
  }
}
