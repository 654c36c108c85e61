// Puts a restored worktree on a branch that matches its files and its index. No existing branch is ever moved.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '@roam/server/host/git/git';
import { listCheckouts } from '@roam/server/host/git/locate';
import { createScratchIndex, withScratchIndex } from '@roam/server/host/git/scratch-index';
import { firstFree } from '@roam/server/platform/ids';

const RAW_NAMES = { encoding: 'latin1' } as const;
const UNFINISHED_OPERATION_FILES = [
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'rebase-merge',
  'rebase-apply',
  'BISECT_LOG',
];

/** Creates a branch with the wanted name, or with a number after it if the name is taken. Returns the name. */
export async function addBranch(git: Git, wanted: string, commit: string): Promise<string> {
  const taken = [...(await git.refs('refs/heads/')).keys()];
  // git cannot have both the branches `a` and `a/b`.
  const isBelowBranch = taken.some((ref) => `refs/heads/${wanted}`.startsWith(`${ref}/`));
  const name = firstFree(isBelowBranch ? wanted.replaceAll('/', '-') : wanted, (other) =>
    taken.some((ref) => `${ref}/`.startsWith(`refs/heads/${other}/`)),
  );
  await git.text(['branch', '--no-track', '--', name, commit]);
  return name;
}

/** During a rebase HEAD is detached, and this file names the branch that the rebase will move. */
const findRebaseFile = (adminDir: string) =>
  ['rebase-merge', 'rebase-apply'].map((folder) => join(adminDir, folder, 'head-name')).find(existsSync);

export function readRebasedBranch(adminDir: string): string | undefined {
  const file = findRebaseFile(adminDir);
  return file && /^refs\/heads\/(.+)/.exec(readFileSync(file, 'utf8'))?.[1];
}

/** Updates the files and the index to a later commit. Returns false if that would lose or revive an uncommitted change. */
async function fastForward(git: Git, from: string, to: string): Promise<boolean> {
  const log = ['log', '-z', '-m', '--format=', '--name-only', '--no-renames', '--no-show-signature', `${from}..${to}`];
  const touched = new Set(await git.fields(log, RAW_NAMES));
  const status = ['status', '-z', '--porcelain', '--no-renames', '--untracked-files=all', '--ignored=matching'];
  const dirty = (await git.fields(status, RAW_NAMES)).map((line) => line.slice(3));
  const overlap = new Set(dirty.filter((path) => touched.has(path)));
  const input = [...overlap].map((path) => `${path}\0`).join('');
  const stage = (on: Git) => on.text(['update-index', '--add', '--remove', '-z', '--stdin'], { input, ...RAW_NAMES });

  // An uncommitted change does not conflict if it was committed later exactly as the backup has it.
  const differing = await withScratchIndex(createScratchIndex(git), async (scratch) => {
    await stage(scratch);
    return scratch.fields(['diff-index', '--cached', '-z', '--name-only', to], RAW_NAMES);
  });
  if (differing.some((path) => overlap.has(path))) return false;
  await stage(git);
  await git.attempt(['update-index', '-q', '--refresh']);
  return (await git.attempt(['read-tree', '-m', '-u', from, to])).code === 0;
}

export interface BranchAtBackup {
  name: string;
  tip: string;
}

/**
 * Puts a worktree back on its branch, or on a new `NAME-restored` branch if the original cannot be used. HEAD must be
 * detached at the backup's commit. Returns the branch, and any note for the user.
 */
export async function restoreBranch(git: Git, adminDir: string, { name, tip: oldTip }: BranchAtBackup) {
  const tip = await git.commitOf(`refs/heads/${name}`);
  const otherCheckout = (await listCheckouts(git)).find(({ branch }) => branch === name);
  const isUnfinished = UNFINISHED_OPERATION_FILES.some((file) => existsSync(join(adminDir, file)));

  async function choose(): Promise<{ branch: string; note?: string }> {
    if (!tip) return { branch: await addBranch(git, name, oldTip) };
    if (tip === oldTip && !otherCheckout) return { branch: name };
    const mayFollow = !otherCheckout && !isUnfinished && (await git.isAncestor(oldTip, tip));
    if (mayFollow && (await fastForward(git, oldTip, tip).catch(() => false)))
      return { branch: name, note: `${git.folder} also has the commits that were added to ${name} after the backup.` };
    const branch = await addBranch(git, `${name}-restored`, oldTip);
    const cause = otherCheckout
      ? `is checked out in ${otherCheckout.path}`
      : 'has changed since the backup, and keeps its commits';
    return { branch, note: `${git.folder} is as it was in the backup, on the new branch ${branch}. ${name} ${cause}.` };
  }

  const chosen = await choose();
  const ref = `refs/heads/${chosen.branch}`;
  const rebaseFile = findRebaseFile(adminDir);
  if (rebaseFile) writeFileSync(rebaseFile, `${ref}\n`);
  else await git.text(['symbolic-ref', 'HEAD', ref]);
  return chosen;
}
