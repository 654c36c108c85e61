// Puts an agent's branch, checkpoints and files into its package. The checkout itself is only read.

import { basename, join } from 'node:path';
import { namePaths } from '@roam/protocol/turn-text';
import { pluralize } from '@roam/protocol/work-text';
import { readOwnBranch } from '../../code/archive/own-branch.ts';
import { readHeadLog } from '../../code/archive/reflog.ts';
import { captureCheckpoint } from '../../code/checkpoints/capture.ts';
import { isFileOrLink } from '../../code/checkpoints/disk.ts';
import { CHECKPOINT_FLAGS, coveredBy, type Manifest, RAW } from '../../code/checkpoints/format.ts';
import type { Checkout } from '../../code/turns/checkouts.ts';
import { listIncludedFiles } from '../../code/worktrees/included-files.ts';
import { findLfsObjects } from '../../code/worktrees/lfs-objects.ts';
import { toRaw, toText } from '../../code/worktrees/trash/files.ts';
import { UNTRUSTED_REF_PREFIX } from '../../code/worktrees/trust.ts';
import { findStashesMadeIn } from '../../code/worktrees/unsaved.ts';
import type { Git } from '../../host/git/git.ts';
import { commitAsRoam, existingCommits, listCommits } from '../../host/git/history.ts';
import { Remote } from '../../host/git/remote.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { bundleRef, PARTS, type Work } from '../package/manifest.ts';
import type { Entry } from '../package/tar.ts';
import { needsSameBranch } from './plan.ts';

/** An agent in the user's main checkout has no worktree record. Its base is then the remote's default branch. */
async function describeWorktree(
  { git, gitDir, worktree }: Checkout,
  session: ManagedSession,
): Promise<Work['worktree']> {
  if (worktree) return { ...worktree.record, isUntrusted: worktree.isUntrusted };
  const { branches, defaultBranch: base = null } = (await (await Remote.of(git, gitDir))?.listLastFetched()) ?? {};
  const start =
    (await git.tryText('merge-base', 'HEAD', branches?.get(base ?? '') ?? 'HEAD')) ??
    (await git.text(['rev-parse', 'HEAD']));
  return {
    ...{ branch: (await git.branch()) ?? null, base, followsRemote: base !== null, start, baseCommit: start },
    ...{ merges: [], isUntrusted: false, createdAt: session.record.createdAt },
  };
}

/** A bundle holds refs, so one commit is made that has all the wanted commits as its parents. Returns the commits in the bundle. */
async function writeBundle(git: Git, file: string, ref: string, wanted: string[], common: string[]): Promise<string[]> {
  const anchor = await commitAsRoam(git, await git.emptyTree(), await existingCommits(git, wanted), 'A move');
  const excluded = await existingCommits(git, common);
  await git.text([...CHECKPOINT_FLAGS, 'update-ref', ref, anchor]);
  try {
    await git.text(['bundle', 'create', '--quiet', file, ref, ...excluded.map((commit) => `^${commit}`)], {
      action: "pack the agent's commits",
    });
  } finally {
    await git.attempt([...CHECKPOINT_FLAGS, 'update-ref', '-d', ref]);
  }
  return (await listCommits(git, [anchor], excluded)).map(({ id }) => id);
}

/** The included files, and those that a checkpoint leaves out for their size, their number or their permissions. */
async function listLooseFiles({ git, worktree }: Checkout, { leftOut }: Manifest): Promise<string[]> {
  const untracked = await git.fields(['ls-files', '-z', '--others', '--exclude-standard'], RAW);
  const { mainPath = git.folder, pullRequest } = worktree?.record ?? {};
  // As at a dispatch, a pull request's own list is never used.
  const included = await listIncludedFiles(git, pullRequest === undefined ? [mainPath, git.folder] : [mainPath], RAW);
  const files: string[] = [];
  for (const path of new Set([...leftOut, ...untracked.filter(coveredBy(leftOut)), ...included]))
    if (await isFileOrLink(git, path)) files.push(path);
  return files;
}

async function describeWhatStays({ git, worktree }: Checkout, { leftOut }: Manifest, files: string[]) {
  const isCarried = (path: string) =>
    files.some((file) => file === path || (path.endsWith('/') && file.startsWith(path)));
  const nested = leftOut.filter((path) => !isCarried(path)).map(toText);
  const stashes = worktree ? await findStashesMadeIn(worktree, git) : [];
  return [
    ...(nested.length > 0 ? [`These nested repositories did not move: ${namePaths(nested)}.`] : []),
    ...(stashes.length > 0
      ? [`Its git stash (${pluralize(stashes.length, 'item')}) stays in the old machine's repository.`]
      : []),
    ...(worktree?.record.isOwn ? [] : [`It worked in your own checkout, ${git.folder}, which is left as it is.`]),
  ];
}

/** `common` are commits that the target has. The bundle is written to `folder`. */
export async function packWork(checkout: Checkout, session: ManagedSession, common: string[], folder: string) {
  const { git, gitDir, worktree } = checkout;
  const { id: checkpoint, manifest } = await captureCheckpoint(git, session.id);
  const described = await describeWorktree(checkout, session);
  const ownBranch = await readOwnBranch(described, git);
  const remote = await Remote.of(git, gitDir);
  const work: Work = {
    checkpoint,
    folderName: worktree?.record.isOwn ? basename(git.folder) : session.name,
    needsSameBranch: await needsSameBranch(checkout),
    worktree: described,
    untrustedCommits: [...(await git.refs('--merged=HEAD', UNTRUSTED_REF_PREFIX)).values()],
    headLog: (worktree && (await readHeadLog(worktree))) ?? [],
    ownBranch: ownBranch && {
      tip: ownBranch.tip,
      upstream: ownBranch.upstream.remote === remote?.name ? ownBranch.upstream.merge : undefined,
    },
  };

  const bundle = join(folder, PARTS.bundle);
  const { start, baseCommit, merges } = described;
  const wanted = [
    checkpoint,
    start,
    baseCommit,
    ownBranch?.tip ?? [],
    merges.flatMap(({ tip, at = tip }) => [tip, at]),
  ];
  const commits = await writeBundle(git, bundle, bundleRef(session.id), wanted.flat(), common);
  const files = await listLooseFiles(checkout, manifest);
  const entries: Entry[] = [
    { name: PARTS.bundle, path: toRaw(bundle) },
    ...(await findLfsObjects(git, commits)).map((path) => ({
      name: join(PARTS.lfs, basename(path)),
      path: toRaw(path),
    })),
    ...files.map((path) => ({ name: join(PARTS.files, path), path: join(toRaw(git.folder), path) })),
  ];
  return { work, entries, notes: await describeWhatStays(checkout, manifest, files) };
}
