import type { Shell } from '@roam/protocol/schemas';
import type { ManagedSession } from '../managed-session.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { ShellWatcher, type ShellWatcherDeps } from './shell-watcher.ts';

/** At start-up the server waits this long to learn what its shells run. */
const RECOVERY_MS = 1000;

interface ShellsDeps extends ShellWatcherDeps {
  sessions: SessionRegistry;
  isDispatchedAgent(session: ManagedSession): boolean;
}

/** The `ShellWatcher` of every session that may be a shell. */
export class Shells {
  private readonly watchers = new WeakMap<ManagedSession, ShellWatcher>();
  private readonly deps: ShellsDeps;

  constructor(deps: ShellsDeps) {
    this.deps = deps;
    deps.sessions.onEach((session) => {
      if (!deps.isDispatchedAgent(session)) this.watchers.set(session, new ShellWatcher(session, deps));
    });
  }

  of(session: ManagedSession): Shell | null {
    return this.watchers.get(session)?.shell ?? null;
  }

  /** Reads every shell once, so that clients of a new server never see a busy shell at its prompt. */
  async recover(): Promise<void> {
    const { sessions, clock } = this.deps;
    const readings = sessions.all().map((session) => this.watchers.get(session)?.read());
    await clock.waitAtMost(RECOVERY_MS, Promise.allSettled(readings));
  }
}
