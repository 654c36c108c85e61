// Writes a checkpoint's commit. `git fast-import` starts from HEAD's tree and applies the changes, so its cost follows
// the number of changed files, and not the size of the repository.

import { createHash } from 'node:crypto';
import type { Git } from '../../host/git/git.ts';
import { quotePath } from '../worktrees/converted-files.ts';
import { CHECKPOINT_FLAGS, type Manifest, NO_MODE, RAW } from './format.ts';
import type { Operation } from './operation.ts';
import type { TreeEntry } from './status.ts';

export interface Contents {
  /** HEAD's tree, or the empty tree. */
  headTree: string;
  /** How the index differs from HEAD. */
  staged: TreeEntry[];
  /** How the files differ from the index. */
  unstaged: TreeEntry[];
  exact: TreeEntry[];
  operation: Operation;
  manifest: Manifest;
  /** The commits that the checkpoint must keep from being pruned. */
  needs: string[];
}

export interface Previous {
  id: string;
  subject: string;
}

/** The oldest date puts checkpoints last in `git log --all`. */
const COMMITTER = 'committer roam <roam@localhost> 1 +0000';

const data = (text: string) => `data ${text.length}\n${text}`;

/** Deletions come first, because deleting a path also deletes a folder that has just taken its place. */
function changeCommands(folder: string, entries: TreeEntry[]): string[] {
  const inFolder = (path: string) => quotePath(`${folder}/${path}`);
  return [
    ...entries.flatMap(({ mode, path }) => (mode === NO_MODE ? `D ${inFolder(path)}` : [])),
    ...entries.flatMap(({ mode, id, path }) => (mode === NO_MODE ? [] : `M ${mode} ${id} ${inFolder(path)}`)),
  ];
}

function treeCommands({ headTree, staged, unstaged, exact, operation, manifest }: Contents): string {
  return [
    'deleteall',
    `M 040000 ${headTree} index`,
    `M 040000 ${headTree} files`,
    ...changeCommands('index', staged),
    ...changeCommands('files', staged),
    ...changeCommands('files', unstaged),
    ...changeCommands('exact', exact),
    ...[...operation].map(([path, text]) => `M 100644 inline ${quotePath(`operation/${path}`)}\n${data(text)}`),
    `M 100644 inline manifest.json\n${data(JSON.stringify(manifest))}`,
  ].join('\n');
}

/** Returns the commit's id. If nothing has changed since the previous checkpoint, that one serves again. */
export async function commitCheckpoint(git: Git, ref: string, previous: Previous | undefined, contents: Contents) {
  const commands = treeCommands(contents);
  const subject = `roam checkpoint ${createHash('sha256').update(commands).digest('hex').slice(0, 32)}`;
  if (subject === previous?.subject) return previous.id;

  const parents = [...new Set([previous?.id ?? [], contents.needs].flat())];
  const input = [
    ...[`commit ${ref}`, 'mark :1', COMMITTER, data(subject)],
    ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}`),
    ...[commands, '', 'get-mark :1', 'done', ''],
  ].join('\n');
  const command = [...CHECKPOINT_FLAGS, '-c', 'core.ignoreCase=false', 'fast-import', '--quiet', '--done'];
  return git.text(command, { ...RAW, input, action: 'save a checkpoint' });
}
