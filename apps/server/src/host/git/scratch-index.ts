import { rmSync } from 'node:fs';
import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import type { Git } from './git.ts';

/**
 * Flags for commands that use a scratch index. A split index would leave files behind, the check of line endings would
 * refuse some files, and a file system monitor would run a program.
 */
export const SCRATCH_INDEX_FLAGS = [
  '-c',
  'core.splitIndex=false',
  '-c',
  'core.safecrlf=false',
  '-c',
  'core.fsmonitor=false',
];

const REMOVE_OPTIONS = { recursive: true, force: true, maxRetries: 3 };
const openFolders = new Set<string>();
process.on('exit', () => {
  for (const folder of openFolders) rmSync(folder, REMOVE_OPTIONS);
});

export interface ScratchIndex {
  git: Git;
  path: string;
  dispose(): Promise<void>;
}

/** Returns a `Git` that works on a temporary index, which starts out empty. */
export async function createEmptyIndex(git: Git): Promise<ScratchIndex> {
  const folder = await mkdtemp(join(tmpdir(), 'roam-index-'));
  const path = join(folder, 'index');
  openFolders.add(folder);
  const dispose = () => rm(folder, REMOVE_OPTIONS).finally(() => openFolders.delete(folder));
  return { git: git.with({ GIT_INDEX_FILE: path }), path, dispose };
}

/** Returns a `Git` that works on a temporary copy of the index, so that what the agent has staged is not changed. */
export async function createScratchIndex(git: Git): Promise<ScratchIndex> {
  const index = await git.pathOf('index');
  const scratch = await createEmptyIndex(git);
  try {
    // git rechecks the content of a file that is as new as the index. A newer copy would make git miss such changes.
    const time = Math.floor((await stat(index)).mtimeMs / 1000);
    await copyFile(index, scratch.path);
    await utimes(scratch.path, time, time);
  } catch (error) {
    // A new repository has no index yet, and git treats the missing copy as empty.
    if (errorCode(error) !== 'ENOENT') {
      await scratch.dispose();
      throw error;
    }
  }
  return scratch;
}

/** Runs `use` with a scratch index, and then deletes the index. */
export async function withScratchIndex<Result>(
  opening: Promise<Omit<ScratchIndex, 'path'>>,
  use: (git: Git) => Promise<Result>,
) {
  const { git, dispose } = await opening;
  return use(git).finally(dispose);
}
