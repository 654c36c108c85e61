// Works out where an agent starts when its caller is on another machine, whose folders mean nothing here.

import type { Dispatch } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { isRemoteUrl, pluralize } from '@roam/protocol/work-text';
import type { Principal } from '../access/principal.ts';
import { findByRemote, findOrClone } from '../code/repos/by-remote.ts';
import type { Clones } from '../code/repos/clones.ts';
import type { Repos } from '../code/repos/repos.ts';
import { creatorEnvironment } from '../host/environment.ts';
import { ownerOnlyError } from '../sessions/actor.ts';

/** A remote can be a folder, which as `repo` would be taken for a repository's name. */
export const asRemoteUrl = (url: string) => (url.startsWith('/') ? `file://${url}` : url);

/** Replaces the caller's folder with the same repository. It throws if the agent would not get the same code. */
export function inSameRepository({ from, ...request }: Dispatch): Dispatch {
  if (request.copyChanges)
    throw new RoamError(
      'bad-request',
      "A folder's uncommitted changes cannot be copied to another machine.",
      'Dispatch the agent on this machine, and then move it.',
    );
  if (request.repo !== undefined || request.cwd !== undefined) return request;
  if (!from?.checkout) {
    const cause = from
      ? `${from.cwd} is not in a git repository with a remote, so another machine cannot have it.`
      : 'An agent on another machine needs a repository or a folder.';
    throw new RoamError('bad-request', cause, {
      cli: 'Name a repository with --repo, or a folder on that machine with --cwd.',
      web: 'Choose a repository, or give a folder on that machine in Options.',
    });
  }
  const { url, folder, base, unpushed } = from.checkout;
  const place = { repo: asRemoteUrl(url), cwd: folder || undefined };
  if (request.worktree === false || request.base !== undefined || request.pr !== undefined)
    return { ...request, ...place };
  if (unpushed === 0) return { ...request, ...place, base };
  const cause = `${from.cwd} has ${pluralize(unpushed, 'commit')} that the remote does not, so another machine cannot start from there.`;
  throw new RoamError(
    'refused',
    cause,
    'Push first, or name a pushed branch with --base, or dispatch here and then use `roam move`.',
  );
}

/** Only the owner key and agents come from this machine for certain. */
export const isOnThisMachine = (principal: Principal) =>
  principal.kind === 'agent' || (principal.kind === 'owner' && !principal.device);

/** Turns `from` into a folder or a repository, and a remote's URL into the name of a repository here, which it clones if need be. */
export async function resolveDispatchFolder(
  deps: { repos: Repos; clones: Clones },
  original: Dispatch,
  principal: Principal,
): Promise<Dispatch> {
  const { from, repo, cwd } = original;
  const isPlaced = !from || repo !== undefined || cwd !== undefined;
  const request = isPlaced
    ? original
    : isOnThisMachine(principal)
      ? { ...original, cwd: from.cwd }
      : inSameRepository(original);
  const url = request.repo;
  if (url === undefined || !isRemoteUrl(url)) return request;
  if (principal.kind === 'owner')
    return { ...request, repo: (await findOrClone(deps, url, await creatorEnvironment(request))).name };
  const known = await findByRemote(deps.repos, url);
  if (!known) throw ownerOnlyError('Clone a repository');
  return { ...request, repo: known.name };
}
