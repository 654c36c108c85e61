// Finds the checkout that a session's checkpoints are taken in.

import { existsSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { Git } from '../../host/git/git.ts';
import type { Host } from '../../host/host.ts';
import type { SavedCheckpoint } from '../../platform/database/records/turn.ts';
import { isWithin, realFolder } from '../../platform/folders.ts';
import type { Settings } from '../../platform/settings.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { Shells } from '../../sessions/shells/shells.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import type { Worktrees } from '../worktrees/worktrees.ts';

export interface Checkout {
  /** Runs in the checkout's top folder. */
  git: Git;
  gitDir: string;
  worktree: Worktree | undefined;
}

export interface CheckoutDeps {
  worktrees: Worktrees;
  shells: Shells;
  host: Host;
  settings: Settings;
}

export const savedIn = ({ git, gitDir }: Checkout, id: string): SavedCheckpoint => ({ id, root: git.folder, gitDir });

const noCheckoutError = (cause: string) =>
  new RoamError('no-worktree', cause, "Dispatch agents from a project's own git repository to get checkpoints.");

async function checkoutAt(
  { worktrees, host, settings }: CheckoutDeps,
  { session }: SessionAgent,
  folder: string,
): Promise<Checkout> {
  const { env } = session.record;
  const enclosing = worktrees.containing(realFolder(folder));
  const git = new Git(folder, env, {}, enclosing?.isUntrusted ? enclosing.path : undefined);
  const { root, gitDir = '' } = (await host.findRepository(git)) ?? {};
  if (!root) throw noCheckoutError(`${folder} is not in a git repository.`);
  if (root === enclosing?.path) return { git: enclosing.git(env), gitDir, worktree: enclosing };

  // A checkpoint there would copy keys and other programs' data into git, and a rewind would set all of them back.
  if (env.HOME && isWithin(realFolder(env.HOME), root))
    throw noCheckoutError(
      `The repository at ${root} covers your whole home folder, so roam takes no checkpoints in it.`,
    );
  const roamHome = realFolder(settings.home.root);
  if (isWithin(roamHome, root) && (await git.in(root).tryText('check-ignore', '--quiet', roamHome)) === undefined)
    throw noCheckoutError(`The repository at ${root} does not ignore ${roamHome}, so roam takes no checkpoints in it.`);
  return { git: git.in(root), gitDir, worktree: undefined };
}

/**
 * An agent that was started in a shell can be in another repository at each turn. Pass `saved` to get the checkout that
 * one of its checkpoints belongs to. Throws if there is no checkout.
 */
export async function findCheckout(
  deps: CheckoutDeps,
  agent: SessionAgent,
  saved?: SavedCheckpoint,
): Promise<Checkout> {
  const { session } = agent;
  if (!agent.record) return checkoutAt(deps, agent, saved?.root ?? (await deps.shells.presentFolderOf(session)));
  const worktree = session.isArchived ? deps.worktrees.require(session) : deps.worktrees.of(session);
  if (!worktree) return checkoutAt(deps, agent, session.record.cwd);
  return { git: worktree.git(session.record.env), gitDir: worktree.record.gitDir, worktree };
}

export const gitInRepository = (session: ManagedSession, gitDir: string) =>
  new Git(gitDir, session.record.env, { GIT_DIR: gitDir });

/** Returns a `Git` that can read a checkpoint, even after its checkout has gone. */
export async function gitToRead(deps: CheckoutDeps, agent: SessionAgent, saved: SavedCheckpoint): Promise<Git> {
  const checkout = await findCheckout(deps, agent, saved).catch(() => undefined);
  if (checkout) return checkout.git;
  if (existsSync(saved.gitDir)) return gitInRepository(agent.session, saved.gitDir);
  const cause = `The repository at ${saved.gitDir}, which holds the checkpoints of "${agent.session.name}", is gone.`;
  throw new RoamError('missing-folder', cause, 'If it was moved, move it back.');
}
