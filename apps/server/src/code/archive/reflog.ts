// HEAD's reflog tells roam which commits a session made itself, and so whether its work is merged and may be pushed.
// git deletes it with the worktree, and has no command that writes one. A repository in the reftable format has no such
// file, and roam then takes the commits for someone else's, which is the safe mistake.

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import type { Worktree } from '../worktrees/worktree.ts';

const MAX_ENTRIES = 1000;

const pathOf = ({ record }: Worktree) => join(record.adminDir, 'logs', 'HEAD');

/** Returns the lines of the file, oldest first. */
export const readHeadLog = (worktree: Worktree): Promise<string[] | undefined> =>
  readFile(pathOf(worktree), 'utf8').then(
    (text) => text.split('\n').slice(-MAX_ENTRIES - 1, -1),
    () => undefined,
  );

/** Puts the old entries before those of the new worktree. An entry that names a pruned commit would upset `git fsck`. */
export async function restoreHeadLog(worktree: Worktree, git: Git, entries: string[]): Promise<void> {
  const present = await readHeadLog(worktree);
  if (!present || entries.length === 0) return;
  const idsIn = (entry: string) => entry.split(' ', 2).filter((id) => !/^0+$/.test(id));
  const states = await git.lines(['cat-file', '--batch-check'], { input: `${entries.flatMap(idsIn).join('\n')}\n` });
  const missing = new Set(states.flatMap((line) => /^(\w+) missing$/.exec(line)?.[1] ?? []));
  const kept = entries.filter((entry) => !idsIn(entry).some((id) => missing.has(id)));
  await writeFile(pathOf(worktree), [...kept, ...present, ''].join('\n'));
}
