// Reads commits, reflogs and stashes. These functions throw if git fails, and never return an empty list in that case,
// because their answers decide whether a worktree is safe to remove.

import { existsSync, readFileSync } from 'node:fs';
import type { Git } from './git.ts';

export interface Commit {
  id: string;
  subject: string;
}

/** The files in which a rebase records the uncommitted changes that it has stashed. */
const AUTOSTASHES = ['rebase-merge/autostash', 'rebase-apply/autostash'];

/** Returns a ref's reflog, newest first. `subject` is a git format; the default gives git's note on why the ref moved. */
export async function readReflog(git: Git, ref = 'HEAD', subject = '%gs'): Promise<Commit[]> {
  if (!(await git.commitOf(ref))) return [];
  return parseCommits(
    await git.text(['log', '--walk-reflogs', '--no-show-signature', `--format=%H ${subject}`, ref, '--']),
  );
}

/** From HEAD's reflog, returns the branches and the detached commits that were checked out and then left. */
export function findPastCheckouts(reflog: Commit[]): { branches: string[]; detached: string[] } {
  const checkouts = reflog.flatMap(({ subject }) => /^checkout: moving from (\S+)/.exec(subject)?.[1] ?? []);
  const isCommit = (checkout: string) => /^[\da-f]{40,}$/.test(checkout);
  return { branches: checkouts.filter((checkout) => !isCommit(checkout)), detached: checkouts.filter(isCommit) };
}

/** Lists the commits that `tips` reach, and that `excluded` and `excludedRefs` do not. Missing commits are ignored. */
export async function listCommits(
  git: Git,
  tips: string[],
  excluded: string[],
  excludedRefs: string[] = [],
): Promise<Commit[]> {
  if (tips.length === 0) return [];
  const input = [...tips, ...excluded.map((commit) => `^${commit}`), ''].join('\n');
  const flags = ['--ignore-missing', '--format=%H %s', '--stdin', '--not', ...excludedRefs];
  return parseCommits(await git.text(['rev-list', ...flags, '--'], { input }));
}

/** Returns those of the commits that the repository has. */
export async function existingCommits(git: Git, ids: string[]): Promise<string[]> {
  return ids.length === 0 ? [] : git.lines(['rev-list', '--no-walk', '--ignore-missing', ...ids, '--']);
}

/** Returns the changes that an unfinished rebase or merge has stashed. */
export async function listAutostashes(git: Git): Promise<Commit[]> {
  const files = (await Promise.all(AUTOSTASHES.map((name) => git.pathOf(name)))).filter((file) => existsSync(file));
  const ids = [...files.map((file) => readFileSync(file, 'utf8').trim()), await git.commitOf('MERGE_AUTOSTASH')];
  return ids.flatMap((id) => (id ? { id, subject: 'put aside by a rebase or a merge that is not finished' } : []));
}

/** The identity for roam's own commits, which have to work even if the user has not set a name and an email in git. */
export const AS_ROAM = {
  GIT_AUTHOR_NAME: 'roam',
  GIT_AUTHOR_EMAIL: 'roam@localhost',
  GIT_COMMITTER_NAME: 'roam',
  GIT_COMMITTER_EMAIL: 'roam@localhost',
};

/** Creates a commit object without moving any ref, and returns its id. */
export function commitAsRoam(
  git: Git,
  tree: string,
  parents: (string | undefined)[],
  message: string,
): Promise<string> {
  const flags = [...new Set(parents)].flatMap((parent) => (parent ? ['-p', parent] : []));
  return git.with(AS_ROAM).text(['commit-tree', '--no-gpg-sign', ...flags, tree], { input: message });
}

function parseCommits(log: string): Commit[] {
  return [...log.matchAll(/^([\da-f]{40,}) ?([^\n]*)/gm)].map(([, id = '', subject = '']) => ({ id, subject }));
}
