// How a checkout differs from a commit: its commits, and its staged, unstaged and untracked files, as one change.

import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { MAX_LISTED_FILES } from '@roam/protocol/limits';
import type { Changes } from '@roam/protocol/repos';
import type { Git } from '../../host/git/git.ts';
import { SCRATCH, type ScratchIndex, scratchIndex, using } from '../../host/git/scratch-index.ts';

/** Comparing a larger file line by line takes seconds, so it counts as binary. */
const BIG_FILE = '16m';
/** Renames with edits are looked for among this many files. The time grows with the square. */
const RENAME_LIMIT = 1000;

/** Each flag overrides a setting of the user's that would change the format. */
const DIFF = [
  ...[...SCRATCH, '-c', `core.bigFileThreshold=${BIG_FILE}`, '-c', 'core.quotePath=false', '--literal-pathspecs'],
  ...['-c', 'diff.suppressBlankEmpty=false', 'diff', '--no-color', '--no-ext-diff', '--no-textconv', '--no-relative'],
  ...['--src-prefix=a/', '--dst-prefix=b/', '--find-renames', `-l${RENAME_LIMIT}`, '--ignore-submodules=none'],
];

const STATUSES = { A: 'added', D: 'deleted', R: 'renamed' } as const;

export interface Comparison {
  git: Git;
  head: string | undefined;
  /** A commit, or the empty tree. */
  base: string;
  paths?: string[];
}

/** Untracked files are only marked in a scratch index, so nothing of them is written to the repository. */
async function withUntracked(checkout: Git): Promise<ScratchIndex> {
  const untracked = await checkout.fields([...SCRATCH, 'ls-files', '-z', '--others', '--exclude-standard']);
  // git cannot show a repository that has no commit.
  const leftOut: string[] = [];
  for (const folder of untracked.filter((path) => path.endsWith('/'))) {
    const head = await checkout.in(join(checkout.folder, folder)).answer('rev-parse', '--verify', 'HEAD');
    if (!head) leftOut.push(`:(exclude,literal)${folder.slice(0, -1)}`);
  }
  const scratch = await scratchIndex(checkout);
  const flags = ['--intent-to-add', '--ignore-errors', '--ignore-removal', '--sparse'];
  // It passes over a file that has gone since.
  if (untracked.length > 0) await scratch.git.attempt([...SCRATCH, 'add', ...flags, '--', '.', ...leftOut]);
  return scratch;
}

function checked(paths: string[]): string[] {
  const outside = paths.find((path) => /^(\/|$)|(^|\/)\.\.(\/|$)/.test(path));
  if (outside === undefined) return paths;
  throw new RoamError(
    'bad-request',
    `"${outside}" is not a path within the worktree.`,
    'Give it from the top, such as src/app.ts.',
  );
}

export async function listChanges({ git, head, base, paths = [] }: Comparison): Promise<Changes> {
  const listing = [...DIFF, '--raw', '--numstat', '-z', base, '--', ...checked(paths)];
  const status = [
    ...SCRATCH,
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=none',
  ];
  const [files, log, uncommitted] = await Promise.all([
    using(withUntracked(git), (scratch) => scratch.fields(listing)).then(parseFiles),
    head && head !== base ? git.lines(['log', '--no-show-signature', '--format=%H %s', head, `^${base}`, '--']) : [],
    git.fields(status),
  ]);
  const sum = (field: 'insertions' | 'deletions') => files.reduce((total, file) => total + file[field], 0);
  return {
    base,
    counts: {
      files: files.length,
      insertions: sum('insertions'),
      deletions: sum('deletions'),
      commits: log.length,
      uncommitted: uncommitted.length,
    },
    commits: log
      .slice(0, MAX_LISTED_FILES)
      .map((line) => ({ id: line.slice(0, line.indexOf(' ')), subject: line.slice(line.indexOf(' ') + 1) })),
    files: files.slice(0, MAX_LISTED_FILES),
  };
}

export function patchOf({ git, base, paths = [] }: Comparison, hasBinaries: boolean): AsyncGenerator<Uint8Array> {
  // A submodule's own changes read well, but `git apply` cannot take them.
  const command = [
    ...DIFF,
    ...(hasBinaries ? ['--binary', '--submodule=short'] : ['--submodule=diff']),
    base,
    '--',
    ...checked(paths),
  ];
  return (async function* () {
    const scratch = await withUntracked(git);
    try {
      yield* scratch.git.stream(command, 'compare the files');
    } finally {
      await scratch.dispose();
    }
  })();
}

/** Every file comes as `:MODES STATUS`, PATH and for a rename another; then again as `ADDED\tDELETED\tPATH`. */
function parseFiles(fields: string[]): Changes['files'] {
  const letters = new Map<string, string>();
  const files: Changes['files'] = [];
  const iterator = fields.values();
  const next = (): string => iterator.next().value ?? '';
  for (const field of iterator) {
    if (field.startsWith(':')) {
      const letter = field.split(' ').at(-1)?.[0] ?? '';
      if (letter === 'R') next();
      letters.set(next(), letter);
      continue;
    }
    const [, added = '', deleted = '', name] = /^(\S+)\t(\S+)\t(.*)/s.exec(field) ?? [];
    const from = name ? null : next();
    const path = name || next();
    const status = STATUSES[letters.get(path) as keyof typeof STATUSES] ?? 'modified';
    files.push({
      path,
      from,
      status,
      binary: added === '-',
      insertions: Number(added) || 0,
      deletions: Number(deleted) || 0,
    });
  }
  return files;
}
