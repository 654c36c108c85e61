// Commits, logs of refs, and stashes. A failure here is never taken for "none", since removal depends on the answers.

import { existsSync, readFileSync } from 'node:fs';
import type { Git } from './git.ts';

export interface Commit {
  id: string;
  subject: string;
}

/** Where a rebase keeps the changes that it put aside. */
const AUTOSTASHES = ['rebase-merge/autostash', 'rebase-apply/autostash'];

/** Where a ref has been, the latest first. By default each subject is git's note on the move. */
export async function movesOf(git: Git, ref = 'HEAD', subject = '%gs'): Promise<Commit[]> {
  if (!(await git.commitOf(ref))) return [];
  return parseCommits(
    await git.text(['log', '--walk-reflogs', '--no-show-signature', `--format=%H ${subject}`, ref, '--']),
  );
}

/** The branches that HEAD has left, and the commits that it left while it was detached. */
export function placesLeft(moves: Commit[]): { branches: string[]; detached: string[] } {
  const places = moves.flatMap(({ subject }) => /^checkout: moving from (\S+)/.exec(subject)?.[1] ?? []);
  const isCommit = (place: string) => /^[\da-f]{40,}$/.test(place);
  return { branches: places.filter((place) => !isCommit(place)), detached: places.filter(isCommit) };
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

export async function autostashes(git: Git): Promise<Commit[]> {
  const files = (await Promise.all(AUTOSTASHES.map((name) => git.pathOf(name)))).filter((file) => existsSync(file));
  const ids = [...files.map((file) => readFileSync(file, 'utf8').trim()), await git.commitOf('MERGE_AUTOSTASH')];
  return ids.flatMap((id) => (id ? { id, subject: 'put aside by a rebase or a merge that is not finished' } : []));
}

/** For commits of roam's own, which must not depend on the user having told git who they are. */
export const AS_ROAM = {
  ...{ GIT_AUTHOR_NAME: 'roam', GIT_AUTHOR_EMAIL: 'roam@localhost' },
  ...{ GIT_COMMITTER_NAME: 'roam', GIT_COMMITTER_EMAIL: 'roam@localhost' },
};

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
