// Works out which files a restore deletes, writes and leaves alone.

import type { Git } from '../../host/git/git.ts';
import { coveredBy, GITLINK, type Manifest, NO_MODE, RAW, readManifest } from './format.ts';

export interface FilePlan {
  deletions: string[];
  /** `isNew` means that the first checkpoint has no file at this path. */
  writes: { path: string; isNew: boolean }[];
  /** These differ, but one of the checkpoints does not hold them. */
  leftAlone: string[];
  current: Manifest;
  target: Manifest;
}

/** Plans the change from the checkpoint `from`, which is the checkout as it is, to the checkpoint `to`. */
export async function planFiles(git: Git, from: string, to: string): Promise<FilePlan> {
  const flags = ['-r', '-z', '--raw', '--no-renames', '--ignore-submodules=none'];
  const [current, target, fields] = await Promise.all([
    readManifest(git, from),
    readManifest(git, to),
    git.fields(['diff-tree', ...flags, from, to, '--', 'files/', 'exact/'], RAW),
  ]);
  // A path whose exact bytes alone differ has no modes.
  const changes = new Map<string, string[]>();
  for (let index = 0; index < fields.length; index += 2) {
    const [, folder, path = ''] = /^(\w+)\/(.*)/s.exec(fields[index + 1] ?? '') ?? [];
    if (folder === 'files') changes.set(path, fields[index]?.slice(1).split(' ', 2) ?? []);
    else if (!changes.has(path)) changes.set(path, []);
  }

  const leftOut = [...current.leftOut, ...target.leftOut];
  const isLeftOut = coveredBy(leftOut);
  const wasIgnored = coveredBy(target.ignored);
  const wasAbsent = coveredBy(target.absent);
  const plan: FilePlan = { deletions: [], writes: [], leftAlone: leftOut, current, target };
  for (const [path, [oldMode, newMode]] of changes) {
    if (isLeftOut(path)) continue;
    // A submodule is a repository of its own, with work that no checkpoint holds.
    if (oldMode === GITLINK) plan.leftAlone.push(`${path}/`);
    else if (newMode !== NO_MODE) plan.writes.push({ path, isNew: oldMode === NO_MODE });
    // A file such as .env is not new just because a later turn took it out of .gitignore.
    else if (!wasIgnored(path) || wasAbsent(path)) plan.deletions.push(path);
  }
  return { ...plan, leftAlone: [...new Set(plan.leftAlone)].sort() };
}
