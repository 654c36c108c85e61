// Finds how a checkout differs from its last commit. git compares the files with the live index, so it reads only the
// files that have changed. It takes no lock, and writes nothing.

import type { Git } from '../../host/git/git.ts';
import { CHECKPOINT_FLAGS, GITLINK, NO_MODE, RAW } from './format.ts';

export interface TreeEntry {
  path: string;
  /** `NO_MODE` means that the path is deleted. */
  mode: string;
  id: string;
}

export interface CheckoutStatus {
  head: string | null;
  staged: TreeEntry[];
  conflicts: string[];
  intentToAdd: string[];
  /** The tracked files that differ from the index, each with its entry in the index. */
  modified: TreeEntry[];
  deleted: string[];
  /** A nested repository is listed as a folder, with a slash at the end. */
  untracked: string[];
  ignored: string[];
  dirtySubmodules: string[];
}

/** Splits a line of `git status --porcelain=v2` into its first `count` words and its path. */
function splitLine(line: string, count: number): { words: string[]; path: string } {
  const words = line.split(' ', count);
  return { words, path: line.slice(words.join(' ').length + 1) };
}

function addChanged(status: CheckoutStatus, line: string): void {
  const { words, path } = splitLine(line, 8);
  const [, [inIndex, onDisk] = '', submodule = '', , mode = '', modeOnDisk, , id = ''] = words;
  if (inIndex !== '.') status.staged.push({ path, mode, id });
  if (onDisk === 'A') status.intentToAdd.push(path);
  if (modeOnDisk === GITLINK && /[MU]/.test(submodule)) status.dirtySubmodules.push(`${path}/`);
  if (onDisk === '.' || (modeOnDisk === GITLINK && mode === GITLINK && submodule[1] !== 'C')) return;
  if (modeOnDisk === NO_MODE) status.deleted.push(path);
  else status.modified.push({ path, mode, id });
}

function addConflict(status: CheckoutStatus, line: string): void {
  const { words, path } = splitLine(line, 10);
  const stages = [1, 2, 3].map((stage) => ({ stage, mode: words[2 + stage] ?? '', id: words[6 + stage] ?? '' }));
  for (const { stage, mode, id } of stages)
    if (mode !== NO_MODE) status.conflicts.push(`${mode} ${id} ${stage}\t${path}`);
  const [, ours = { mode: NO_MODE, id: '' }] = stages;
  // A tree cannot hold a conflict, so the path is left out of the index's tree.
  status.staged.push({ path, mode: NO_MODE, id: '' });
  if (words[6] === NO_MODE) status.deleted.push(path);
  else status.modified.push({ path, mode: ours.mode, id: ours.id });
}

export async function readStatus(git: Git): Promise<CheckoutStatus> {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--ignore-submodules=none'];
  const lines = await git.fields(
    [...CHECKPOINT_FLAGS, 'status', ...flags, '--untracked-files=all', '--ignored=matching'],
    {
      ...RAW,
      action: `look through ${git.folder}`,
    },
  );
  const status: CheckoutStatus = {
    ...{ head: null, staged: [], conflicts: [], intentToAdd: [], modified: [], deleted: [] },
    ...{ untracked: [], ignored: [], dirtySubmodules: [] },
  };
  for (const line of lines) {
    if (line[0] === '#') status.head ??= /^# branch\.oid (\w+)$/.exec(line)?.[1] ?? null;
    if (line[0] === '1') addChanged(status, line);
    if (line[0] === 'u') addConflict(status, line);
    if (line[0] === '?') status.untracked.push(line.slice(2));
    if (line[0] === '!') status.ignored.push(line.slice(2));
  }
  return status;
}

export const isSparse = async (git: Git) =>
  (await git.tryText('config', '--type=bool', 'core.sparseCheckout')) === 'true';

/** Lists the files that the user has told git to overlook. `git status` never reports a change to them. */
export async function readOverlookedFiles(git: Git): Promise<{ assumeUnchanged: string[]; skipWorktree: string[] }> {
  const listing = await git.text([...CHECKPOINT_FLAGS, 'ls-files', '-z', '-v'], RAW);
  const marked = [...listing.matchAll(/(?:^|\0)([hsS]) ([^\0]+)/g)];
  const withTag = (tags: string) => marked.flatMap(([, tag = '', path = '']) => (tags.includes(tag) ? path : []));
  const skipWorktree = withTag('sS');
  // In a sparse checkout git sets that flag itself, and clears it for a file that exists.
  const isSetByGit = skipWorktree.length > 0 && (await isSparse(git));
  return { assumeUnchanged: withTag('hs'), skipWorktree: isSetByGit ? [] : skipWorktree };
}
