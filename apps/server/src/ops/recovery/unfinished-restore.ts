import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';

/** `roam restore` moves the files that it replaces into a folder whose name starts with this prefix. */
export const BEFORE_RESTORE_PREFIX = 'before-restore-';

/** `roam restore` unpacks the backup into this folder. */
export const restoreStagingFolder = (home: Home) => join(home.root, '.restoring');

/** This file exists while `roam restore` is changing the home. If it is left over, the restore was interrupted. */
export const restoreMarkerFile = (home: Home) => join(home.root, 'restore.unfinished');

/**
 * Throws if a restore was interrupted, since in a half-restored home an agent could commit old files over newer
 * commits. The caller must hold the home's lock.
 */
export function refuseUnfinishedRestore(home: Home): void {
  rmSync(restoreStagingFolder(home), { recursive: true, force: true });
  if (!existsSync(restoreMarkerFile(home))) return;
  throw new RoamError(
    'not-ready',
    `A restore into ${home.root} was cut off halfway.`,
    `Run \`roam restore --force\` again. If the backup is gone, delete ${restoreMarkerFile(home)} and check each worktree.`,
  );
}
