// Computes how a checkout differs from a commit. Its commits and its staged, unstaged and untracked files count as one
// change.

import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { MAX_LISTED_FILES } from '@roam/protocol/limits';
import type { ChangedFile, Changes, FileKind } from '@roam/protocol/repos';
import type { Git } from '../../host/git/git.ts';
import {
  createScratchIndex,
  SCRATCH_INDEX_FLAGS,
  type ScratchIndex,
  withScratchIndex,
} from '../../host/git/scratch-index.ts';

/** A file above this size is treated as binary, because comparing it line by line takes seconds. */
const BIG_FILE = '16m';
/** git looks for edited renames among at most this many files, since the search takes quadratic time. */
const RENAME_LIMIT = 1000;

/** Each flag overrides a git setting with which the user could change the output's format. */
const DIFF_COMMAND = [
  ...[
    ...SCRATCH_INDEX_FLAGS,
    '-c',
    `core.bigFileThreshold=${BIG_FILE}`,
    '-c',
    'core.quotePath=false',
    '--literal-pathspecs',
  ],
  ...['-c', 'diff.suppressBlankEmpty=false', 'diff', '--no-color', '--no-ext-diff', '--no-textconv', '--no-relative'],
  ...['--src-prefix=a/', '--dst-prefix=b/', '--find-renames', `-l${RENAME_LIMIT}`, '--ignore-submodules=none'],
];

/** Git LFS stores a pointer in place of a file. The pointer's lines tell a reader nothing, so such a file counts as binary. */
const LFS_AS_BINARY = ['-c', 'diff.lfs.binary=true'];

const STATUSES = { A: 'added', D: 'deleted', R: 'renamed' } as const;
const KINDS: Record<string, FileKind> = { 100644: 'file', 100755: 'executable', 120000: 'link', 160000: 'submodule' };

export interface Comparison {
  git: Git;
  head: string | undefined;
  /** The commit to compare with, or the empty tree. */
  base: string;
  paths?: string[];
  /** A checkpoint's tree, to compare in place of the checkout's files. The next two are set only with it. */
  target?: string;
  /** The commit that was checked out when the files were as in `base`. */
  baseHead?: string;
  leftOut?: string[];
}

/**
 * Marks untracked files as intent-to-add in a scratch index, so that the diff shows them and the repository is not
 * changed.
 */
async function createIndexWithUntracked(checkout: Git): Promise<ScratchIndex> {
  const untracked = await checkout.fields([...SCRATCH_INDEX_FLAGS, 'ls-files', '-z', '--others', '--exclude-standard']);
  // git cannot diff a nested repository that has no commit, so such folders are excluded.
  const exclusions: string[] = [];
  for (const folder of untracked.filter((path) => path.endsWith('/'))) {
    const head = await checkout.in(join(checkout.folder, folder)).tryText('rev-parse', '--verify', 'HEAD');
    if (!head) exclusions.push(`:(exclude,literal)${folder.slice(0, -1)}`);
  }
  const scratch = await createScratchIndex(checkout);
  const flags = ['--intent-to-add', '--ignore-errors', '--ignore-removal', '--sparse'];
  // Errors are ignored, because a file may have been deleted since it was listed.
  if (untracked.length > 0)
    await scratch.git.attempt([...SCRATCH_INDEX_FLAGS, 'add', ...flags, '--', '.', ...exclusions]);
  return scratch;
}

function validatePaths(paths: string[]): string[] {
  const outside = paths.find((path) => /^(\/|$)|(^|\/)\.\.(\/|$)/.test(path));
  if (outside === undefined) return paths;
  throw new RoamError(
    'bad-request',
    `"${outside}" is not a path within the worktree.`,
    'Give a path relative to the top of the worktree, such as src/app.ts.',
  );
}

const revisionsOf = ({ base, target, paths = [] }: Comparison) => [
  base,
  ...(target ? [target] : []),
  '--',
  ...validatePaths(paths),
];

async function listFilesIn(git: Git, comparison: Comparison): Promise<ChangedFile[]> {
  return parseFiles(
    await git.fields([...LFS_AS_BINARY, ...DIFF_COMMAND, '--raw', '--numstat', '-z', ...revisionsOf(comparison)]),
  );
}

/** Two trees are compared without an index. */
const openIndex = async ({ git, target }: Comparison): Promise<Omit<ScratchIndex, 'path'>> =>
  target ? { git, dispose: async () => {} } : createIndexWithUntracked(git);

/** Lists all changed files, however many there are. */
export const listFiles = (comparison: Comparison) =>
  withScratchIndex(openIndex(comparison), (scratch) => listFilesIn(scratch, comparison));

/** Counts the files that differ from the last commit. A file that was moved counts once, as it does in the list. */
async function countUncommitted(scratch: Git): Promise<number> {
  const flags = ['--porcelain', '-z', '--renames', '--untracked-files=all', '--ignore-submodules=none'];
  const fields = await scratch.fields([
    ...SCRATCH_INDEX_FLAGS,
    '-c',
    `status.renameLimit=${RENAME_LIMIT}`,
    'status',
    ...flags,
  ]);
  const paths = new Set<string>();
  const movedAgain: string[] = [];
  const iterator = fields.values();
  for (const field of iterator) {
    paths.add(field.slice(3));
    // A rename is followed by its old path. If that rename is not staged, the old path may have an entry too.
    const from = /^.?[RC]/.test(field.slice(0, 2)) ? iterator.next().value : undefined;
    if (from && field[1] === 'R') movedAgain.push(from);
  }
  for (const path of movedAgain) paths.delete(path);
  return paths.size;
}

export async function listChanges(comparison: Comparison, isWanted = (_: ChangedFile) => true): Promise<Changes> {
  const { git, head, base, target, leftOut } = comparison;
  const start = target ? comparison.baseHead : base;
  const [[all, uncommitted], log] = await Promise.all([
    withScratchIndex(openIndex(comparison), (scratch) =>
      Promise.all([listFilesIn(scratch, comparison), target ? 0 : countUncommitted(scratch)]),
    ),
    head && head !== start
      ? git.lines(['log', '--no-show-signature', '--format=%H %s', head, ...(start ? [`^${start}`] : []), '--'])
      : [],
  ]);
  const files = all.filter(isWanted);
  const sum = (field: 'insertions' | 'deletions') => files.reduce((total, file) => total + file[field], 0);
  return {
    base,
    leftOut: leftOut?.slice(0, MAX_LISTED_FILES),
    counts: {
      files: files.length,
      insertions: sum('insertions'),
      deletions: sum('deletions'),
      commits: log.length,
      uncommitted,
    },
    commits: log
      .slice(0, MAX_LISTED_FILES)
      .map((line) => ({ id: line.slice(0, line.indexOf(' ')), subject: line.slice(line.indexOf(' ') + 1) })),
    files: files.slice(0, MAX_LISTED_FILES),
  };
}

export function streamPatch(comparison: Comparison, hasBinaries: boolean): AsyncGenerator<Uint8Array> {
  // `--submodule=diff` is easier to read, but `git apply` rejects it, so a patch with binaries uses the short form.
  const command = [
    ...(hasBinaries ? [] : LFS_AS_BINARY),
    ...DIFF_COMMAND,
    ...(hasBinaries ? ['--binary', '--submodule=short'] : ['--submodule=diff']),
    ...revisionsOf(comparison),
  ];
  return (async function* () {
    const scratch = await openIndex(comparison);
    try {
      yield* scratch.git.stream(command, 'compare the files');
    } finally {
      await scratch.dispose();
    }
  })();
}

/**
 * Parses `git diff --raw --numstat -z`, which lists each file twice: first as `:MODE MODE ID ID STATUS` and PATH (two paths for a
 * rename), and later as `ADDED\tDELETED\tPATH`.
 */
function parseFiles(fields: string[]): ChangedFile[] {
  const headers = new Map<string, Pick<ChangedFile, 'status' | 'oldKind' | 'kind'>>();
  const files: ChangedFile[] = [];
  const iterator = fields.values();
  const next = (): string => iterator.next().value ?? '';
  for (const field of iterator) {
    if (field.startsWith(':')) {
      const [oldMode = '', mode = '', , , letters = ''] = field.slice(1).split(' ');
      const status = STATUSES[letters[0] as keyof typeof STATUSES] ?? 'modified';
      if (status === 'renamed') next();
      headers.set(next(), { status, oldKind: KINDS[oldMode] ?? null, kind: KINDS[mode] ?? null });
      continue;
    }
    const [, added = '', deleted = '', name] = /^(\S+)\t(\S+)\t(.*)/s.exec(field) ?? [];
    const from = name ? null : next();
    const path = name || next();
    files.push({
      path,
      from,
      ...(headers.get(path) ?? { status: 'modified', oldKind: 'file', kind: 'file' }),
      binary: added === '-',
      insertions: Number(added) || 0,
      deletions: Number(deleted) || 0,
    });
  }
  return files;
}
