// A rewind that a killed server left is finished later, when someone may have gone on working in its folder.

import type { Checkpoint } from '../../code/checkpoints/capture.ts';
import { statOnDisk } from '../../code/checkpoints/disk.ts';
import { RAW, readManifest } from '../../code/checkpoints/format.ts';
import { toText } from '../../code/worktrees/trash/files.ts';
import type { Git } from '../../host/git/git.ts';
import type { RewindRecord } from '../../platform/database/records/turn.ts';

/** Maps each file that differs between two checkpoints to its blob in the second. */
async function changedBlobs(git: Git, from: string, to: string): Promise<Map<string, string | undefined>> {
  const fields = await git.fields(['diff-tree', '-r', '-z', '--raw', '--no-renames', from, to, '--', 'files/'], RAW);
  const blobs = new Map<string, string | undefined>();
  for (let index = 0; index < fields.length; index += 2)
    blobs.set(fields[index + 1]?.slice('files/'.length) ?? '', fields[index]?.split(' ')[3]);
  return blobs;
}

/** Throws if finishing the rewind would take back a commit or an edit that was made after it began. */
export async function refuseIfChangedSince(git: Git, { from, to }: RewindRecord, now: Checkpoint): Promise<void> {
  const ends = await Promise.all([from.id, to].map((id) => readManifest(git, id)));
  if (!ends.some(({ head }) => head === now.manifest.head))
    throw new Error('Someone has made a commit since, which finishing it would take off the branch.');

  const [planned, changed] = await Promise.all([changedBlobs(git, from.id, to), changedBlobs(git, from.id, now.id)]);
  for (const [path, blob] of changed) {
    if (!planned.has(path) || planned.get(path) === blob) continue;
    // The rewind itself can leave a file missing or empty, and there is nothing to lose in such a file.
    const stats = await statOnDisk(git, path);
    if (stats?.isFile() && stats.size > 0)
      throw new Error(`Someone has changed ${toText(path)} since, which finishing it would overwrite.`);
  }
}
