import { rmSync } from 'node:fs';
import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '@roam/protocol/errors';
import type { Git } from './git.ts';

/** A split index would leave files behind, a check of line ends would refuse files, and a monitor is a program to run. */
export const SCRATCH = ['-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false', '-c', 'core.fsmonitor=false'];

const ALL = { recursive: true, force: true, maxRetries: 3 };
const open = new Set<string>();
process.on('exit', () => {
  for (const folder of open) rmSync(folder, ALL);
});

export interface ScratchIndex {
  git: Git;
  dispose(): Promise<void>;
}

/** Gives a git that works on a copy of the index, so that what the agent has staged stays as it is. */
export async function scratchIndex(git: Git): Promise<ScratchIndex> {
  const index = await git.pathOf('index');
  const folder = await mkdtemp(join(tmpdir(), 'roam-index-'));
  const copy = join(folder, 'index');
  open.add(folder);
  const dispose = () => rm(folder, ALL).finally(() => open.delete(folder));
  try {
    // git reads a file again if it is as new as the index, so the copy must not be newer than the original.
    const time = Math.floor((await stat(index)).mtimeMs / 1000);
    await copyFile(index, copy);
    await utimes(copy, time, time);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') await dispose().then(() => Promise.reject(error));
  }
  return { git: git.with({ GIT_INDEX_FILE: copy }), dispose };
}

export async function using<Result>(opening: Promise<ScratchIndex>, use: (git: Git) => Promise<Result>) {
  const { git, dispose } = await opening;
  return use(git).finally(dispose);
}
