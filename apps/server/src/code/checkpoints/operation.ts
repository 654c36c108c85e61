// An unfinished merge, rebase, cherry-pick or revert lives in a few small files in the checkout's git folder.

import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { RAW } from './format.ts';

const FILES = [
  'MERGE_HEAD',
  'MERGE_MSG',
  'MERGE_MODE',
  'MERGE_AUTOSTASH',
  'SQUASH_MSG',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
];
const REBASE_FOLDERS = ['rebase-merge', 'rebase-apply'];
const FOLDERS = [...REBASE_FOLDERS, 'sequencer'];
const ALL = [...FILES, 'REBASE_HEAD', ...FOLDERS];

/** The files that name commits which the operation needs, and which no branch may have. */
const NAMES_COMMITS = /^(\w+_HEAD|MERGE_AUTOSTASH|rebase-\w+\/(orig-head|onto|autostash))$/;

/** The contents of those files, by their paths within the git folder. */
export type Operation = Map<string, string>;

export async function readOperation(gitDir: string): Promise<Operation> {
  const present = (await readdir(gitDir)).filter((name) => ALL.includes(name));
  const operation: Operation = new Map();
  for (const name of present) {
    const inside = FOLDERS.includes(name) ? await readdir(join(gitDir, name), { withFileTypes: true }) : undefined;
    const paths = inside?.flatMap((entry) => (entry.isFile() ? `${name}/${entry.name}` : [])) ?? [name];
    for (const path of paths) operation.set(path, await readFile(join(gitDir, path), RAW));
  }
  return operation;
}

export const commitsNamedIn = (operation: Operation) =>
  [...operation].flatMap(([path, text]) => (NAMES_COMMITS.test(path) && text.match(/^[\da-f]{40,}$/gm)) || []);

/** During a rebase HEAD is detached, and the branch stays where it was until the end. */
export function findRebasedBranch(operation: Operation): { ref: string; tip: string } | undefined {
  const read = (name: string) =>
    REBASE_FOLDERS.map((folder) => operation.get(`${folder}/${name}`))
      .find(Boolean)
      ?.trim();
  const [ref, tip] = [read('head-name'), read('orig-head')];
  return ref?.startsWith('refs/heads/') && tip ? { ref: Buffer.from(ref, 'latin1').toString(), tip } : undefined;
}

export async function readSavedOperation(git: Git, checkpoint: string): Promise<Operation> {
  const paths = await git.fields(['ls-tree', '-r', '-z', '--name-only', '--full-tree', checkpoint, '--', 'operation/']);
  const operation: Operation = new Map();
  for (const path of paths) {
    const name = path.slice('operation/'.length);
    // Whoever can write to the repository can make a commit with any path in it.
    if (!ALL.includes(name.split('/')[0] ?? '') || name.includes('..')) continue;
    operation.set(name, (await git.attempt(['cat-file', 'blob', `${checkpoint}:${path}`], RAW)).stdout);
  }
  return operation;
}

export async function writeOperation(gitDir: string, operation: Operation): Promise<void> {
  for (const name of ALL) await rm(join(gitDir, name), { recursive: true, force: true });
  for (const [path, text] of operation) {
    await mkdir(dirname(join(gitDir, path)), { recursive: true });
    await writeFile(join(gitDir, path), text, RAW);
  }
}
