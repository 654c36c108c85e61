// Decides where a dispatched agent works, and gets that place ready.

import { isAbsolute, join, normalize } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { Git } from '../../host/git/git.ts';
import type { Location } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import type { Host } from '../../host/host.ts';
import type { WorkdirRecord } from '../../platform/database/records/code.ts';
import { realFolder } from '../../platform/folders.ts';
import { createWorktree } from './create.ts';
import { abandon, type EraseDeps } from './erase.ts';
import { furnish } from './populate.ts';
import { chooseStart } from './starting-point.ts';
import { startsFromFork } from './trust.ts';
import type { Worktree } from './worktree.ts';
import type { Worktrees } from './worktrees.ts';

export interface Place extends WorkdirRecord {
  cwd: string;
  /** One that this dispatch made or found, which is in flux until the session is stored. */
  worktree?: Worktree;
}

export interface PlacingDeps extends EraseDeps {
  /** The folder that new worktrees are made in. */
  folder: string;
  host: Host;
}

/** A dispatch, with what the server knows of who asks for it. */
export interface PlacementRequest extends Dispatch {
  /** An agent in an untrusted worktree asks. */
  isFromUntrusted?: boolean;
}

const bad = (cause: string, remedy: string) => new RoamError('bad-request', cause, remedy);
const choosesStart = ({ base, branch, pr }: Dispatch) => (base ?? branch ?? pr) !== undefined;

/** Checks the choices, and gives the folder that the dispatch is from. */
export function sourceFolder({ repos }: PlacingDeps, request: Dispatch): string | undefined {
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
  deps: PlacingDeps,
  request: PlacementRequest,
  { cwd, task, env }: { cwd: string; task: string; env: Variables },
  hasAgent: (checkout: string) => boolean,
): Promise<Place> {
  const { repos, worktrees } = deps;
  const isAsked = request.repo !== undefined || choosesStart(request);
  // A conversation belongs to the folder that it was had in.
  const staysPut = request.worktree === false || (request.resume !== undefined && !isAsked);
  const enclosing = worktrees.holding(realFolder(cwd));
  const git = new Git(cwd, env, {}, enclosing?.isUntrusted ? enclosing.path : undefined);
  /** An agent works in a worktree that it is started in, unless another agent does already. */
  const joins = (checkout: string) => staysPut || (!isAsked && !hasAgent(checkout));
  const inEnclosing = ({ path, record }: Worktree) => ({ cwd, gitDir: record.gitDir, checkout: path, notes: [] });
  if (enclosing?.record.isOwn && enclosing.isInFlux)
    throw new RoamError(
      'not-ready',
      `The worktree ${enclosing.path} is being made or removed.`,
      'Try again in a moment.',
    );
  if (enclosing?.record.isOwn && joins(enclosing.path)) return inEnclosing(enclosing);

  const location = await deps.host
    .findRepository(git)
    .catch((error) => (staysPut ? undefined : Promise.reject(unreadable(error))));
  if (!location && isAsked && !staysPut) {
    await git.text(['--version']);
    throw new RoamError('unknown-repo', `${cwd} is not in a git repository.`, 'Go to one, or name one with --repo.');
  }
  // In a folder that the worktree ignores, or in a repository within it, there is nothing to branch from.
  if (enclosing?.record.isOwn && !isAsked && location?.gitDir !== enclosing.record.gitDir)
    return inEnclosing(enclosing);
  if (!location) return { cwd, checkout: realFolder(cwd), notes: [] };
  if (enclosing?.record.isOwn && enclosing.record.gitDir !== location.gitDir)
    throw new RoamError(
      'refused',
      `The repository at ${cwd} ends with the worktree around it.`,
      'Add it with `roam repo add URL`.',
    );

  const repo = repos.know(location);
  const here = { cwd, gitDir: location.gitDir, checkout: location.root ?? cwd, notes: [] };
  if (location.isLinked && joins(here.checkout)) return { ...here, worktree: await adopt(worktrees, git, location) };
  if (staysPut) return here;

  const point = await chooseStart(git, location.gitDir, request);
  if (point) {
    const { gitDir } = location;
    const siblings = worktrees.own().filter(({ record }) => record.gitDir === gitDir);
    const isFromFork = await startsFromFork({ git, gitDir, point, siblings, isTrusted: request.trust === true });
    const worktree = await createWorktree(deps, {
      ...{ git, location, point, task },
      isUntrusted: isFromFork || request.isFromUntrusted === true,
      parent: join(deps.folder, repo.name),
    });
    const furnished = await furnish(worktree, git, location, point, request).catch(async (error) => {
      throw await giveUp(deps, worktree, env, error);
    });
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

/** Undoes what a dispatch that failed has made, and gives the error to report. */
export async function giveUp(deps: EraseDeps, worktree: Worktree, env: Variables, failure: unknown): Promise<unknown> {
  if (worktree.record.isOwn) return inTurnAt(worktree.record.gitDir, () => abandon(deps, worktree, env, failure));
  deps.worktrees.forget(worktree);
  return failure;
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
