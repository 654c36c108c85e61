// Wires together the capabilities that deal with code: repositories, worktrees, review and pull requests.

import { setTimeout as delay } from 'node:timers/promises';
import { MIB } from '@roam/protocol/limits';
import type { Occupants } from './agents/agent-registry.ts';
import { onProgress } from './code/diff/progress.ts';
import { Reviews } from './code/diff/reviews.ts';
import { Pulls } from './code/pull-requests/pulls.ts';
import { Clones } from './code/repos/clones.ts';
import { Repos } from './code/repos/repos.ts';
import { Removal } from './code/worktrees/removal.ts';
import { Places } from './code/worktrees/session-workdirs.ts';
import { Trash } from './code/worktrees/trash/trash.ts';
import { Worktrees } from './code/worktrees/worktrees.ts';
import { inheritedVariables } from './host/environment.ts';
import { loginEnvironment } from './host/login-shell.ts';
import type { Settings } from './platform/settings.ts';
import type { WorkforceParts } from './workforce.ts';

/** How long a listing waits for the counts and links of turns that have just ended. */
const SETTLE_MS = 2000;

export function createCodebase(
  { home, database, sessions, host, log }: WorkforceParts,
  { occupants, settings }: { occupants: Occupants; settings: Settings },
) {
  const onFault = (err: unknown) => log.error({ err }, "could not look at an agent's work");
  const repos = new Repos(database);
  const clones = new Clones(home.clones, repos);
  const isDispatched = ({ id }: { id: string }) => occupants.get(id)?.record !== undefined;
  const worktrees = new Worktrees({ database, sessions, host, isDispatched });
  const trash = new Trash({ folder: home.trash, limitBytes: trashLimitBytes, log });
  const places = new Places({ folder: home.worktrees, database, sessions, settings, repos, worktrees, trash, onFault });
  const reviews = new Reviews({ sessions, occupants, worktrees, onFault });
  const pulls = new Pulls({ database, sessions, worktrees, reviews, settings, host, onFault });
  const removal = new Removal({ worktrees, repos, trash }, pulls);

  /** The settings are read again, so that no file is dropped for a limit that the owner has since raised. */
  function trashLimitBytes(): number {
    try {
      settings.reload();
    } catch {
      // The next dispatch reports a config.toml that cannot be read.
    }
    return settings.config.trash.max_size_mb * MIB;
  }

  const results = new Set<Promise<unknown>>();
  onProgress(occupants, ({ session }, isAtRest) => {
    const worktree = worktrees.of(session);
    const result = Promise.all([worktree && reviews.count(worktree), pulls.readOutput(session)]).then(() => {
      results.delete(result);
      // The agent may have pushed, or opened a pull request.
      if (isAtRest) pulls.checkSoon(session);
    });
    if (isAtRest) results.add(result);
  });

  async function settled(): Promise<void> {
    if (results.size > 0) await Promise.race([Promise.all(results), delay(SETTLE_MS)]);
  }

  /** Takes up what happened while no server ran, without keeping this one from opening. */
  async function catchUp(): Promise<void> {
    for (const { session, agent } of occupants.all()) {
      const worktree = worktrees.of(session);
      if (worktree) await reviews.count(worktree);
      if (agent && !session.isAlive) await pulls.readOutput(session);
      pulls.checkSoon(session);
    }
  }

  async function recover(): Promise<void> {
    await clones.sweep().catch(onFault);
    // A server was killed in the middle of these dispatches, and their retries need the names and branches.
    for (const worktree of worktrees.own().filter(({ record }) => record.isUnused))
      await removal.removeWorktree(worktree, inheritedVariables(await loginEnvironment()), {}).catch(onFault);
  }
  return { repos, clones, worktrees, places, reviews, pulls, removal, trash, settled, recover, catchUp };
}
