// Runs git and gh in such a way that they, and the ssh and credential helpers that they start, never wait for a person.

import type { Readable } from 'node:stream';
import { withDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { spawnProgram } from '../programs/spawn.ts';

export type Variables = Record<string, string>;

export interface RunOptions {
  env: Variables;
  input?: string;
  /** `latin1` preserves the bytes of file names that are not UTF-8, so that they can be passed to the next command. */
  encoding?: 'utf8' | 'latin1';
  /** The program is killed if it prints nothing for this long. */
  quietMs?: number;
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

export interface ProgramResult {
  /** The exit code. Undefined if a signal ended the program, or its output was too large. */
  code: number | undefined;
  stdout: string;
  stderr: string;
  /** Set only if the program was killed for printing nothing: how long it was silent. */
  silentMs?: number;
}

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  // An empty value also overrides core.askPass and SSH_ASKPASS.
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  GIT_EDITOR: 'true',
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  // roam recognises failures by their English messages.
  LANGUAGE: 'en',
};

/** The default limit is long, because a git hook may run a whole test suite without printing. */
const DEFAULT_QUIET_MS = 10 * 60_000;
/** The time from SIGTERM to SIGKILL, in which git can remove its lock files. */
const KILL_DELAY_MS = 2000;
/** How long to read after the exit. An ssh master, or a daemon that a hook started, may never close the pipes. */
const LINGER_MS = 500;
const MAX_OUTPUT_BYTES = 400 * MIB;

const REMEDIES = { git: 'Install git 2.38 or later.', gh: 'Install it from cli.github.com, and run `gh auth login`.' };
type Program = keyof typeof REMEDIES;

// `detached` gives the program a session of its own, so it has no /dev/tty to prompt on, even under `roam serve`.
const WITHOUT_TERMINAL = { cwd: '/', detached: true } as const;

function killProcessGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // The process group has just ended by itself.
  }
}

/** Throws if the program did not start. Callers would otherwise read that as a non-zero exit, which can mean "no". */
function checkStarted(program: Program, pid: number | undefined, code: string | undefined): void {
  if (pid !== undefined) return;
  if (code === 'ENOENT')
    throw new RoamError('missing-program', `There is no program "${program}" on the PATH.`, REMEDIES[program]);
  const remedy = 'Check that it is executable, and that this machine has not reached its limit of processes.';
  const cause = `"${program}" could not be started (${code}).`;
  throw new RoamError(program === 'gh' ? 'github-failed' : 'git-failed', cause, remedy);
}

export function runProgram(program: Program, args: string[], runOptions: RunOptions): Promise<ProgramResult> {
  return withDescriptorsFor('program', () => runNow(program, args, runOptions));
}

async function runNow(program: Program, args: string[], runOptions: RunOptions): Promise<ProgramResult> {
  const { env, input = '', encoding = 'utf8', quietMs = DEFAULT_QUIET_MS, signal, onProgress } = runOptions;
  const child = spawnProgram(
    program,
    args,
    { ...env, ...NO_PROMPTS },
    {
      ...WITHOUT_TERMINAL,
      input: Buffer.from(input, encoding),
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: MAX_OUTPUT_BYTES,
    },
  );

  let silentMs: number | undefined;
  // These are system timers and not the server's clock, because a hung program must be killed even after the clock stops.
  const timers: NodeJS.Timeout[] = [];
  const kill = () => {
    killProcessGroup(child.pid, 'SIGTERM');
    timers.push(setTimeout(() => killProcessGroup(child.pid, 'SIGKILL'), KILL_DELAY_MS));
  };
  const silenceTimer = setTimeout(() => {
    silentMs = quietMs;
    kill();
  }, quietMs);
  const pipes: (Readable | null)[] = [child.stdout, child.stderr];
  for (const pipe of pipes) pipe?.on('data', () => silenceTimer.refresh());
  if (onProgress) child.stderr?.on('data', (chunk) => onProgress(Buffer.from(chunk).toString()));
  signal?.addEventListener('abort', kill);
  // `setImmediate` lets the event loop read the pipes once more, even if the timer fired late.
  const closePipes = () =>
    setImmediate(() => {
      for (const pipe of pipes) pipe?.destroy();
    });
  child.once('exit', () => timers.push(setTimeout(closePipes, LINGER_MS)));

  const result = await child;
  for (const timer of [silenceTimer, ...timers]) clearTimeout(timer);
  signal?.removeEventListener('abort', kill);
  checkStarted(program, child.pid, result.code);
  return {
    code: result.isMaxBuffer ? undefined : result.exitCode,
    stdout: Buffer.from(result.stdout ?? '').toString(encoding),
    stderr: Buffer.from(result.stderr ?? '').toString(),
    silentMs,
  };
}

/** Yields the program's output no faster than the caller consumes it, and returns how the program ended. */
export async function* streamProgram(program: Program, args: string[], env: Variables) {
  const options = { ...WITHOUT_TERMINAL, stdin: 'ignore', buffer: { stdout: false, stderr: true } } as const;
  // execa's child is also a promise, so it is wrapped in an object. Otherwise `await` would wait for it to exit.
  const { child } = await withDescriptorsFor('program', () => ({
    child: spawnProgram(program, args, { ...env, ...NO_PROMPTS }, options),
  }));
  try {
    yield* child.stdout as AsyncIterable<Uint8Array>;
    const { exitCode: code, stderr } = await child;
    return { code, stdout: '', stderr } satisfies ProgramResult;
  } finally {
    child.kill();
  }
}
