// Runs git and gh so that neither they, nor the ssh and helpers that they start, can wait for a person.

import type { Readable } from 'node:stream';
import { withDescriptorsFor } from '@roam/home/descriptors';
import { umaskOf, underUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { execa } from 'execa';

export type Variables = Record<string, string>;

export interface Launch {
  env: Variables;
  input?: string;
  /** `latin1` carries file names that are not UTF-8 from one command to the next. */
  encoding?: 'utf8' | 'latin1';
  /** It is ended once it has printed nothing for this long. */
  quietMs?: number;
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

export interface Outcome {
  /** Nothing if a signal ended it. */
  code: number | undefined;
  stdout: string;
  stderr: string;
  /** How long it had been silent, if it was ended for that. */
  silentMs?: number;
}

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  // Empty, it also overrides core.askPass and SSH_ASKPASS.
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  GIT_EDITOR: 'true',
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  // Failures are told apart by their words.
  LANGUAGE: 'en',
};

/** A hook may run a whole test suite in silence. */
const QUIET_MS = 10 * 60_000;
/** After a TERM, git needs a moment to remove its lock files. */
const KILL_MS = 2000;
/** An ssh master, or a daemon that a hook started, can hold the pipes open for good. */
const LINGER_MS = 500;
const MAX_OUTPUT_BYTES = 400 * MIB;

const REMEDIES = { git: 'Install git 2.38 or later.', gh: 'Install it from cli.github.com, and run `gh auth login`.' };
type Program = keyof typeof REMEDIES;

// With a session of its own it has no /dev/tty to ask on, even under `roam serve`.
const apart = (env: Variables) =>
  ({ cwd: '/', env: { ...env, ...NO_PROMPTS }, extendEnv: false, detached: true, reject: false }) as const;

function endGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // It has just ended.
  }
}

/** A program that never ran must not pass for one that answered no. */
function checkStarted(program: Program, pid: number | undefined, code: string | undefined): void {
  if (pid !== undefined) return;
  if (code === 'ENOENT')
    throw new RoamError('missing-program', `There is no program "${program}" on the PATH.`, REMEDIES[program]);
  const remedy = 'Check that you may run it, and that this machine has room for another process.';
  const cause = `"${program}" could not be started (${code}).`;
  throw new RoamError(program === 'gh' ? 'github-failed' : 'git-failed', cause, remedy);
}

export function runProgram(program: Program, args: string[], launch: Launch): Promise<Outcome> {
  return withDescriptorsFor('program', () => runNow(program, args, launch));
}

async function runNow(program: Program, args: string[], launch: Launch): Promise<Outcome> {
  const { env, input = '', encoding = 'utf8', quietMs = QUIET_MS, signal, onProgress } = launch;
  const child = underUmask(umaskOf(env), () =>
    execa(program, args, {
      ...apart(env),
      input: Buffer.from(input, encoding),
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: MAX_OUTPUT_BYTES,
    }),
  );

  let silentMs: number | undefined;
  const timers: NodeJS.Timeout[] = [];
  const end = () => {
    endGroup(child.pid, 'SIGTERM');
    timers.push(setTimeout(() => endGroup(child.pid, 'SIGKILL'), KILL_MS));
  };
  const quiet = setTimeout(() => {
    silentMs = quietMs;
    end();
  }, quietMs);
  const pipes: (Readable | null)[] = [child.stdout, child.stderr];
  for (const pipe of pipes) pipe?.on('data', () => quiet.refresh());
  if (onProgress) child.stderr?.on('data', (chunk) => onProgress(Buffer.from(chunk).toString()));
  signal?.addEventListener('abort', end);
  // The immediate comes after one more read, however late the timer was.
  const release = () => setImmediate(() => pipes.map((pipe) => pipe?.destroy()));
  child.once('exit', () => timers.push(setTimeout(release, LINGER_MS)));

  const result = await child;
  for (const timer of [quiet, ...timers]) clearTimeout(timer);
  signal?.removeEventListener('abort', end);
  checkStarted(program, child.pid, result.code);
  return {
    code: result.isMaxBuffer ? undefined : result.exitCode,
    stdout: Buffer.from(result.stdout ?? '').toString(encoding),
    stderr: Buffer.from(result.stderr ?? '').toString(),
    silentMs,
  };
}

/** Gives output only as fast as it is taken, and then how the program ended. */
export async function* streamProgram(program: Program, args: string[], env: Variables) {
  const options = { ...apart(env), stdin: 'ignore', buffer: { stdout: false, stderr: true } } as const;
  // The child is a promise too, so it comes back inside an object.
  const { child } = await withDescriptorsFor('program', () => ({
    child: underUmask(umaskOf(env), () => execa(program, args, options)),
  }));
  try {
    yield* child.stdout as AsyncIterable<Uint8Array>;
    const { exitCode: code, stderr } = await child;
    return { code, stdout: '', stderr } satisfies Outcome;
  } finally {
    child.kill();
  }
}
