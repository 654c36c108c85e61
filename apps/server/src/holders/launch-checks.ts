import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { HolderLaunch } from '@roam/protocol/holder';

/** What `execvp` searches when PATH is not set. */
const DEFAULT_PATH = '/bin:/usr/bin';

function inspect(path: string): { kind: 'file' | 'folder'; mayRun: boolean } | undefined {
  let kind: 'file' | 'folder' | undefined;
  try {
    kind = statSync(path).isDirectory() ? 'folder' : 'file';
    accessSync(path, constants.X_OK);
    return { kind, mayRun: true };
  } catch {
    return kind && { kind, mayRun: false };
  }
}

/** Once forked, a missing folder or program would show only as an exit code, so both are checked first. */
export function checkLaunch({
  cwd,
  command: [program = ''],
  env,
}: Pick<HolderLaunch, 'command' | 'cwd' | 'env'>): void {
  const folder = inspect(cwd);
  if (folder?.kind !== 'folder' || !folder.mayRun) {
    const fault = !folder ? 'does not exist' : folder.kind === 'file' ? 'is a file' : 'may not be entered by this user';
    throw new RoamError('missing-folder', `The folder ${cwd} ${fault}.`, 'Create it, or choose another folder.');
  }

  const path = env.PATH ?? DEFAULT_PATH;
  const places = program.includes('/') ? [''] : path.split(delimiter);
  const found = places.map((place) => inspect(resolve(cwd, place, program))).filter((entry) => entry?.kind === 'file');
  if (found.some((entry) => entry?.mayRun)) return;

  if (found.length > 0)
    throw new RoamError('missing-program', `"${program}" is not executable.`, 'Run `chmod +x` on it.');
  const where = program.includes('/') ? `at ${resolve(cwd, program)}` : `"${program}" on the session's PATH`;
  const remedy = /\s/.test(program)
    ? "Give the program and its arguments as separate words, or run a shell line with `sh -c '…'`."
    : 'Check the spelling, install it, or give its full path.';
  throw new RoamError('missing-program', `There is no program ${where}.`, remedy);
}
