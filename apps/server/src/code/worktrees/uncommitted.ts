// The files of one checkout that no commit holds: how to find them all, and how to make commits of them.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gitFailure } from '../../host/git/failures.ts';
import type { Git } from '../../host/git/git.ts';
import type { Commit } from '../../host/git/history.ts';
import { SCRATCH, scratchIndex, using } from '../../host/git/scratch-index.ts';

/** This cache can be stale, and what it hides would be lost. */
const THOROUGH = [...SCRATCH, '-c', 'core.untrackedCache=false'];
const GITLINK = '160000';

/** Names go from one command to the next as bytes, whatever their encoding. */
const asBytes = { encoding: 'latin1' } as const;
const readable = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

export interface Uncommitted {
  files: { path: string; status: string }[];
  /** The repositories within it: submodules, untracked ones, and those made where git tracks a folder or a file. */
  submodules: string[];
  strays: string[];
  embedded: string[];
}

export const isInConflict = (status: string) => /U|AA|DD/.test(status);

export const NO_FILES: Uncommitted = { files: [], submodules: [], strays: [], embedded: [] };

/** What is unsaved in a worktree, or in a repository within it. */
export interface Unsaved {
  git: Git;
  /** From the top of the worktree. */
  path: string;
  /** The worktree's own files may be at that path too. */
  overlaps?: boolean;
  head: string | undefined;
  uncommitted: Uncommitted;
  commits: Commit[];
  /** The commits from which all of those can be reached. */
  tips: string[];
  stashes: Commit[];
}

async function entriesOf(git: Git) {
  const fields = await git.fields([...THOROUGH, 'ls-files', '-z', '--stage', '-v'], asBytes);
  return fields.map((field) => {
    const [flag = '', mode, , stage] = field.slice(0, field.indexOf('\t')).split(' ');
    return { flag, mode, isUnmerged: stage !== '0', path: field.slice(field.indexOf('\t') + 1) };
  });
}

async function amend(git: Git, flag: string, entries: { path: string }[]): Promise<void> {
  const input = entries.map(({ path }) => `${path}\0`).join('');
  if (input) await git.text([...THOROUGH, 'update-index', flag, '-z', '--stdin'], { ...asBytes, input });
}

/** Undoes, in a scratch index, all that makes git pass over a file. */
async function unhide(git: Git): Promise<{ submodules: string[]; folders: Set<string> }> {
  const entries = await entriesOf(git);
  const isSparse = (await git.answer('config', '--type=bool', 'core.sparseCheckout')) === 'true';
  await amend(
    git,
    '--no-assume-unchanged',
    entries.filter(({ flag }) => flag !== flag.toUpperCase()),
  );
  if (!isSparse)
    await amend(
      git,
      '--no-skip-worktree',
      entries.filter(({ flag }) => flag.toUpperCase() === 'S'),
    );

  const links = entries
    .filter(({ mode }) => mode === GITLINK)
    .map(({ path }) => ({ path, folder: join(git.folder, readable(path)) }));
  const isRepository = ({ folder }: { folder: string }) => existsSync(join(folder, '.git'));
  // git never looks at what is put in the folder of a submodule that is not checked out.
  const hasFiles = (folder: string) =>
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() && readdirSync(folder).length > 0;
  await amend(
    git,
    '--force-remove',
    links.filter((link) => !isRepository(link) && hasFiles(link.folder)),
  );
  const folders = new Set(entries.map(({ path }) => readable(dirname(path))));
  for (const folder of folders) folders.add(dirname(folder));
  folders.delete('.');
  return { submodules: [...new Set(links.filter(isRepository).map(({ path }) => readable(path)))], folders };
}

export function findUncommitted(checkout: Git): Promise<Uncommitted> {
  return using(scratchIndex(checkout), async (git) => {
    const { submodules, folders } = await unhide(git);
    const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
    const outcome = await git.attempt([...THOROUGH, 'status', ...flags]);
    // A folder that git may not read is only a warning to it.
    const fields =
      outcome.code === 0 && !/could not open directory/.test(outcome.stderr)
        ? outcome.stdout.split('\0').slice(0, -1)
        : undefined;
    if (!fields) throw gitFailure(`look through ${git.folder}`, { ...outcome, stdout: '' });
    const files = fields.map((field) => ({ status: field.slice(0, 2), path: field.slice(3) }));
    const strays = files
      .filter(({ status, path }) => status === '??' && path.endsWith('/'))
      .map(({ path }) => path.slice(0, -1));
    const tracked = [...folders, ...files.filter(({ status }) => /[TD]/.test(status)).map(({ path }) => path)];
    const isEmbedded = (path: string) =>
      existsSync(join(git.folder, path, '.git')) && ![...submodules, ...strays].includes(path);
    return { files, submodules, strays, embedded: tracked.filter(isEmbedded) };
  });
}

/** The trees of what is staged, and of the files as they are. Neither the index nor a file changes. */
export async function writeTrees(checkout: Git, { strays }: Uncommitted): Promise<{ staged: string; files: string }> {
  const staged = await using(scratchIndex(checkout), async (git) => {
    await amend(
      git,
      '--force-remove',
      (await entriesOf(git)).filter(({ isUnmerged }) => isUnmerged),
    );
    return git.text([...THOROUGH, 'write-tree']);
  });
  const files = await using(scratchIndex(checkout), async (git) => {
    await unhide(git);
    const leftOut = strays.map((path) => `:(exclude,literal)${path}`);
    await git.text([...THOROUGH, 'add', '--all', '--sparse', '--', '.', ...leftOut], {
      deed: `save the files in ${git.folder}`,
    });
    return git.text([...THOROUGH, 'write-tree']);
  });
  return { staged, files };
}
