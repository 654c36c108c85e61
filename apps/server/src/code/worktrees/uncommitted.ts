// Finds all the uncommitted files of one checkout, and writes them as git trees.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gitFailure } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import type { Commit } from '../../host/git/history.ts';
import { createScratchIndex, SCRATCH_INDEX_FLAGS, withScratchIndex } from '../../host/git/scratch-index.ts';

/** Turns off git's cache of untracked files. The cache can be stale, and a file that it hides would be lost. */
const UNCACHED_FLAGS = [...SCRATCH_INDEX_FLAGS, '-c', 'core.untrackedCache=false'];
const GITLINK = '160000';

/** File names pass from one git command to the next as bytes, because they may not be valid UTF-8. */
const RAW = { encoding: 'latin1' } as const;
const decodePath = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

export interface Uncommitted {
  files: { path: string; status: string }[];
  /**
   * The nested repositories are of three kinds: submodules, untracked repositories, and embedded ones, which were
   * created at a path where git tracks a folder or a file.
   */
  submodules: string[];
  untrackedRepos: string[];
  embeddedRepos: string[];
}

export const isInConflict = (status: string) => /U|AA|DD/.test(status);

export const NO_FILES: Uncommitted = { files: [], submodules: [], untrackedRepos: [], embeddedRepos: [] };

/** The unsaved work of a worktree, or of a repository nested in it. */
export interface UnsavedWork {
  git: Git;
  /** The repository's path relative to the top of the worktree. It is empty for the worktree itself. */
  path: string;
  /** True if the worktree may have its own files at `path` too, so this work must be restored somewhere else. */
  overlapsWorktreeFiles?: boolean;
  head: string | undefined;
  uncommitted: Uncommitted;
  commits: Commit[];
  /** The commits from which all of `commits` can be reached. */
  tips: string[];
  stashes: Commit[];
}

async function readIndexEntries(git: Git) {
  const fields = await git.fields([...UNCACHED_FLAGS, 'ls-files', '-z', '--stage', '-v'], RAW);
  return fields.map((field) => {
    const [flag = '', mode, , stage] = field.slice(0, field.indexOf('\t')).split(' ');
    return { flag, mode, isUnmerged: stage !== '0', path: field.slice(field.indexOf('\t') + 1) };
  });
}

async function updateIndex(git: Git, flag: string, entries: { path: string }[]): Promise<void> {
  const input = entries.map(({ path }) => `${path}\0`).join('');
  if (input) await git.text([...UNCACHED_FLAGS, 'update-index', flag, '-z', '--stdin'], { ...RAW, input });
}

/**
 * Clears, in a scratch index, everything that makes git overlook a changed file, such as assume-unchanged and
 * skip-worktree.
 */
async function revealHiddenFiles(git: Git): Promise<{ submodules: string[]; folders: Set<string> }> {
  const entries = await readIndexEntries(git);
  const isSparse = (await git.tryText('config', '--type=bool', 'core.sparseCheckout')) === 'true';
  await updateIndex(
    git,
    '--no-assume-unchanged',
    entries.filter(({ flag }) => flag !== flag.toUpperCase()),
  );
  if (!isSparse)
    await updateIndex(
      git,
      '--no-skip-worktree',
      entries.filter(({ flag }) => flag.toUpperCase() === 'S'),
    );

  const links = entries
    .filter(({ mode }) => mode === GITLINK)
    .map(({ path }) => ({ path, folder: join(git.folder, decodePath(path)) }));
  const isRepository = ({ folder }: { folder: string }) => existsSync(join(folder, '.git'));
  // git ignores files in the folder of a submodule that is not checked out, so that submodule's entry is removed.
  const hasFiles = (folder: string) =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length > 0;
  await updateIndex(
    git,
    '--force-remove',
    links.filter((link) => !isRepository(link) && hasFiles(link.folder)),
  );
  const folders = new Set(entries.map(({ path }) => decodePath(dirname(path))));
  for (const folder of folders) folders.add(dirname(folder));
  folders.delete('.');
  return { submodules: [...new Set(links.filter(isRepository).map(({ path }) => decodePath(path)))], folders };
}

export function findUncommitted(checkout: Git): Promise<Uncommitted> {
  return withScratchIndex(createScratchIndex(checkout), async (git) => {
    const { submodules, folders } = await revealHiddenFiles(git);
    const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
    const outcome = await git.attempt([...UNCACHED_FLAGS, 'status', ...flags]);
    // git only warns about a folder that it cannot read. Here that is an error, since the folder may hold work.
    const fields =
      outcome.code === 0 && !/could not open directory/.test(outcome.stderr)
        ? outcome.stdout.split('\0').slice(0, -1)
        : undefined;
    if (!fields) throw gitFailure(`look through ${git.folder}`, { ...outcome, stdout: '' });
    const files = fields.map((field) => ({ status: field.slice(0, 2), path: field.slice(3) }));
    const untrackedRepos = files
      .filter(({ status, path }) => status === '??' && path.endsWith('/'))
      .map(({ path }) => path.slice(0, -1));
    const tracked = [...folders, ...files.filter(({ status }) => /[TD]/.test(status)).map(({ path }) => path)];
    const isEmbedded = (path: string) =>
      existsSync(join(git.folder, path, '.git')) && ![...submodules, ...untrackedRepos].includes(path);
    return { files, submodules, untrackedRepos, embeddedRepos: tracked.filter(isEmbedded) };
  });
}

/** Writes one tree of the staged changes and one of the working files. The real index and the files are not changed. */
export async function writeTrees(
  checkout: Git,
  { untrackedRepos }: Uncommitted,
): Promise<{ staged: string; files: string }> {
  const staged = await withScratchIndex(createScratchIndex(checkout), async (git) => {
    await updateIndex(
      git,
      '--force-remove',
      (await readIndexEntries(git)).filter(({ isUnmerged }) => isUnmerged),
    );
    return git.text([...UNCACHED_FLAGS, 'write-tree']);
  });
  const files = await withScratchIndex(createScratchIndex(checkout), async (git) => {
    await revealHiddenFiles(git);
    const exclusions = untrackedRepos.map((path) => `:(exclude,literal)${path}`);
    await git.text([...UNCACHED_FLAGS, 'add', '--all', '--sparse', '--', '.', ...exclusions], {
      action: `save the files in ${git.folder}`,
    });
    return git.text([...UNCACHED_FLAGS, 'write-tree']);
  });
  return { staged, files };
}
