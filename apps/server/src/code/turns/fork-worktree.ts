// Makes the worktree of a fork: a new branch from the same base as its source, with a checkpoint's commits and files.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { namePaths } from '@roam/protocol/turn-text';
import { Git } from '../../host/git/git.ts';
import type { RepoLocation } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import type { WorktreeRecord } from '../../platform/database/records/code.ts';
import { deleteCheckpoints } from '../checkpoints/capture.ts';
import { readManifest, treeOf } from '../checkpoints/format.ts';
import { fillFromCheckpoint } from '../checkpoints/restore.ts';
import { type ChooseWorkdirDeps, rollBackWorktree, type Workdir } from '../worktrees/choose-workdir.ts';
import { createWorktree } from '../worktrees/create.ts';
import { populateWorktree } from '../worktrees/populate.ts';
import { chooseStartingPoint, type StartingPoint } from '../worktrees/starting-point.ts';
import { refuseCopiedAgentSettings } from '../worktrees/trust.ts';
import { isUntrusted } from '../worktrees/worktree.ts';

export interface ForkPlace {
  sessionId: string;
  checkpoint: string;
  /** The source's checkout, or the main checkout if that has gone. The included files are copied from there. */
  folder: string;
  /** The agent's folder within the checkout. */
  subfolder: string;
  source: WorktreeRecord | undefined;
  isTrusted: boolean;
  /** Runs once the worktree is ready. If it throws, the worktree is removed again. */
  whenReady(cwd: string): Promise<void>;
}

/**
 * roam takes the commits before a worktree's `start` to be kept elsewhere. The source's commits may go with the source,
 * so the fork starts where the source did, and those commits count as the fork's own work.
 */
async function startingPointOf(
  git: Git,
  { gitDir }: RepoLocation,
  { source, checkpoint }: ForkPlace,
): Promise<StartingPoint> {
  if (source) {
    const { start, base, baseCommit, followsRemote, remote } = source;
    return { start, base, baseCommit, followsRemote, remote, remoteBranches: [], notes: [] };
  }
  const [point, { head }] = await Promise.all([chooseStartingPoint(git, gitDir, {}), readManifest(git, checkpoint)]);
  const start = point && head && (await git.tryText('merge-base', point.start, head));
  if (point && start) return { ...point, start, baseCommit: start };
  throw new RoamError(
    'unknown-ref',
    'At that turn the repository had no commit to branch from.',
    'Fork from a turn after the first commit.',
  );
}

export async function makeForkWorktree(
  deps: ChooseWorkdirDeps,
  place: ForkPlace,
  task: string,
  env: Variables,
): Promise<Workdir> {
  const { sessionId, checkpoint, folder, source } = place;
  const isFromUntrusted = source !== undefined && isUntrusted(source);
  const git = new Git(folder, env).guardedIf(isFromUntrusted);
  const found = existsSync(folder) ? await deps.host.findRepository(git) : undefined;
  if (!found)
    throw new RoamError('missing-folder', `The repository at ${folder} is gone.`, 'If it was moved, move it back.');
  const location = { ...found, prefix: place.subfolder };
  const point = await startingPointOf(git, location, place);
  const staysUntrusted = isFromUntrusted && !place.isTrusted;
  if (staysUntrusted)
    refuseCopiedAgentSettings(
      await git.fields(['diff-tree', '-r', '-z', '--name-only', point.start, await treeOf(git, checkpoint)]),
      folder,
    );

  const parent = join(deps.folder, deps.repos.register(location).name);
  const worktree = await createWorktree(deps, { git, location, point, task, parent, isUntrusted: staysUntrusted });
  try {
    worktree.update({ merges: source?.merges ?? [] });
    const populated = await populateWorktree(worktree, git, location, point, {}, async (inside) => {
      const missing = await fillFromCheckpoint(inside, sessionId, checkpoint);
      return missing.length > 0 ? [`The fork lacks what its checkpoint left out: ${namePaths(missing)}.`] : [];
    });
    await place.whenReady(populated.cwd);
    return { ...populated, worktree, gitDir: location.gitDir, checkout: worktree.path };
  } catch (error) {
    await deleteCheckpoints(git, sessionId).catch(() => {});
    throw await rollBackWorktree(deps, worktree, env, error);
  }
}
