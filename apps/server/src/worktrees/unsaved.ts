// Finds the work in a worktree that is neither pushed nor merged.

import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Git } from '../git/git.ts';
import { listCheckouts } from '../git/locate.ts';
import { isMergedInto } from '../git/merging.ts';
import type { Variables } from '../git/program.ts';
import { findUncommitted, type Uncommitted } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

export interface Commit {
  id: string;
  subject: string;
}

/** Of the worktree itself, or of a repository within it. */
export interface Unsaved {
  git: Git;
  /** From the top of the worktree. */
  path: string;
  head: string | undefined;
  uncommitted: Uncommitted;
  commits: Commit[];
  /** The commits from which all of those can be reached. */
  tips: string[];
  stashes: Commit[];
}

/** Asks GitHub afresh, and gives the commits that pull requests hold. */
export type AskPulls = () => Promise<string[]>;

const NO_FILES: Uncommitted = { files: [], submodules: [], strays: [] };

/** Where a rebase or a merge keeps the changes that it put aside. */
const AUTOSTASHES = ['rebase-merge/autostash', 'rebase-apply/autostash'];

const isEmpty = ({ uncommitted, commits, stashes }: Unsaved) =>
  uncommitted.files.length + commits.length + stashes.length === 0;

/** A git that sees the worktree's HEAD and its log, even if its folder was deleted by hand. */
export function historyOf(worktree: Worktree, env: Variables): Git | undefined {
  const { adminDir } = worktree.record;
  if (worktree.isIntact) return worktree.git(env);
  return existsSync(adminDir) ? new Git(adminDir, env, { GIT_DIR: adminDir }) : undefined;
}

/** Where HEAD has been, the latest first, with git's note on each move. */
export async function movesOf(git: Git, ref = 'HEAD'): Promise<Commit[]> {
  return parseCommits(
    (await git.answer('log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', ref, '--')) ?? '',
  );
}

/** The worktree's own comes first, even if it is empty. */
export async function findUnsaved(worktree: Worktree, env: Variables, askPulls: AskPulls): Promise<Unsaved[]> {
  const history = historyOf(worktree, env);
  const git = history ?? worktree.shared(env);
  const { branch, start, fork } = worktree.record;
  const head = await history?.commitOf('HEAD');
  const moves = history ? await movesOf(history) : [];

  // What was committed on a detached HEAD and then left is in this worktree's log alone.
  const left = moves.flatMap(({ subject }) => /^checkout: moving from ([\da-f]{40,}) /.exec(subject)?.[1] ?? []);
  const abandoned = await commitsOf(git, left, [], ['--branches', '--tags', '--remotes']);
  const candidates = [
    head,
    await git.commitOf(`refs/heads/${branch}`),
    ...left.filter((tip) => abandoned.some(({ id }) => id === tip)),
    ...((await history?.refs('refs/worktree/'))?.values() ?? []),
  ].filter((tip) => tip !== undefined);

  let found = await unmerged(worktree, git, candidates, [start]);
  if (found.commits.length > 0) {
    const pushed = [fork?.pushed ?? start, ...(await askPulls()), ...(await pushedTips(worktree, git))];
    found = await unmerged(worktree, git, found.tips, [start, ...pushed]);
  }

  const branches = [
    branch,
    await history?.branch(),
    ...moves.flatMap(({ subject }) => /^checkout: moving from (\S+)/.exec(subject)?.[1] ?? []),
  ];
  const stashes = [
    ...(await stashesOn(git, branches, moves, worktree.record.createdAt)),
    ...(history ? await autostashes(history) : []),
  ];
  const uncommitted = worktree.isIntact ? await findUncommitted(git) : NO_FILES;
  const own = { git, path: '', head, uncommitted, ...found, stashes };
  if (!worktree.isIntact) return [own];

  // An agent may keep worktrees of its own in here, in a folder that git ignores.
  const inner = (await listCheckouts(git))
    .map(({ path }) => path)
    .filter((path) => path.startsWith(`${worktree.path}/`) && existsSync(path));
  const nested = await findNested(
    worktree,
    own,
    start,
    inner.map((path) => relative(worktree.path, path)),
  );
  return [own, ...nested.filter((unsaved) => !isEmpty(unsaved))];
}

async function unmerged(worktree: Worktree, git: Git, candidates: string[], safe: string[]) {
  const { all: targets } = await worktree.baseTips(git);
  const excluded = [...safe, ...targets, ...worktree.record.mergedTips];
  const tips: string[] = [];
  for (const tip of new Set(candidates)) {
    if ((await commitsOf(git, [tip], excluded)).length === 0) continue;
    const merges = await Promise.all(targets.map((target) => isMergedInto(git, tip, target)));
    if (merges.includes(true)) excluded.push(tip);
    else tips.push(tip);
  }
  return { tips, commits: await commitsOf(git, tips, excluded) };
}

/** Fetches the base too. A tracking ref outlives its branch, so it counts only if the remote has that or is out of reach. */
async function pushedTips(worktree: Worktree, git: Git): Promise<string[]> {
  const remote = worktree.remote(git);
  const live = await remote?.list().then(
    ({ branches }) => branches,
    () => undefined,
  );
  if (live) await remote?.fetchBranch(worktree.record.base ?? '').catch(() => {});
  const prefix = remote?.trackingRef('') ?? '';
  const isGone = (ref: string) => live && ref.startsWith(prefix) && !live.has(ref.slice(prefix.length));
  const tracked = [...(await git.refs('refs/remotes/'))].filter(([ref]) => !isGone(ref));
  return [...tracked.map(([, commit]) => commit), ...(live?.values() ?? [])];
}

/** All checkouts share one list of stashes. This one's were made since it was, on a branch and a commit that it had. */
async function stashesOn(git: Git, branches: unknown[], moves: Commit[], since: string): Promise<Commit[]> {
  const log = await git.answer(
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %ct %P%x00%gs',
    'refs/stash',
    '--',
  );
  return (log ?? '').split('\n').flatMap((line) => {
    const [ids = '', subject = ''] = line.split('\0');
    const [id = '', seconds, parent] = ids.split(' ');
    const branch = /^(?:WIP on|On) (.+?):/.exec(subject)?.[1];
    const isHere =
      branch === '(no branch)' ? moves.some((move) => move.id === parent) : branch && branches.includes(branch);
    return isHere && Number(seconds) + 1 > Date.parse(since) / 1000 ? { id, subject } : [];
  });
}

async function autostashes(git: Git): Promise<Commit[]> {
  const files = (await Promise.all(AUTOSTASHES.map((name) => git.pathOf(name)))).filter((file) => existsSync(file));
  const ids = [...files.map((file) => readFileSync(file, 'utf8').trim()), await git.commitOf('MERGE_AUTOSTASH')];
  return ids.flatMap((id) => (id ? { id, subject: 'put aside by a rebase or a merge that is not finished' } : []));
}

/** A repository within a worktree ends with it, its branches and stashes too. */
async function findNested(
  worktree: Worktree,
  outer: Unsaved,
  start: string | undefined,
  more: string[] = [],
): Promise<Unsaved[]> {
  const found: Unsaved[] = [];
  for (const folder of new Set([...outer.uncommitted.submodules, ...outer.uncommitted.strays, ...more])) {
    const git = outer.git
      .in(join(outer.git.folder, folder))
      .with({ GIT_CEILING_DIRECTORIES: join(outer.git.folder, folder, '..') });
    const gitDir = await git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']);
    const isDoomed = [worktree.path, worktree.record.adminDir].some((parent) => gitDir.startsWith(`${parent}/`));
    const head = await git.commitOf('HEAD');
    const pinned = start && (await outer.git.answer('rev-parse', '--quiet', '--verify', `${start}:${folder}`));
    const tips = [head ?? [], ...(isDoomed ? (await git.refs('refs/heads/')).values() : [])].flat();
    const commits = await commitsOf(
      git,
      tips,
      pinned ? [pinned] : [],
      isDoomed ? ['--remotes'] : ['--remotes', '--branches'],
    );
    const stashes = [...(isDoomed ? await movesOf(git, 'refs/stash') : []), ...(await autostashes(git))];
    const unsaved = {
      git,
      path: join(outer.path, folder),
      head,
      uncommitted: await findUncommitted(git),
      commits,
      tips,
      stashes,
    };
    found.push(unsaved, ...(await findNested(worktree, unsaved, pinned)));
  }
  return found;
}

/** What the tips reach and the others do not. A commit that the repository lacks excludes nothing. */
export async function commitsOf(
  git: Git,
  tips: string[],
  others: string[],
  otherRefs: string[] = [],
): Promise<Commit[]> {
  if (tips.length === 0) return [];
  const input = [...tips, ...others.map((commit) => `^${commit}`), ''].join('\n');
  const flags = ['--ignore-missing', '--format=%H %s', '--stdin', '--not', ...otherRefs];
  return parseCommits(await git.text(['rev-list', ...flags, '--'], { input }));
}

function parseCommits(log: string): Commit[] {
  return [...log.matchAll(/^([\da-f]{40,}) ?([^\n]*)/gm)].map(([, id = '', subject = '']) => ({ id, subject }));
}
