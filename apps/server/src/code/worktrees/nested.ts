// A repository within a worktree ends with it, its branches and stashes too.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Git } from '../../host/git/git.ts';
import { autostashes, commitsOf, movesOf, placesLeft } from '../../host/git/history.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { findUncommitted, NO_FILES, type Unsaved } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

/** Gives those that have unsaved work. */
export async function findNested(worktree: Worktree, own: Unsaved): Promise<Unsaved[]> {
  const { path: top, adminDir, start } = worktree.record;
  const found: Unsaved[] = [];
  const visited = new Set<string>();

  async function visit(outer: Unsaved, outerStart: string | undefined, more: string[] = []): Promise<void> {
    const { submodules, strays, embedded } = outer.uncommitted;
    for (const folder of new Set([...submodules, ...strays, ...embedded, ...more])) {
      const path = join(outer.git.folder, folder);
      const git = own.git.in(path).with({ GIT_CEILING_DIRECTORIES: dirname(path) });
      const gitDir = await git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']);
      visited.add(gitDir);
      const isDoomed = [top, adminDir].some((parent) => gitDir.startsWith(`${parent}/`));
      const pinned =
        outerStart && (await outer.git.answer('rev-parse', '--quiet', '--verify', `${outerStart}:${folder}`));
      const unsaved = {
        ...(await historyOf(git, isDoomed, pinned)),
        ...{
          path: join(outer.path, folder),
          uncommitted: await findUncommitted(git),
          overlaps: embedded.includes(folder),
        },
      };
      found.push(unsaved);
      await visit(unsaved, pinned);
    }
  }

  // An agent may keep worktrees of its own in here, in a folder that git ignores.
  const inner = (await listCheckouts(own.git)).filter(({ path }) => path.startsWith(`${top}/`) && existsSync(path));
  await visit(
    own,
    start,
    inner.map(({ path }) => relative(top, path)),
  );

  // A submodule's repository outlasts its checkout.
  for (const gitDir of repositoriesIn(join(adminDir, 'modules')).filter((other) => !visited.has(other))) {
    const name = relative(join(adminDir, 'modules'), gitDir);
    const git = new Git(gitDir, own.git.env, { GIT_DIR: gitDir, GIT_WORK_TREE: gitDir });
    const pinned = await own.git.answer('rev-parse', '--quiet', '--verify', `${start}:${name}`);
    found.push({ ...(await historyOf(git, true, pinned)), path: name, uncommitted: NO_FILES, overlaps: true });
  }
  return found.filter(
    ({ uncommitted, commits, stashes }) => uncommitted.files.length + commits.length + stashes.length > 0,
  );
}

/** `pinned` is the commit that it came with. One that is not doomed is only a checkout of a repository that lasts. */
async function historyOf(git: Git, isDoomed: boolean, pinned: string | undefined) {
  const head = await git.commitOf('HEAD');
  const moves = await movesOf(git);
  // Tags and detached commits that came from its remote need be on none of that remote's branches.
  const made = new Set(moves.filter(({ subject }) => !/^(checkout|clone|reset|$)/.test(subject)).map(({ id }) => id));
  const tagged = await git.lines(['rev-list', '--no-walk', '--tags', '--']);
  const tips = [
    ...(head ? [head] : []),
    ...(isDoomed ? (await git.refs('refs/heads/')).values() : []),
    ...[...placesLeft(moves).detached, ...tagged].filter((tip) => made.has(tip)),
  ];
  const commits = await commitsOf(
    git,
    tips,
    pinned ? [pinned] : [],
    isDoomed ? ['--remotes'] : ['--remotes', '--branches', '--tags'],
  );
  const stashes = [...(isDoomed ? await movesOf(git, 'refs/stash') : []), ...(await autostashes(git))];
  return { git, head, commits, tips, stashes };
}

function repositoriesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (existsSync(join(folder, 'HEAD'))) return [folder, ...repositoriesIn(join(folder, 'modules'))];
  const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.flatMap(({ name }) => repositoriesIn(join(folder, name)));
}
