// What this server tells a hub about the room that it has for more agents.

import { availableParallelism, loadavg } from 'node:os';
import { MIB } from '@roam/protocol/limits';
import type { MachineLoad } from '@roam/protocol/machines';
import { LRUCache } from 'lru-cache';
import { withProfileVariables } from '../agents/agent-launch.ts';
import type { LaunchQueue } from '../agents/scheduling/launch-queue.ts';
import type { UsageLimits } from '../agents/scheduling/usage-limits.ts';
import { isInstalled, isSignedIn } from '../agents/sign-in.ts';
import { loginEnvironment } from '../host/login-shell.ts';
import type { Settings } from '../platform/settings.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';

/** Checking a sign-in starts a login shell and maybe the agent CLI, so a burst of dispatches shares one check. */
const SIGN_IN_CACHE_MS = 10_000;

interface CapacityDeps {
  settings: Settings;
  sessions: SessionRegistry;
  launchQueue: LaunchQueue;
  usageLimits: UsageLimits;
}

export class Capacity {
  private readonly setUpProblems = new LRUCache<string, { text: string | undefined }>({
    max: 100,
    ttl: SIGN_IN_CACHE_MS,
    fetchMethod: async (name) => ({ text: await this.findSetUpProblem(name) }),
  });
  private readonly deps: CapacityDeps;

  constructor(deps: CapacityDeps) {
    this.deps = deps;
  }

  load(): MachineLoad {
    return {
      cores: availableParallelism(),
      average: loadavg()[0] ?? 0,
      freeMemoryMb: Math.round(process.availableMemory() / MIB),
      working: this.deps.launchQueue.busyCount,
      maxWorking: this.deps.settings.config.max_working ?? null,
    };
  }

  /** Why an agent of this profile could not start here now. The text follows the machine's name and a colon. */
  async obstacleFor(profileName: string): Promise<string | undefined> {
    const { sessions, usageLimits } = this.deps;
    const problem = (await this.setUpProblems.fetch(profileName))?.text;
    if (problem) return problem;
    if (usageLimits.forProfile(profileName)) return `${profileName} has reached a usage limit`;
    return sessions.isFull ? 'it has as many sessions as `max_sessions` allows' : undefined;
  }

  /** Like `obstacleFor`, but only for what does not pass by itself, and never from the cache. */
  async findSetUpProblem(profileName: string): Promise<string | undefined> {
    const { settings } = this.deps;
    settings.reload();
    const profile = settings.profiles.find(({ name }) => name === profileName);
    if (!profile) return `it has no profile "${profileName}"`;
    const env = await loginEnvironment();
    if (!isInstalled(profile, env)) return `${profileName} is not installed`;
    const signedIn = await isSignedIn(profile, withProfileVariables(env, profile.env ?? {}));
    return signedIn ? undefined : `${profileName} is not signed in`;
  }
}
