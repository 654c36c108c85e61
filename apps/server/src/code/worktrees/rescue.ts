// Keeps a worktree's work in its repository, so that the worktree can go.

import { basename, join } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import type { CleanUp } from '@roam/protocol/repos';
import { join as shellJoin } from 'shlex';
import { AS_ROAM, commitAsRoam, commitsOf, movesOf } from '../../host/git/history.ts';
import type { Variables } from '../../host/git/program.ts';
import { firstFree } from '../../platform/ids.ts';
import { makeExactCopy, restoreBytesCommand, restoreLfsCommand } from './exact-copy.ts';
import { type Unsaved, writeTrees } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

const RESCUES = 'refs/roam/rescue/';

/** Its log holds commits that were amended, reset or squashed away, until git expires them as it would have anyway. */
const LEFTOVERS = 'refs/roam/removed';

/** On top of HEAD, a commit of what is staged and one of the files. Other tips and stashes are further parents. */
async function snapshot({ git, head, uncommitted, tips, stashes }: Unsaved): Promise<string> {
  const first = head ?? tips[0];
  const committed = first ? await git.text(['rev-parse', `${first}^{tree}`]) : await git.emptyTree();
  const { staged, files } =
    uncommitted.files.length > 0 ? await writeTrees(git, uncommitted) : { staged: committed, files: committed };
  const under =
    staged === committed || staged === files ? first : await commitAsRoam(git, staged, [first], 'Staged changes');
  const others = [...tips, ...stashes.map(({ id }) => id)].filter((other) => other !== first);
  if (under && under === first && files === committed && others.length === 0) return under;
  return commitAsRoam(git, files, [under, ...others], 'Uncommitted changes');
}

interface Destination {
  ref: string;
  mainPath: string;
  /** Where the work is to be checked out again, and the command for that, less its commit. */
  folder: string;
  checkOut: string[];
}

/**
 * Gives the commit for a rescue ref, and the shell lines that restore it. Bytes that the snapshot lacks go in a commit
 * on top of it, which is never checked out: a branch must not get what a filter is there to keep out.
 */
async function commitRescue(unsaved: Unsaved, { ref, mainPath, folder, checkOut }: Destination) {
  const commit = await snapshot(unsaved);
  const { tree, lfsCommit } = await makeExactCopy(unsaved, commit);
  if (!tree && !lfsCommit) return { tip: commit, steps: [shellJoin([...checkOut, ref])] };
  const steps = [
    ...(lfsCommit ? [restoreLfsCommand(mainPath, ref)] : []),
    shellJoin([...checkOut, `${ref}^`]),
    ...(tree ? [restoreBytesCommand(folder, ref)] : []),
  ];
  const message = ['The files, byte for byte', '', 'To get them back:', ...steps, ''].join('\n');
  return { tip: await commitAsRoam(unsaved.git, tree ?? `${commit}^{tree}`, [commit, lfsCommit], message), steps };
}

/** Fails, with nothing deleted, unless all of it is safe. */
export async function rescue(worktree: Worktree, all: Unsaved[], env: Variables): Promise<CleanUp['rescue']> {
  const { path, mainPath } = worktree.record;
  const repository = worktree.shared(env);
  const taken = [...(await repository.refs(RESCUES)).keys()];
  const ref = firstFree(RESCUES + basename(path), (name) =>
    taken.some((other) => other === name || other.startsWith(`${name}.`)),
  );

  const whole =
    (await repository.in(mainPath).answer('config', '--type=bool', 'core.sparseCheckout')) === 'true'
      ? ['-c', 'core.sparseCheckout=false']
      : [];
  const inMain = await repository.in(mainPath).guarded(worktree.isUntrusted).flags();
  const commands: string[] = [];
  for (const [index, unsaved] of all.entries()) {
    const own = index === 0 ? ref : `${ref}.${index}`;
    // Beside the old path, which the next agent with this task would get.
    const folder = unsaved.overlaps ? `${path}.rescued.${index}` : join(`${path}.rescued`, unsaved.path);
    const place = index === 0 ? ['-b', `rescued-${ref.slice(RESCUES.length)}`] : ['--detach'];
    const checkOut = ['git', ...inMain, ...whole, 'worktree', 'add', ...place, folder];
    const { tip, steps } = await commitRescue(unsaved, { ref: own, mainPath, folder, checkOut });
    commands.push(...steps);
    await unsaved.git.text(['update-ref', own, tip]);
    if (index > 0)
      await repository.attempt([
        'fetch',
        '--no-tags',
        '--no-recurse-submodules',
        '--no-write-fetch-head',
        '--',
        unsaved.git.folder,
        `${own}:${own}`,
      ]);
    if ((await repository.commitOf(own)) !== tip) {
      const cause = `The repository at ${unsaved.git.folder} could not be saved; it may be a shallow or partial clone.`;
      throw new RoamError('unsaved-work', cause, 'Push its work or move it out of the worktree, and try again.');
    }
  }
  return { ref, commands };
}

/** git keeps replaced commits for a while in the logs of HEAD and the branch, and both are about to go. */
export async function keepLeftovers(worktree: Worktree, env: Variables): Promise<void> {
  const { path, branch, start } = worktree.record;
  const history = worktree.isIntact() ? worktree.git(env) : undefined;
  const git = worktree.shared(env);
  // An unborn HEAD's log cannot be read.
  if (history && !(await history.commitOf('HEAD'))) await history.attempt(['update-ref', '--no-deref', 'HEAD', start]);
  const moves = [...(history ? await movesOf(history) : []), ...(await movesOf(git, `refs/heads/${branch}`))];
  const tips = [
    start,
    await history?.commitOf('HEAD'),
    await git.commitOf(`refs/heads/${branch}`),
    ...moves.map(({ id }) => id),
  ].filter((tip) => tip !== undefined);
  const lasting = [`--exclude=${branch}`, '--branches', '--tags', `--glob=${RESCUES}*`];
  const loose = new Set((await commitsOf(git, tips, (await worktree.baseTips(git)).all, lasting)).map(({ id }) => id));
  const parents = tips.filter((tip) => loose.has(tip));
  if (parents.length === 0) return;
  const keeper = await commitAsRoam(git, await git.emptyTree(), parents, `What ${basename(path)} left behind`);
  await git.with(AS_ROAM).text(['update-ref', '--create-reflog', '-m', basename(path), LEFTOVERS, keeper]);
}
