import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { modeForChild, modeOfAgent } from '@roam/agents/permissions';
import type { Profile } from '@roam/agents/profile/schema';
import { expandTilde } from '@roam/home/home';
import type { Dispatch } from '@roam/protocol/agents';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { WorkdirRequest } from '../code/worktrees/choose-workdir.ts';
import type { SessionWorkdirs } from '../code/worktrees/session-workdirs.ts';
import { realFolder } from '../platform/folders.ts';
import { ownerOnlyError } from '../sessions/actor.ts';

/**
 * Limits a dispatch that comes from an agent. The agent may choose a profile and a prompt. The new agent gets its parent's
 * environment, and no more permissions than its parent has.
 */
export function limitToParent(
  request: Dispatch,
  parent: SessionAgent,
  profile: Profile,
  workdirs: SessionWorkdirs,
): WorkdirRequest {
  const { record } = parent.session;
  // An agent that was started by hand may send an environment, because the server does not know what its shell had set.
  if (request.args?.length || (request.env && parent.record))
    throw ownerOnlyError("Choose an agent's arguments or environment");
  if (request.trust) throw ownerOnlyError("Trust a fork's code");
  if (request.resume) throw ownerOnlyError('Resume an existing conversation');
  if (request.copyChanges) throw ownerOnlyError("Copy a folder's uncommitted changes");
  if (request.files) throw ownerOnlyError('Attach an uploaded file');
  if (request.command) throw ownerOnlyError('Send a command');

  const parentProfile = parent.profile ?? profile;
  const parentMode = modeOfAgent(parentProfile, record.command, parent.tracker.signals.conversation.permissionMode);
  // Variables that the parent's profile sets, such as API keys, are not passed on to another profile.
  const isInherited = ([name]: [string, string]) => parentProfile.env?.[name] === undefined;

  const { repo, cwd, worktree, base, pr } = request;
  const folder = resolve(record.cwd, expandTilde(cwd ?? '', homedir()));
  // A dispatch from inside a worktree would join that worktree. A member should get its own, from the same base.
  const needsOwnWorktree = worktree !== false && repo === undefined && realFolder(folder) === realFolder(record.cwd);
  const origin = needsOwnWorktree ? workdirs.sameBaseAs(parent.session) : undefined;
  return {
    ...request,
    cwd: repo === undefined ? folder : cwd,
    ...origin,
    isFromUntrusted: workdirs.isUntrusted(parent.session),
    base: pr === undefined ? (base ?? origin?.base) : base,
    env: Object.fromEntries(Object.entries(request.env ?? record.env).filter(isInherited)),
    permissionMode: modeForChild({ profile: parentProfile.name, mode: parentMode }, profile, request),
  };
}
