import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';

/** Begins the name of the folder into which a restore moves what it replaces. */
export const BEFORE_RESTORE = 'before-restore-';

/** A restore unpacks its backup here. */
export const stagingOf = (home: Home) => join(home.root, '.restoring');

/** This file exists from a restore's first change to its last. */
export const markerOf = (home: Home) => join(home.root, 'restore.unfinished');

/** For a server that has the home's lock. In a half-restored home, an agent could commit old files over later commits. */
export function checkNoRestoreWasCutOff(home: Home): void {
  rmSync(stagingOf(home), { recursive: true, force: true });
  if (!existsSync(markerOf(home))) return;
  throw new RoamError(
    'not-ready',
    `A restore into ${home.root} was cut off halfway.`,
    `Run \`roam restore --force\` again. If the backup is gone, delete ${markerOf(home)} and check each worktree.`,
  );
}
