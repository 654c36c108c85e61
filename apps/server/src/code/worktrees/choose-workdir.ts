// Chooses the folder that a dispatched agent works in, and prepares that folder.

import { isAbsolute, join, normalize } from 'node:path';
import type { Dispatch } from '@roam/protocol/agents';
import { RoamError, type Wording } from '@roam/protocol/errors';
import { Git } from '../../host/git/git.ts';
import type { RepoLocation } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import type { Host } from '../../host/host.ts';
import type { Clock } from '../../platform/clock.ts';
import type { WorkdirRecord } from '../../platform/database/records/code.ts';
import { realFolder } from '../../platform/folders.ts';
import { createWorktree } from './create.ts';
import { type EraseDeps, eraseAfterFailure } from './erase.ts';
import { populateWorktree } from './populate.ts';
import { chooseStartingPoint } from './starting-point.ts';
import { startsFromFork } from './trust.ts';
import type { Worktree } from './worktree.ts';

export interface Workdir extends WorkdirRecord {
  cwd: string;
  /** The worktree that this dispatch created or adopted. It is marked `isBusy` until the session is stored. */
  worktree?: Worktree;
}

export interface ChooseWorkdirDeps extends EraseDeps {
  /** The folder that new worktrees are made in. */
  folder: string;
  host: Host;
  clock: Clock;
}

/** A dispatch, with what the server knows about its sender. */
export interface WorkdirRequest extends Dispatch {
  /** True if the sender is an agent that works in an untrusted worktree. */
  isFromUntrusted?: boolean;
  /** A fork makes its own worktree. */
  makeWorkdir?(deps: ChooseWorkdirDeps, task: string, env: Variables): Promise<Workdir>;
}

const badRequest = (cause: Wording, remedy: Wording) => new RoamError('bad-request', cause, remedy);
const hasStartOption = ({ base, branch, pr, copyChanges }: Dispatch) =>
  (base ?? branch ?? pr) !== undefined || copyChanges === true;

/** Validates the dispatch's options, and returns the folder that the dispatch starts from. */
export function resolveSourceFolder({ repos }: ChooseWorkdirDeps, request: Dispatch): string | undefined {
  const { repo, cwd, base, branch, pr, worktree, resume } = request;
  if (request.copyChanges && (worktree === false || (repo ?? base ?? pr) !== undefined))
    throw badRequest(
      {
        cli: "--copy-changes makes a worktree from the folder's own commit.",
        web: "Changes can be copied only into a worktree made from the folder's own commit.",
      },
      'Leave out --repo, --base, --pr and --no-worktree.',
    );
  if (worktree === false && hasStartOption(request))
    throw badRequest(
      {
        cli: '--base, --branch and --pr choose what a new worktree starts from.',
        web: 'A base, a branch or a pull request needs a worktree to start.',
      },
      {
        cli: 'Leave out either those flags or --no-worktree.',
        web: 'In Options, clear those, or tick “In a worktree of its own”.',
      },
    );
  if (pr !== undefined && (base ?? branch) !== undefined)
    throw badRequest('A pull request has its own branch and base.', {
      cli: 'Leave out --base and --branch, or leave out --pr.',
      web: 'In Options, clear Base and Branch, or clear “Pull request”.',
    });
  if (resume === true && worktree !== false && (repo !== undefined || hasStartOption(request)))
    throw badRequest('A new worktree has no latest conversation.', {
      cli: 'Name one: --resume CONVERSATION.',
      web: "Give the conversation's id in Options, or untick “In a worktree of its own”.",
    });
  if (repo === undefined) return cwd;
  if (cwd !== undefined && (isAbsolute(cwd) || /^(\.\.|~)(\/|$)/.test(normalize(cwd))))
    throw badRequest(
      {
        cli: 'With --repo, --cwd is a folder within the repository.',
        web: 'With a repository, Folder must be a folder within it.',
      },
      'Give one such as packages/api, or leave it out.',
    );
  const { path } = repos.requireOnDisk(repo);
  return worktree === false ? join(path, cwd ?? '') : path;
}

export async function chooseWorkdir(
  deps: ChooseWorkdirDeps,
  request: WorkdirRequest,
  { cwd, task, env }: { cwd: string; task: string; env: Variables },
  hasAgent: (checkout: string) => boolean,
): Promise<Workdir> {
  if (request.makeWorkdir) return request.makeWorkdir(deps, task, env);
  const { repos, worktrees } = deps;
  const isWorktreeRequested = request.repo !== undefined || hasStartOption(request);
  // A conversation's work so far is in the given folder, so a resumed agent stays there unless a worktree is asked for.
  const usesGivenFolder = request.worktree === false || (request.resume !== undefined && !isWorktreeRequested);
  const enclosing = worktrees.containing(realFolder(cwd));
  const git = new Git(cwd, env, {}, enclosing?.isUntrusted ? enclosing.path : undefined);
  /** An agent that is dispatched from inside a worktree works there, unless another agent already does. */
  const canJoin = (checkout: string) => usesGivenFolder || (!isWorktreeRequested && !hasAgent(checkout));
  const useEnclosing = ({ path, record }: Worktree) => ({ cwd, gitDir: record.gitDir, checkout: path, notes: [] });
  if (enclosing?.record.isOwn && enclosing.isBusy)
    throw new RoamError(
      'not-ready',
      `The worktree ${enclosing.path} is being made or removed.`,
      'Try again in a moment.',
    );
  if (enclosing?.record.isOwn && canJoin(enclosing.path)) return useEnclosing(enclosing);

  const location = await deps.host
    .findRepository(git)
    .catch((error) => (usesGivenFolder ? undefined : Promise.reject(withNoWorktreeRemedy(error))));
  if (!location && isWorktreeRequested && !usesGivenFolder) {
    await git.text(['--version']);
    throw new RoamError('unknown-repo', `${cwd} is not in a git repository.`, {
      cli: 'Go to one, or name one with --repo.',
      web: 'Choose a repository, or clear Base, Branch and “Pull request” in Options.',
    });
  }
  // The folder is ignored by the enclosing worktree, or is in a nested repository, so there is nothing to branch from.
  if (enclosing?.record.isOwn && !isWorktreeRequested && location?.gitDir !== enclosing.record.gitDir)
    return useEnclosing(enclosing);
  if (!location) return { cwd, checkout: realFolder(cwd), notes: [] };
  if (enclosing?.record.isOwn && enclosing.record.gitDir !== location.gitDir)
    throw new RoamError('refused', `The repository at ${cwd} will be deleted with the worktree that contains it.`, {
      cli: 'Add it with `roam repo add URL`.',
      web: 'Add it by its URL, in the menu of repositories.',
    });

  const repo = repos.register(location);
  const here = { cwd, gitDir: location.gitDir, checkout: location.root ?? cwd, notes: [] };
  if (location.isLinked && canJoin(here.checkout))
    return { ...here, worktree: await adoptUserWorktree(deps, git, location) };
  if (usesGivenFolder) return here;

  const point = await chooseStartingPoint(git, location.gitDir, request);
  if (point) {
    const { gitDir } = location;
    const siblings = worktrees.listCreatedByRoam().filter(({ record }) => record.gitDir === gitDir);
    const isFromFork = await startsFromFork({ git, gitDir, point, siblings, isTrusted: request.trust === true });
    const copiesUntrusted = Boolean(request.copyChanges && enclosing?.isUntrusted && !request.trust);
    const worktree = await createWorktree(deps, {
      ...{ git, location, point, task },
      isUntrusted: isFromFork || copiesUntrusted || request.isFromUntrusted === true,
      parent: join(deps.folder, repo.name),
    });
    const populated = await populateWorktree(worktree, git, location, point, request).catch(async (error) => {
      throw await rollBackWorktree(deps, worktree, env, error);
    });
    return { ...populated, worktree, gitDir: location.gitDir, checkout: worktree.path };
  }
  const cause = 'The repository has no commit to branch from';
  if (hasStartOption(request))
    throw new RoamError('unknown-ref', `${cause}.`, 'Make a first commit, or leave that flag out.');
  return {
    ...here,
    notes: [
      `${cause}, so the agent has no worktree, and works in ${cwd} itself. Make the first commit there with git.`,
    ],
  };
}

/** Undoes the worktree that a failed dispatch created or adopted, and returns the error to report. */
export async function rollBackWorktree(
  deps: EraseDeps,
  worktree: Worktree,
  env: Variables,
  failure: unknown,
): Promise<unknown> {
  if (worktree.record.isOwn)
    return withRepoLock(worktree.record.gitDir, () => eraseAfterFailure(deps, worktree, env, failure));
  deps.worktrees.forget(worktree);
  return failure;
}

function withNoWorktreeRemedy(error: unknown): unknown {
  if (!(error instanceof RoamError)) return error;
  return new RoamError(
    error.code,
    error.message,
    {
      cli: 'Fix that, or dispatch with --no-worktree.',
      web: 'Fix that, or untick “In a worktree of its own” in Options.',
    },
    error.details,
  );
}

/**
 * Registers a worktree that the user created, so that diff and merge work for it too. Its base is the main checkout's
 * branch.
 */
async function adoptUserWorktree(
  { worktrees, clock }: ChooseWorkdirDeps,
  git: Git,
  { root, gitDir, mainPath }: RepoLocation,
): Promise<Worktree | undefined> {
  const point = await chooseStartingPoint(git.in(mainPath), gitDir, {});
  const [start, branch = null, adminDir] = await Promise.all([
    git.commitOf('HEAD'),
    git.branch(),
    git.text(['rev-parse', '--absolute-git-dir']),
  ]);
  if (!root || !point || !start || worktrees.containing(root)?.path === root) return undefined;
  const { baseCommit, followsRemote, remote } = point;
  return worktrees.add({
    ...{ path: root, gitDir, adminDir, mainPath, isOwn: false, branch, ownsBranch: false, start, baseCommit },
    ...{ base: point.base === branch ? null : point.base, remote, followsRemote, merges: [] },
    createdAt: clock.nowIso(),
  });
}
