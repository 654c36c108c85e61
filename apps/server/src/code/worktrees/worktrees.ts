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
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { Worktree } from './worktree.ts';

export interface WorktreesDeps {
  database: Database;
  sessions: SessionRegistry;
  host: Host;
  agents: AgentRegistry;
}

/** Every worktree that roam made or found an agent in. A session is in the one that holds its folder. */
export class Worktrees {
  private readonly byPath = new Map<string, Worktree>();
  private readonly folders = new WeakMap<ManagedSession, string>();
  private readonly table: KeyedTable<WorktreeRecord>;
  private readonly deps: WorktreesDeps;

  constructor(deps: WorktreesDeps) {
    this.deps = deps;
    this.table = keyedTable(deps.database, 'worktrees');
    for (const record of this.table.all()) this.hold(record);
    deps.sessions.on('removed', () => {
      for (const worktree of this.all()) {
        if (!worktree.record.isOwn && !worktree.isInFlux && this.sessionsIn(worktree).length === 0)
          this.forget(worktree);
      }
    });
  }

  all(): Worktree[] {
    return [...this.byPath.values()];
  }

  own(): Worktree[] {
    return this.all().filter(({ record }) => record.isOwn);
  }

  /** It is in flux until its caller says otherwise. */
  add(record: WorktreeRecord): Worktree {
    this.table.set(record.path, record);
    return Object.assign(this.hold(record), { isInFlux: true });
  }

  forget(worktree: Worktree): void {
    this.table.delete(worktree.path);
    this.byPath.delete(worktree.path);
    worktree.isForgotten = true;
  }

  holding(folder: string): Worktree | undefined {
    return this.byPath.get(folder) ?? (dirname(folder) === folder ? undefined : this.holding(dirname(folder)));
  }

  folderOf(session: ManagedSession): string {
    const folder = this.folders.get(session) ?? realFolder(session.record.cwd);
    this.folders.set(session, folder);
    return folder;
  }

  of(session: ManagedSession): Worktree | undefined {
    return this.holding(this.folderOf(session));
  }

  require(session: ManagedSession): Worktree {
    const worktree = this.of(session);
    if (worktree) return worktree;
    const remedy = `Use git in its folder, which \`roam shell ${quote(session.name)}\` opens.`;
    throw new RoamError('no-worktree', `The session "${session.name}" has no worktree.`, remedy);
  }

  sessionsIn(worktree: Worktree): ManagedSession[] {
    return this.deps.sessions.all().filter((session) => this.of(session) === worktree);
  }

  /** Agents, which can resume there, and whatever is running there, such as a shell that has gone into it. */
  async usersOf(worktree: Worktree): Promise<ManagedSession[]> {
    const { sessions, host, agents } = this.deps;
    const visitors = await Promise.all(
      sessions.all().map(async (session) => {
        const { pid } = session;
        const folder = pid === undefined ? undefined : await host.workingFolder(pid);
        return folder !== undefined && this.holding(folder) === worktree ? session : [];
      }),
    );
    const residents = this.sessionsIn(worktree).filter((session) => session.isAlive || agents.of(session).record);
    return [...new Set([...residents, ...visitors.flat()])];
  }

  /** A session's environment, with the SSH agent of whoever attached last. */
  envOf({ id, record: { env } }: ManagedSession): Variables {
    const link = env.SSH_AUTH_SOCK && this.deps.host.useSshAgent(id, []);
    return link && realFolder(link) !== link ? { ...env, SSH_AUTH_SOCK: link } : env;
  }

  private hold(record: WorktreeRecord): Worktree {
    const worktree = new Worktree(record, (changed) => this.table.set(record.path, changed));
    this.byPath.set(record.path, worktree);
    return worktree;
  }
}
