// Joins a restored worktree to a repository that may have changed since the backup. The worktree gets a new admin folder
// (its own folder within the repository's), with the backup's HEAD and index.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { copyFile, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { pathIn } from '@roam/server/code/worktrees/worktree';
import type { Git } from '@roam/server/host/git/git';
import { scratchIndex, using } from '@roam/server/host/git/scratch-index';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { gitIn, gitOn } from './git-access.ts';
import { lastKnownCommit, latestCommitInFiles } from './guess-head.ts';
import { addBranch, type BranchAtBackup, rebasedBranchIn, settleBranch } from './settle-branch.ts';

/** What git makes for a new worktree. The old logs and refs may name objects that the repository has dropped. */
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

export interface Rejoining {
  record: WorktreeRecord;
  /** The repository's folder as the backup has it. Format 1 has none for a repository outside the home. */
  savedGitDir: string | undefined;
  /** The `.git` files of its submodules. */
  submoduleLinks: string[];
  /** Where the worktree was when the backup was made, and where the one that this restore replaced is now. */
  earlierPaths: string[];
  backedUpAt: string;
  scratchFolder: string;
}

interface HeadAtBackup {
  commit: string;
  branch: BranchAtBackup | undefined;
}

const readLines = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);

async function savedHead(savedAdmin: string): Promise<HeadAtBackup | undefined> {
  const saved = gitOn(savedAdmin);
  const commit = await saved.commitOf('HEAD');
  const name = (await saved.branch()) ?? rebasedBranchIn(savedAdmin);
  const tip = name && (await saved.commitOf(`refs/heads/${name}`));
  return commit ? { commit, branch: name && tip ? { name, tip } : undefined } : undefined;
}

async function guessedHead(repository: Git, { record, backedUpAt }: Rejoining): Promise<HeadAtBackup | undefined> {
  const name = record.seen ? record.seen.branch : record.branch;
  const commit = await lastKnownCommit(repository, record, name, backedUpAt);
  return commit ? { commit, branch: name ? { name, tip: commit } : undefined } : undefined;
}

/** Copies the objects that the worktree needs and the repository no longer has. */
async function copyMissingObjects(repository: Git, savedAdmin: string, { start, baseCommit }: WorktreeRecord) {
  const saved = gitOn(savedAdmin);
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

/** Takes the branch from an earlier self of the worktree, unless that still is where it was. Its commits stay on a branch. */
async function releaseEarlierSelves(repository: Git, { record, earlierPaths }: Rejoining): Promise<string[]> {
  const parent = join(record.gitDir, 'worktrees');
  const [original] = earlierPaths;
  const notes: string[] = [];
  for (const admin of existsSync(parent) ? readdirSync(parent).map((name) => join(parent, name)) : []) {
    const path = dirname(pathIn(join(admin, 'gitdir')) ?? '');
    const isThere = path !== record.path && existsSync(join(path, '.git'));
    if (![record.path, ...earlierPaths].includes(path) || (path === original && isThere)) continue;

    const head = await gitOn(admin).commitOf('HEAD');
    if (head && !(await repository.text(['for-each-ref', '--count=1', '--contains', head, 'refs/heads/']))) {
      const branch = await addBranch(repository, `${basename(path)}-before-restore`, head);
      notes.push(`${path} had commits that were on no branch. They are now on ${branch}.`);
    }
    if (head) await gitOn(admin).text(['update-ref', '--no-deref', 'HEAD', head]);
    if (isThere) continue;
    // Its submodules' repositories may have later commits, so they stay until git prunes them.
    if (existsSync(join(admin, 'modules'))) await writeFile(join(admin, 'gitdir'), `${path}.before-restore/.git\n`);
    else await rm(admin, { recursive: true });
  }
  return notes;
}

/** git adds a worktree only in an empty folder, so it is added elsewhere and its links are pointed here. */
async function addAdminFolder(repository: Git, { record, scratchFolder }: Rejoining, commit: string): Promise<string> {
  const empty = join(await mkdtemp(join(scratchFolder, 'link-')), basename(record.path));
  await repository.text(['worktree', 'add', '--quiet', '--no-checkout', '--detach', empty, commit]);
  const adminDir = await gitIn(empty).text(['rev-parse', '--absolute-git-dir']);
  await writeFile(join(adminDir, 'gitdir'), `${join(record.path, '.git')}\n`);
  await writeFile(join(record.path, '.git'), `gitdir: ${adminDir}\n`);
  return adminDir;
}

/** A submodule's repository is within the admin folder. Without one, its files stay as plain files. */
async function relinkSubmodules(adminDir: string, links: string[]): Promise<void> {
  for (const link of links.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())) {
    const within = /\/worktrees\/[^/]+\/(modules\/.+)/.exec(readFileSync(link, 'utf8'))?.[1];
    const gitDir = within && join(adminDir, within);
    if (gitDir && existsSync(gitDir)) {
      await writeFile(link, `gitdir: ${gitDir}\n`);
      await gitOn(adminDir).text(['config', '--file', join(gitDir, 'config'), 'core.worktree', dirname(link)]);
    } else if (gitDir) {
      await rm(link);
    }
  }
}

/** For format 1: keeps what still fits of the present admin folder. Its index fits only if it has not changed since the backup. */
async function borrowAdminFiles({ record, backedUpAt, scratchFolder }: Rejoining, commit: string): Promise<string> {
  const folder = await mkdtemp(join(scratchFolder, 'admin-'));
  const present = (name: string) => join(record.adminDir, name);
  for (const name of SETTINGS.filter((name) => existsSync(present(name))))
    await cp(present(name), join(folder, name), { recursive: true });
  const changedAt = statSync(present('index'), { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY;
  if (changedAt <= Date.parse(backedUpAt) && (await gitOn(record.adminDir).commitOf('HEAD')) === commit)
    await copyFile(present('index'), join(folder, 'index'));
  return folder;
}

/** For format 1: the agent may have committed after roam last saw its commit. The files tell. */
async function refineGuess(git: Git, { commit, branch }: HeadAtBackup, hasIndex: boolean): Promise<HeadAtBackup> {
  if (!hasIndex) await git.text(['reset', '--quiet', '--mixed']);
  const tip = branch && (await git.commitOf(`refs/heads/${branch.name}`));
  if (!branch || !tip || tip === commit) return { commit, branch };
  const files = await using(scratchIndex(git), async (scratch) => {
    await scratch.attempt(['add', '--all', '--ignore-errors']);
    return scratch.text(['write-tree']);
  });
  const latest = await latestCommitInFiles(git, commit, tip, files);
  if (latest !== commit) await git.text(['reset', '--quiet', '--mixed', latest]);
  return { commit: latest, branch: { name: branch.name, tip: latest } };
}

/** Gives the worktree's new record, and notes for the user. Throws if it cannot be joined. */
export async function rejoin(rejoining: Rejoining): Promise<{ record: WorktreeRecord; notes: string[] }> {
  const { record, savedGitDir } = rejoining;
  const repository = gitOn(record.gitDir);
  const savedAdmin = savedGitDir && join(savedGitDir, 'worktrees', basename(record.adminDir));
  let head = await (savedAdmin ? savedHead(savedAdmin) : guessedHead(repository, rejoining));
  if (!head) throw new Error(`${record.mainPath} does not have its commits`);
  if (savedAdmin) await copyMissingObjects(repository, savedAdmin, record);
  const source = savedAdmin ?? (await borrowAdminFiles(rejoining, head.commit));

  const notes = await releaseEarlierSelves(repository, rejoining);
  const adminDir = await addAdminFolder(repository, rejoining, head.commit);
  const filter = (path: string) => !NOT_RESTORED.has(relative(source, path));
  await cp(source, adminDir, { recursive: true, verbatimSymlinks: true, filter });
  await relinkSubmodules(adminDir, rejoining.submoduleLinks);
  const git = gitIn(record.path);
  if (!savedAdmin) head = await refineGuess(git, head, existsSync(join(source, 'index')));

  const settled = head.branch && (await settleBranch(git, adminDir, head.branch));
  if (settled?.note) notes.push(settled.note);
  if (!settled || settled.branch === head.branch?.name) return { record: { ...record, adminDir }, notes };
  const { branch } = settled;
  const seen = record.seen && { ...record.seen, branch };
  return { record: { ...record, adminDir, branch, ownsBranch: true, seen }, notes };
}
