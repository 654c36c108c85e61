// Decides where a dispatched agent works, and gets that place ready.

import { isAbsolute, join, normalize } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { Git } from '../git/git.ts';
import { type Location, locate } from '../git/locate.ts';
import type { Variables } from '../git/program.ts';
import { inTurnAt } from '../git/turns.ts';
import type { Repos } from '../repos/repos.ts';
import { realFolder } from '../sessions/folders.ts';
import { perSessionTable } from '../store/per-session.ts';
import { createWorktree, erase } from './create.ts';
import { furnish } from './furnish.ts';
import { chooseStart } from './starting-point.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export const PLACES_TABLE = perSessionTable('places');

/** What is kept of where an agent was put. */
export interface PlaceRecord {
  gitDir?: string;
  /** Two agents with the same one can write over each other's files. */
  checkout: string;
  notes: string[];
}

export interface Place extends PlaceRecord {
  cwd: string;
  /** One that this dispatch made or found, which is in flux until the session is stored. */
  worktree?: Worktree;
}

export interface PlacingParts {
  folder: string;
  repos: Repos;
  worktrees: Worktrees;
}

const bad = (cause: string, remedy: string) => new RoamError('bad-request', cause, remedy);
const choosesStart = ({ base, branch, pr }: Dispatch) => (base ?? branch ?? pr) !== undefined;

/** Checks the choices, and gives the folder that the dispatch is from. */
export function sourceOf({ repos }: PlacingParts, request: Dispatch): string | undefined {
  const { repo, cwd, base, branch, pr, worktree, resume } = request;
  if (worktree === false && choosesStart(request))
    throw bad('--base, --branch and --pr choose what a new worktree starts from.', 'Leave them out, or --no-worktree.');
  if (pr !== undefined && (base ?? branch) !== undefined)
    throw bad('A pull request has its own branch and base.', 'Leave out --base and --branch, or --pr.');
  if (resume === true && worktree !== false && (repo !== undefined || choosesStart(request)))
    throw bad('A new worktree has no latest conversation.', 'Name one: --resume CONVERSATION.');
  if (repo === undefined) return cwd;
  if (cwd !== undefined && (isAbsolute(cwd) || /^(\.\.|~)(\/|$)/.test(normalize(cwd))))
    throw bad(
      'With --repo, --cwd is a folder within the repository.',
      'Give one such as packages/api, or leave it out.',
    );
  const { path } = repos.open(repo);
  return worktree === false ? join(path, cwd ?? '') : path;
}

export async function choosePlace(
  parts: PlacingParts,
  request: Dispatch,
  cwd: string,
  task: string,
  env: Variables,
): Promise<Place> {
  const { repos, worktrees } = parts;
  const git = new Git(cwd, env);
  const isAsked = request.repo !== undefined || choosesStart(request);
  // A conversation belongs to the folder that it was had in.
  const staysPut = request.worktree === false || (request.resume !== undefined && !isAsked);
  const enclosing = worktrees.holding(realFolder(cwd));
  if (enclosing?.record.isOwn && enclosing.isInFlux)
    throw new RoamError(
      'not-ready',
      `The worktree ${enclosing.path} is being made or removed.`,
      'Try again in a moment.',
    );
  if (enclosing?.record.isOwn && (staysPut || !isAsked))
    return { cwd, gitDir: enclosing.record.gitDir, checkout: enclosing.path, notes: [] };

  const location = await locate(git).catch((error) => (staysPut ? undefined : Promise.reject(unreadable(error))));
  if (!location && isAsked && !staysPut) {
    await git.text(['--version']);
    throw new RoamError('unknown-repo', `${cwd} is not in a git repository.`, 'Go to one, or name one with --repo.');
  }
  if (!location) return { cwd, checkout: realFolder(cwd), notes: [] };
  if (enclosing?.record.isOwn && enclosing.record.gitDir !== location.gitDir)
    throw new RoamError(
      'refused',
      `The repository at ${cwd} ends with the worktree around it.`,
      'Add it with `roam repo add URL`.',
    );

  const repo = repos.know(location);
  const here = { cwd, gitDir: location.gitDir, checkout: location.root ?? cwd, notes: [] };
  if (location.isLinked && (staysPut || !isAsked)) return { ...here, worktree: await adopt(worktrees, git, location) };
  if (staysPut) return here;

  const point = await chooseStart(git, location.gitDir, request);
  if (point) {
    const worktree = await createWorktree(worktrees, {
      git,
      location,
      point,
      task,
      parent: join(parts.folder, repo.name),
    });
    const furnished = await furnish(worktree, git, location, point, request).catch((error) =>
      giveUp(worktrees, worktree, env).then(() => Promise.reject(error)),
    );
    return { ...furnished, worktree, gitDir: location.gitDir, checkout: worktree.path };
  }
  const cause = 'The repository has no commit to branch from';
  if (choosesStart(request))
    throw new RoamError('unknown-ref', `${cause}.`, 'Make a first commit, or leave that flag out.');
  return {
    ...here,
    notes: [
      `${cause}, so the agent has no worktree, and works in ${cwd} itself. Make the first commit there with git.`,
    ],
  };
}

/** Undoes what a dispatch that failed has made. */
export async function giveUp(worktrees: Worktrees, worktree: Worktree, env: Variables): Promise<void> {
  if (worktree.record.isOwn) await inTurnAt(worktree.record.gitDir, () => erase(worktrees, worktree, env));
  else worktrees.forget(worktree);
}

function unreadable(error: unknown): unknown {
  if (!(error instanceof RoamError)) return error;
  return new RoamError(error.code, error.message, 'Mend that, or dispatch with --no-worktree.', error.details);
}

/** A worktree of the user's own gets review and landing too. Its base is the main checkout's branch. */
async function adopt(
  worktrees: Worktrees,
  git: Git,
  { root, gitDir, mainPath }: Location,
): Promise<Worktree | undefined> {
  const point = await chooseStart(git.in(mainPath), gitDir, {});
  const [start, branch = null, adminDir] = await Promise.all([
    git.commitOf('HEAD'),
    git.branch(),
    git.text(['rev-parse', '--absolute-git-dir']),
  ]);
  if (!root || !point || !start || worktrees.holding(root)?.path === root) return undefined;
  const { baseCommit, followsRemote, remote } = point;
  return worktrees.add({
    ...{ path: root, gitDir, adminDir, mainPath, isOwn: false, branch, ownsBranch: false, start, baseCommit },
    ...{ base: point.base === branch ? null : point.base, remote, followsRemote, merges: [] },
    createdAt: new Date().toISOString(),
  });
}
