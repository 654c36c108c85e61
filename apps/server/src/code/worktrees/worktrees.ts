import { dirname } from 'node:path';
import { RoamError } from '@roam/protocol/errors';
import { quote } from 'shlex';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Variables } from '../../host/git/program.ts';
import type { Host } from '../../host/host.ts';
import type { Database } from '../../platform/database/database.ts';
import type { WorktreeRecord } from '../../platform/database/records/code.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';
import { realFolder } from '../../platform/folders.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { type Archives, archiveTable } from './archives.ts';
import { Worktree } from './worktree.ts';

export interface WorktreesDeps {
  database: Database;
  sessions: SessionRegistry;
  host: Host;
  agents: AgentRegistry;
}

const withFoldersAbove = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...withFoldersAbove(dirname(folder))];

/**
 * The registry of the worktrees that roam created, or found an agent working in. A session belongs to the worktree that
 * contains its folder.
 */
export class Worktrees {
  /** What is left of the worktrees of archived sessions. */
  readonly archives: Archives;
  private readonly byPath = new Map<string, Worktree>();
  private readonly folders = new WeakMap<ManagedSession, string>();
  /** For each folder, the listed sessions in it or anywhere below it, oldest first. */
  private readonly sessionsBelow = new Map<string, Set<ManagedSession>>();
  private readonly table: KeyedTable<WorktreeRecord>;
  private readonly deps: WorktreesDeps;

  constructor(deps: WorktreesDeps) {
    this.deps = deps;
    this.table = keyedTable(deps.database, 'worktrees');
    for (const record of this.table.all()) this.register(record);
    this.archives = archiveTable(deps.database);
    deps.sessions.onEach((session) => {
      for (const folder of session.isArchived ? [] : withFoldersAbove(this.folderOf(session)))
        this.sessionsBelow.set(folder, (this.sessionsBelow.get(folder) ?? new Set<ManagedSession>()).add(session));
    });
    deps.sessions.on('unlisted', (session) => this.leave(session));
  }

  all(): Worktree[] {
    return [...this.byPath.values()];
  }

  listCreatedByRoam(): Worktree[] {
    return this.all().filter(({ record }) => record.isOwn);
  }

  /** Stores a new worktree. It starts with `isBusy` set, and the caller must clear that flag. */
  add(record: WorktreeRecord): Worktree {
    this.table.set(record.path, record);
    const worktree = this.register(record);
    worktree.isBusy = true;
    return worktree;
  }

  forget(worktree: Worktree): void {
    this.table.delete(worktree.path);
    this.byPath.delete(worktree.path);
    worktree.isForgotten = true;
  }

  containing(folder: string): Worktree | undefined {
    return this.byPath.get(folder) ?? (dirname(folder) === folder ? undefined : this.containing(dirname(folder)));
  }

  folderOf(session: ManagedSession): string {
    const folder = this.folders.get(session) ?? realFolder(session.record.cwd);
    this.folders.set(session, folder);
    return folder;
  }

  /** An archived session has no worktree, even if another worktree has been made where its own was. */
  of(session: ManagedSession): Worktree | undefined {
    return session.isArchived ? undefined : this.containing(this.folderOf(session));
  }

  require(session: ManagedSession): Worktree {
    const worktree = this.of(session);
    if (worktree) return worktree;
    if (session.isArchived) throw sessionArchivedError(session.name);
    const remedy = {
      cli: `Use git in its folder, which \`roam shell ${quote(session.name)}\` opens.`,
      web: 'To use git in its folder, choose “Open a shell here” in its menu.',
    };
    throw new RoamError('no-worktree', `The session "${session.name}" has no worktree.`, remedy);
  }

  sessionsIn(worktree: Worktree): ManagedSession[] {
    return [...(this.sessionsBelow.get(worktree.path) ?? [])].filter((session) => this.of(session) === worktree);
  }

  /**
   * Returns the sessions that need the worktree: agents that can resume there, and anything that runs there, such as a
   * shell that changed into it.
   */
  async usersOf(worktree: Worktree): Promise<ManagedSession[]> {
    const { sessions, host, agents } = this.deps;
    const runningInside = await Promise.all(
      sessions.all().map(async (session) => {
        const { pid } = session;
        const folder = pid === undefined ? undefined : await host.workingFolder(pid);
        return folder !== undefined && this.containing(folder) === worktree ? session : [];
      }),
    );
    const startedInside = this.sessionsIn(worktree).filter((session) => session.isAlive || agents.of(session).record);
    return [...new Set([...startedInside, ...runningInside.flat()])];
  }

  /** Returns a session's environment, with the SSH agent of the client that attached last. */
  envOf({ id, record: { env } }: ManagedSession): Variables {
    const link = env.SSH_AUTH_SOCK && this.deps.host.useSshAgent(id, []);
    return link && realFolder(link) !== link ? { ...env, SSH_AUTH_SOCK: link } : env;
  }

  /** A worktree that the user made is forgotten when its last session leaves. */
  private leave(session: ManagedSession): void {
    for (const folder of withFoldersAbove(this.folderOf(session))) {
      const others = this.sessionsBelow.get(folder);
      others?.delete(session);
      if (others?.size === 0) this.sessionsBelow.delete(folder);
      const worktree = this.byPath.get(folder);
      if (worktree && !worktree.record.isOwn && !worktree.isBusy && this.sessionsIn(worktree).length === 0)
        this.forget(worktree);
    }
  }

  private register(record: WorktreeRecord): Worktree {
    const worktree = new Worktree(record, (changed) => this.table.set(record.path, changed));
    this.byPath.set(record.path, worktree);
    return worktree;
  }
}
