// Finds the work in a worktree that is neither pushed nor merged. Nothing here uses the network.

import type { Git } from '../../host/git/git.ts';
import { autostashes, type Commit, commitsOf, movesOf, placesLeft } from '../../host/git/history.ts';
import type { Variables } from '../../host/git/program.ts';
import { findNested } from './nested.ts';
import { findUncommitted, NO_FILES, type Unsaved } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

/** Of a worktree that is gone for good, only its branch may be left. */
const gitOf = (worktree: Worktree, env: Variables) => (worktree.isIntact() ? worktree.git(env) : worktree.shared(env));

/** Its commits that are neither merged nor reached by any of `pushed`. */
export async function findUnsavedCommits(worktree: Worktree, env: Variables, pushed: string[]) {
  const git = gitOf(worktree, env);
  const { branch, start } = worktree.record;
  const { all: targets } = await worktree.baseTips(git);
  await worktree.dropUndoneMerges(git, targets);
  const candidates = [...(worktree.isIntact() ? await ownTips(git) : []), await git.commitOf(`refs/heads/${branch}`)];
  const excluded = [start, ...pushed, ...worktree.mergedTips, ...targets];
  const tips: string[] = [];
  for (const tip of new Set(candidates)) {
    if (!tip || (await commitsOf(git, [tip], excluded)).length === 0) continue;
    ((await worktree.mergeOf(git, tip, targets)) ? excluded : tips).push(tip);
  }
  return { tips, commits: await commitsOf(git, tips, excluded) };
}

/** The worktree's own comes first, even if it is empty, and then that of each repository within it. */
export async function findUnsaved(worktree: Worktree, env: Variables, pushed: string[]): Promise<Unsaved[]> {
  const git = gitOf(worktree, env);
  const found = { git, path: '', ...(await findUnsavedCommits(worktree, env, pushed)) };
  if (!worktree.isIntact()) return [{ ...found, head: undefined, uncommitted: NO_FILES, stashes: [] }];

  const stashes = [...(await stashesMadeIn(worktree, git)), ...(await autostashes(git))];
  const own = { ...found, head: await git.commitOf('HEAD'), uncommitted: await findUncommitted(git), stashes };
  return [own, ...(await findNested(worktree, own))];
}

/** What only this worktree's HEAD, its log and its own refs keep. */
async function ownTips(git: Git): Promise<(string | undefined)[]> {
  const { detached } = placesLeft(await movesOf(git));
  const abandoned = new Set(
    (await commitsOf(git, detached, [], ['--branches', '--tags', '--remotes'])).map(({ id }) => id),
  );
  return [
    await git.commitOf('HEAD'),
    ...detached.filter((tip) => abandoned.has(tip)),
    ...(await git.refs('refs/worktree/')).values(),
  ];
}

/** All checkouts share one list of stashes. This one's were made since it was, on a branch or a commit that it had. */
async function stashesMadeIn({ record }: Worktree, git: Git): Promise<Commit[]> {
  const stashes = await movesOf(git, 'refs/stash', '%ct %P%x00%gs');
  if (stashes.length === 0) return [];
  const moves = await movesOf(git);
  const branches = [record.branch, await git.branch(), ...placesLeft(moves).branches];
  return stashes.flatMap(({ id, subject: fields }) => {
    const [origin = '', subject = ''] = fields.split('\0');
    const [seconds, parent] = origin.split(' ');
    const branch = /^(?:WIP on|On) (.+?):/.exec(subject)?.[1];
    const isHere =
      branch === '(no branch)' ? moves.some((move) => move.id === parent) : branch && branches.includes(branch);
    return isHere && Number(seconds) + 1 > Date.parse(record.createdAt) / 1000 ? { id, subject } : [];
  });
}
