// Links a restored worktree to its repository, which may have changed since the backup. The worktree gets a new admin
// folder (git's `.git/worktrees/NAME`), with the HEAD and the index from the backup.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { copyFile, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { readPathFile } from '@roam/server/code/worktrees/worktree';
import type { Git } from '@roam/server/host/git/git';
import { createScratchIndex, withScratchIndex } from '@roam/server/host/git/scratch-index';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { gitInCheckout, gitOnGitDir } from './git-access.ts';
import { lastKnownCommit, latestCommitInFiles } from './guess-head.ts';
import { addBranch, type BranchAtBackup, readRebasedBranch, restoreBranch } from './restore-branch.ts';

/** git creates these for a new worktree. The old logs and refs are not restored, as they may name deleted objects. */
const NOT_RESTORED = new Set(['HEAD', 'gitdir', 'commondir', 'logs', 'refs', 'reftable']);

/** The files of an admin folder that do not depend on its commit. */
const SETTINGS = ['config.worktree', 'info', 'roam-set-up'];

/** The files in which an unfinished merge, rebase or cherry-pick names commits. */
const COMMIT_LISTS = [
  ...['ORIG_HEAD', 'MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'REBASE_HEAD'],
  ...['rebase-merge', 'rebase-apply'].flatMap((folder) =>
    ['onto', 'orig-head', 'autostash'].map((name) => join(folder, name)),
  ),
];

export interface RelinkRequest {
  record: WorktreeRecord;
  /** The backup's copy of the git folder. Format 1 has no copy of a repository that is outside the home. */
  savedGitDir: string | undefined;
  /** The `.git` files of the worktree's submodules. */
  submoduleLinks: string[];
  /** Two paths: the worktree's at the time of the backup, and where this restore has moved the worktree it replaced. */
  earlierPaths: string[];
  backedUpAt: string;
  scratchFolder: string;
}

interface HeadAtBackup {
  commit: string;
  branch: BranchAtBackup | undefined;
}

const readLines = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);

async function readSavedHead(savedAdmin: string): Promise<HeadAtBackup | undefined> {
  const saved = gitOnGitDir(savedAdmin);
  const commit = await saved.commitOf('HEAD');
  const name = (await saved.branch()) ?? readRebasedBranch(savedAdmin);
  const tip = name && (await saved.commitOf(`refs/heads/${name}`));
  return commit ? { commit, branch: name && tip ? { name, tip } : undefined } : undefined;
}

async function guessHead(repository: Git, { record, backedUpAt }: RelinkRequest): Promise<HeadAtBackup | undefined> {
  const name = record.seen ? record.seen.branch : record.branch;
  const commit = await lastKnownCommit(repository, record, name, backedUpAt);
  return commit ? { commit, branch: name ? { name, tip: commit } : undefined } : undefined;
}

/** Copies the objects that the worktree needs and the repository no longer has. */
async function copyMissingObjects(repository: Git, savedAdmin: string, { start, baseCommit }: WorktreeRecord) {
  const saved = gitOnGitDir(savedAdmin);
  const wanted = ['HEAD', start, baseCommit, ...COMMIT_LISTS.flatMap((name) => readLines(join(savedAdmin, name)))];
  const present = [...(await repository.refs('refs/heads/', 'refs/remotes/')).values()].map((tip) => `^${tip}`);
  const list = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing'];
  const needed = await saved.text([...list, '--single-worktree', '--indexed-objects', '--stdin'], {
    input: `${[...wanted, ...present].join('\n')}\n`,
  });
  const states = await repository.lines(['cat-file', '--batch-check'], { input: `${needed}\n` });
  const missing = states.flatMap((line) => /^(\w+) missing$/.exec(line)?.[1] ?? []);
  if (missing.length === 0) return;
  const pack = join(repository.folder, 'objects/pack/pack');
  await saved.text(['pack-objects', '--quiet', pack], { input: `${missing.join('\n')}\n` });
}

/**
 * git lets only one worktree have a branch checked out. So this detaches the HEAD of the worktree that the restored one
 * replaces, unless that is the original and is still in use at another path. Commits that would be lost get a branch.
 */
async function detachReplacedWorktrees(repository: Git, { record, earlierPaths }: RelinkRequest): Promise<string[]> {
  const parent = join(record.gitDir, 'worktrees');
  const [original] = earlierPaths;
  const notes: string[] = [];
  for (const admin of existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : []) {
    const path = dirname(readPathFile(join(admin, 'gitdir')) ?? '');
    const isThere = path !== record.path && existsSync(join(path, '.git'));
    if (![record.path, ...earlierPaths].includes(path) || (path === original && isThere)) continue;

    const head = await gitOnGitDir(admin).commitOf('HEAD');
    if (head && !(await repository.text(['for-each-ref', '--count=1', '--contains', head, 'refs/heads/']))) {
      const branch = await addBranch(repository, `${basename(path)}-before-restore`, head);
      notes.push(`${path} had commits that were on no branch. They are now on ${branch}.`);
    }
    if (head) await gitOnGitDir(admin).text(['update-ref', '--no-deref', 'HEAD', head]);
    if (isThere) continue;
    // The submodules' repositories in the admin folder may have newer commits, so the folder stays until git prunes it.
    if (existsSync(join(admin, 'modules'))) await writeFile(join(admin, 'gitdir'), `${path}.before-restore/.git\n`);
    else await rm(admin, { recursive: true });
  }
  return notes;
}

/** git can add a worktree only in an empty folder. So it is added in a scratch folder, and its links are then redirected. */
async function addAdminFolder(
  repository: Git,
  { record, scratchFolder }: RelinkRequest,
  commit: string,
): Promise<string> {
  const empty = join(await mkdtemp(join(scratchFolder, 'link-')), basename(record.path));
  await repository.text(['worktree', 'add', '--quiet', '--no-checkout', '--detach', empty, commit]);
  const adminDir = await gitInCheckout(empty).text(['rev-parse', '--absolute-git-dir']);
  await writeFile(join(adminDir, 'gitdir'), `${join(record.path, '.git')}\n`);
  await writeFile(join(record.path, '.git'), `gitdir: ${adminDir}\n`);
  return adminDir;
}

/** Points each submodule at its repository in the new admin folder. If that is missing, its files become plain files. */
async function relinkSubmodules(adminDir: string, links: string[]): Promise<void> {
  for (const link of links.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())) {
    const within = /\/worktrees\/[^/]+\/(modules\/.+)/.exec(readFileSync(link, 'utf8'))?.[1];
    const gitDir = within && join(adminDir, within);
    if (gitDir && existsSync(gitDir)) {
      await writeFile(link, `gitdir: ${gitDir}\n`);
      await gitOnGitDir(adminDir).text(['config', '--file', join(gitDir, 'config'), 'core.worktree', dirname(link)]);
    } else if (gitDir) {
      await rm(link);
    }
  }
}

/** For format 1: copies the usable files of the current admin folder. The index is usable only if it predates the backup. */
async function copyCurrentAdminFiles(
  { record, backedUpAt, scratchFolder }: RelinkRequest,
  commit: string,
): Promise<string> {
  const folder = await mkdtemp(join(scratchFolder, 'admin-'));
  const present = (name: string) => join(record.adminDir, name);
  for (const name of SETTINGS.filter((name) => existsSync(present(name))))
    await cp(present(name), join(folder, name), { recursive: true });
  const changedAt = statSync(present('index'), { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY;
  if (changedAt <= Date.parse(backedUpAt) && (await gitOnGitDir(record.adminDir).commitOf('HEAD')) === commit)
    await copyFile(present('index'), join(folder, 'index'));
  return folder;
}

/** For format 1: the agent may have committed after roam last saw its HEAD, so later commits are compared with the files. */
async function refineGuess(git: Git, { commit, branch }: HeadAtBackup, hasIndex: boolean): Promise<HeadAtBackup> {
  if (!hasIndex) await git.text(['reset', '--quiet', '--mixed']);
  const tip = branch && (await git.commitOf(`refs/heads/${branch.name}`));
  if (!branch || !tip || tip === commit) return { commit, branch };
  const files = await withScratchIndex(createScratchIndex(git), async (scratch) => {
    await scratch.attempt(['add', '--all', '--ignore-errors']);
    return scratch.text(['write-tree']);
  });
  const latest = await latestCommitInFiles(git, commit, tip, files);
  if (latest !== commit) await git.text(['reset', '--quiet', '--mixed', latest]);
  return { commit: latest, branch: { name: branch.name, tip: latest } };
}

/** Returns the worktree's new record, and notes for the user. Throws if the worktree cannot be linked. */
export async function relinkWorktree(request: RelinkRequest): Promise<{ record: WorktreeRecord; notes: string[] }> {
  const { record, savedGitDir } = request;
  const repository = gitOnGitDir(record.gitDir);
  const savedAdmin = savedGitDir && join(savedGitDir, 'worktrees', basename(record.adminDir));
  let head = await (savedAdmin ? readSavedHead(savedAdmin) : guessHead(repository, request));
  if (!head) throw new Error(`${record.mainPath} does not have its commits`);
  if (savedAdmin) await copyMissingObjects(repository, savedAdmin, record);
  const source = savedAdmin ?? (await copyCurrentAdminFiles(request, head.commit));

  const notes = await detachReplacedWorktrees(repository, request);
  const adminDir = await addAdminFolder(repository, request, head.commit);
  const filter = (path: string) => !NOT_RESTORED.has(relative(source, path));
  await cp(source, adminDir, { recursive: true, verbatimSymlinks: true, filter });
  await relinkSubmodules(adminDir, request.submoduleLinks);
  const git = gitInCheckout(record.path);
  if (!savedAdmin) head = await refineGuess(git, head, existsSync(join(source, 'index')));

  const restored = head.branch && (await restoreBranch(git, adminDir, head.branch));
  if (restored?.note) notes.push(restored.note);
  if (!restored || restored.branch === head.branch?.name) return { record: { ...record, adminDir }, notes };
  const { branch } = restored;
  const seen = record.seen && { ...record.seen, branch };
  return { record: { ...record, adminDir, branch, ownsBranch: true, seen }, notes };
}
