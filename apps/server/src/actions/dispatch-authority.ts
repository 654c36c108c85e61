import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { modeForChild, modeOfAgent } from '@roam/agents/permissions';
import type { Profile } from '@roam/agents/profile/schema';
import { expandTilde } from '@roam/home/home';
import type { Dispatch } from '@roam/protocol/agents';
import { ownersAlone } from '../access/authority.ts';
import type { Occupant } from '../agents/session-agent.ts';
import type { PlacementRequest } from '../code/worktrees/placing.ts';
import type { Places } from '../code/worktrees/session-workdirs.ts';
import { realFolder } from '../host/folders.ts';

/** An agent dispatches by profile alone. The rest is its own: environment, and at most its permissions. */
export function withinAuthority(
  request: Dispatch,
  parent: Occupant,
  profile: Profile,
  places: Places,
): PlacementRequest {
  const { record } = parent.session;
  // One that was started by hand has its shell's environment, which only it can tell.
  if (request.args?.length || (request.env && parent.dispatched))
    throw ownersAlone("Choose an agent's arguments or environment");
  if (request.trust) throw ownersAlone("Trust a fork's code");
  if (request.resume) throw ownersAlone('Adopt a conversation');
  if (request.files) throw ownersAlone('Hand over an upload');
  if (request.command) throw ownersAlone('Send a command');

  const own = parent.agent ?? profile;
  const mode = modeOfAgent(own, record.command, parent.observer.evidence.permissionMode);
  // One profile's keys and addresses are not for another.
  const isShared = ([name]: [string, string]) => own.env?.[name] === undefined;
  const { repo, cwd, worktree, base, pr } = request;
  const folder = resolve(record.cwd, expandTilde(cwd ?? '', homedir()));
  // From its own worktree, a member would share that.
  const isApart = worktree !== false && repo === undefined && realFolder(folder) === realFolder(record.cwd);
  const origin = isApart ? places.originOf(parent.session) : undefined;
  return {
    ...request,
    cwd: repo === undefined ? folder : cwd,
    ...origin,
    isFromUntrusted: places.isUntrusted(parent.session),
    base: pr === undefined ? (base ?? origin?.base) : base,
    env: Object.fromEntries(Object.entries(request.env ?? record.env).filter(isShared)),
    permissionMode: modeForChild({ profile: own.name, mode }, profile, request.permissionMode),
  };
}
