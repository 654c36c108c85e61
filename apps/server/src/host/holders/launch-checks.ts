import { accessSync, closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { RoamError } from '@roam/protocol/errors';
import type { HolderLaunch } from '@roam/protocol/holder';

/** What `execvp` searches when PATH is not set. */
const DEFAULT_PATH = '/bin:/usr/bin';

/** Linux refuses to start a program with an argument of this size or more. */
const MAX_ARGUMENT_BYTES = 128 * 1024;

function inspectPath(path: string): { kind: 'file' | 'folder'; isExecutable: boolean } | undefined {
  let kind: 'file' | 'folder' | undefined;
  try {
    kind = statSync(path).isDirectory() ? 'folder' : 'file';
    accessSync(path, constants.X_OK);
    return { kind, isExecutable: true };
  } catch {
    return kind && { kind, isExecutable: false };
  }
}

export function filesOnPath(program: string, path = DEFAULT_PATH, cwd = '.'): string[] {
  const folders = program.includes('/') ? [''] : path.split(delimiter);
  return folders.map((place) => resolve(cwd, place, program)).filter((file) => inspectPath(file)?.kind === 'file');
}

/** Throws if the folder or the program is unusable. After the fork, such a problem would show only as an exit code. */
export function checkLaunch({ cwd, command, env }: Pick<HolderLaunch, 'command' | 'cwd' | 'env'>): void {
  requireDescriptorsFor('session');
  const [program = ''] = command;
  if (command.some((word) => Buffer.byteLength(word) >= MAX_ARGUMENT_BYTES))
    throw new RoamError('bad-request', 'An argument of that command is 128 KiB or longer.', 'Put it in a file.');

  const folder = inspectPath(cwd);
  if (folder?.kind !== 'folder' || !folder.isExecutable) {
    const problem = !folder
      ? 'does not exist'
      : folder.kind === 'file'
        ? 'is a file'
        : 'may not be entered by this user';
    throw new RoamError('missing-folder', `The folder ${cwd} ${problem}.`, 'Create it, or choose another folder.');
  }

  const found = filesOnPath(program, env.PATH, cwd);
  const runnable = found.find((file) => inspectPath(file)?.isExecutable);
  if (runnable) {
    checkInterpreter(runnable, cwd);
    return;
  }

  if (found.length > 0)
    throw new RoamError('missing-program', `"${program}" is not executable.`, 'Run `chmod +x` on it.');
  const where = program.includes('/') ? `at ${resolve(cwd, program)}` : `"${program}" on the session's PATH`;
  const remedy = /\s/.test(program)
    ? "Give the program and its arguments as separate words, or run a shell line with `sh -c '…'`."
    : 'Check the spelling, install it, or give its full path.';
  throw new RoamError('missing-program', `There is no program ${where}.`, remedy);
}

function checkInterpreter(script: string, cwd: string): void {
  const [line = '', interpreter] = /^#![ \t]*([^ \t\n]+).*\r?(?=\n)/.exec(readFirstBytes(script)) ?? [];
  if (line.endsWith('\r')) {
    throw new RoamError('missing-program', `${script} has Windows line ends.`, 'Save it with LF line ends.');
  }
  if (interpreter && !inspectPath(resolve(cwd, interpreter))?.isExecutable) {
    const remedy = "Install it, or correct the script's first line.";
    throw new RoamError('missing-program', `${script} needs ${interpreter}, which is not there.`, remedy);
  }
}

/**
 * Reads as much of a file as the kernel reads for a `#!` line. Returns '' for a program that is executable but not
 * readable.
 */
function readFirstBytes(path: string): string {
  const start = Buffer.alloc(256);
  try {
    const descriptor = openSync(path, 'r');
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString('utf8', 0, length);
  } catch {
    return '';
  }
}
