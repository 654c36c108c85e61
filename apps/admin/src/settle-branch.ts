// Gives a restored worktree a branch that agrees with its files and its index. No branch that exists is ever moved.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from '@roam/server/host/git/git';
import { listCheckouts } from '@roam/server/host/git/locate';
import { scratchIndex, using } from '@roam/server/host/git/scratch-index';
import { firstFree } from '@roam/server/platform/references';

const RAW_NAMES = { encoding: 'latin1' } as const;
const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply', 'BISECT_LOG'];

/** Makes a branch with this name, or with a number after it. */
export async function addBranch(git: Git, wanted: string, commit: string): Promise<string> {
  const taken = [...(await git.refs('refs/heads/')).keys()];
  // A branch cannot be a folder of branches too.
  const isBelowBranch = taken.some((ref) => `refs/heads/${wanted}`.startsWith(`${ref}/`));
  const name = firstFree(isBelowBranch ? wanted.replaceAll('/', '-') : wanted, (other) =>
    taken.some((ref) => `${ref}/`.startsWith(`refs/heads/${other}/`)),
  );
  await git.text(['branch', '--no-track', '--', name, commit]);
  return name;
}

/** During a rebase HEAD is detached, and this file names the branch that the rebase will move. */
const rebaseFileIn = (adminDir: string) =>
  ['rebase-merge', 'rebase-apply'].map((folder) => join(adminDir, folder, 'head-name')).find(existsSync);

export function rebasedBranchIn(adminDir: string): string | undefined {
  const file = rebaseFileIn(adminDir);
  return file && /^refs\/heads\/(.+)/.exec(readFileSync(file, 'utf8'))?.[1];
}

/** Moves the files and the index on to a later commit, unless that would lose an uncommitted change or bring back an old one. */
async function carryForward(git: Git, from: string, to: string): Promise<boolean> {
  const log = ['log', '-z', '-m', '--format=', '--name-only', '--no-renames', '--no-show-signature', `${from}..${to}`];
  const touched = new Set(await git.fields(log, RAW_NAMES));
  const status = ['status', '-z', '--porcelain', '--no-renames', '--untracked-files=all', '--ignored=matching'];
  const dirty = (await git.fields(status, RAW_NAMES)).map((line) => line.slice(3));
  const overlap = new Set(dirty.filter((path) => touched.has(path)));
  const input = [...overlap].map((path) => `${path}\0`).join('');
  const stage = (on: Git) => on.text(['update-index', '--add', '--remove', '-z', '--stdin'], { input, ...RAW_NAMES });

  // A change that was committed just as it is in the backup is no obstacle.
  const differing = await using(scratchIndex(git), async (scratch) => {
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

/** The worktree's HEAD is detached at the backup's commit. Gives the branch that it ends up on, and a note if that needs one. */
export async function settleBranch(git: Git, adminDir: string, { name, tip: oldTip }: BranchAtBackup) {
  const tip = await git.commitOf(`refs/heads/${name}`);
  const holder = (await listCheckouts(git)).find(({ branch }) => branch === name);
  const isUnfinished = UNFINISHED.some((file) => existsSync(join(adminDir, file)));

  async function choose(): Promise<{ branch: string; note?: string }> {
    if (!tip) return { branch: await addBranch(git, name, oldTip) };
    if (tip === oldTip && !holder) return { branch: name };
    const mayFollow = !holder && !isUnfinished && (await git.isAncestor(oldTip, tip));
    if (mayFollow && (await carryForward(git, oldTip, tip).catch(() => false)))
      return { branch: name, note: `${git.folder} also has the commits that ${name} has got since the backup.` };
    const branch = await addBranch(git, `${name}-restored`, oldTip);
    const cause = holder ? `is checked out in ${holder.path}` : 'has changed since the backup, and keeps its commits';
    return { branch, note: `${git.folder} is as it was in the backup, on the new branch ${branch}. ${name} ${cause}.` };
  }

  const chosen = await choose();
  const ref = `refs/heads/${chosen.branch}`;
  const rebaseFile = rebaseFileIn(adminDir);
  if (rebaseFile) writeFileSync(rebaseFile, `${ref}\n`);
  else await git.text(['symbolic-ref', 'HEAD', ref]);
  return chosen;
}
