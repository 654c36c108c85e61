import type { Shell } from '@roam/protocol/schemas';
import type { ManagedSession } from '../managed-session.ts';
import type { SessionRegistry } from '../session-registry.ts';
import { ShellWatcher, type ShellWatcherDeps } from './shell-watcher.ts';

/** Reading a shell can involve its holder, which may be frozen. So nobody waits longer than this for it. */
const READ_MS = 1000;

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

  /** The folder that the session's shell is in now, if that still exists. Otherwise it is where the session started. */
  async presentFolderOf(session: ManagedSession): Promise<string> {
    const watcher = this.watchers.get(session);
    // The last check may be older than the last `cd`.
    if (watcher?.shell) await this.deps.clock.waitAtMost(READ_MS, watcher.read().catch(this.deps.onError));
    const folder = watcher?.shell?.cwd;
    return folder && this.deps.host.exists(folder) ? folder : session.record.cwd;
  }

  /** Reads every shell once, so that clients of a new server never see a busy shell at its prompt. */
  async recover(): Promise<void> {
    const { sessions, clock } = this.deps;
    const readings = sessions.all().map((session) => this.watchers.get(session)?.read());
    await clock.waitAtMost(READ_MS, Promise.allSettled(readings));
  }
}
