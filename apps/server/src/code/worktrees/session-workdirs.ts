import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterSetUp } from '@roam/agents/set-up';
import type { Dispatch } from '@roam/protocol/agents';
import { Git, withoutGitLocation } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import type { Database } from '../../platform/database/database.ts';
import type { WorkdirRecord } from '../../platform/database/records/code.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import type { LaunchSpec, ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { findSetUpCommand } from '../repos/set-up.ts';
import {
  type ChooseWorkdirDeps,
  chooseWorkdir,
  resolveSourceFolder,
  rollBackWorktree,
  type WorkdirRequest,
} from './choose-workdir.ts';
import { restoreIfDeleted } from './restore.ts';
import type { Worktree } from './worktree.ts';

/** This file is created in the worktree's own git folder once the repository's set-up command has succeeded. */
const SET_UP_MARKER = 'roam-set-up';

export const isSetUp = ({ record: { madeFor, adminDir } }: Worktree) =>
  madeFor === undefined || existsSync(join(adminDir, SET_UP_MARKER));

interface WorkdirsDeps extends ChooseWorkdirDeps {
  database: Database;
  sessions: SessionRegistry;
  settings: Settings;
  onError: OnError;
}

/** Knows the folder that each session works in, and gets that folder ready before an agent starts there. */
export class SessionWorkdirs {
  private readonly records = new WeakMap<ManagedSession, WorkdirRecord>();
  /** For each checkout, the dispatched agents that run there or will resume there by themselves. */
  private readonly activeAgents = new Map<string, Set<ManagedSession>>();
  private readonly repoLookups = new Set<Promise<unknown>>();
  private readonly table: PerSessionTable<WorkdirRecord>;
  private readonly deps: WorkdirsDeps;

  constructor(deps: WorkdirsDeps) {
    const { sessions } = deps;
    this.deps = deps;
    this.table = perSessionTable(deps.database, 'places');
    sessions.onEach((session) => {
      const record = this.table.get(session.id);
      if (record) this.records.set(session, record);
      this.trackActivity(session);
    });
    sessions.on('added', (session) => {
      if (!this.records.has(session)) this.learnRepository(session);
    });
    sessions.on('changed', (session) => this.trackActivity(session));
  }

  /** Validates a dispatch's options, and returns the folder that the dispatch starts from. */
  resolveSourceFolder(request: Dispatch): string | undefined {
    return resolveSourceFolder(this.deps, request);
  }

  /** The dispatch options that give another agent a worktree from the same base as this session's worktree. */
  sameBaseAs(session: ManagedSession): Pick<Dispatch, 'repo' | 'cwd' | 'base'> | undefined {
    const record = this.deps.worktrees.of(session)?.record;
    if (!record) return undefined;
    const repo = record.followsRemote ? this.deps.repos.nameOf(record.gitDir) : undefined;
    return { repo, cwd: repo ? undefined : record.mainPath, base: record.base ?? undefined };
  }

  isUntrusted(session: ManagedSession): boolean {
    return this.deps.worktrees.of(session)?.isUntrusted === true;
  }

  /** The git folder of the repository that the session works in, or worked in before it was archived. */
  gitDirOf(session: ManagedSession): string | undefined {
    const { worktrees } = this.deps;
    const worktree = session.isArchived ? worktrees.archives.get(session.id)?.worktree : worktrees.of(session)?.record;
    return worktree?.gitDir ?? this.records.get(session)?.gitDir;
  }

  repoName(session: ManagedSession): string | undefined {
    const gitDir = this.records.get(session)?.gitDir ?? this.gitDirOf(session);
    return gitDir === undefined ? undefined : this.deps.repos.nameOf(gitDir);
  }

  warningsFor(session: ManagedSession): string[] {
    const record = this.records.get(session);
    if (!record || session.isArchived) return [];
    const sharers = this.activeAgents.get(record.checkout);
    if (!sharers?.has(session) || sharers.size === 1) return record.notes;
    const [first, second] = sharers;
    const other = first === session ? second : first;
    const others = `"${other?.name}"${sharers.size > 2 ? ` and ${sharers.size - 2} more` : ''}`;
    return [
      ...record.notes,
      `This agent shares ${record.checkout} with ${others}, so one agent can overwrite another's edits.`,
    ];
  }

  /**
   * Gets a folder ready for a dispatch, usually a new worktree, and calls `storeSession` to create the session in it.
   * `storeSession` must call `saveWorkdir` in its transaction. If it throws, a new worktree is removed again.
   */
  async placeSession(
    request: WorkdirRequest,
    from: { cwd: string; task: string; env: Variables },
    storeSession: (
      workdir: { cwd: string; env: Variables },
      saveWorkdir: (sessionId: string) => void,
    ) => ManagedSession,
  ): Promise<ManagedSession> {
    const hasAgent = (checkout: string) => this.activeAgents.has(checkout);
    const { cwd, worktree, ...record } = await chooseWorkdir(this.deps, request, from, hasAgent);
    try {
      return storeSession(
        { cwd, env: worktree?.record.isOwn ? withoutGitLocation(from.env) : from.env },
        (sessionId) => {
          this.table.set(sessionId, record);
          if (worktree?.record.isOwn) worktree.update({ madeFor: sessionId, isUnused: undefined });
        },
      );
    } catch (error) {
      throw worktree ? await rollBackWorktree(this.deps, worktree, from.env, error) : error;
    } finally {
      if (worktree) worktree.isBusy = false;
    }
  }

  /** Call this in the transaction that unarchives the session. */
  storeCheckout(session: ManagedSession, checkout: string): void {
    const record = this.records.get(session);
    if (record) this.table.set(session.id, { ...record, checkout });
  }

  /** Resolves once roam knows the repositories of all sessions that have been started so far. */
  waitForRepoLookups(): Promise<unknown> {
    return Promise.all(this.repoLookups);
  }

  /** Checks the session's worktree out again, if someone has deleted its folder. */
  async restoreIfDeleted(session: ManagedSession): Promise<void> {
    const worktree = this.deps.worktrees.of(session);
    if (worktree) await restoreIfDeleted(worktree, session.record.env);
  }

  /**
   * Puts the repository's set-up command in front of the agent's command, until the set-up has succeeded once.
   * The command is read from config.toml each time, so that after a failure the user can correct it and respawn.
   */
  withSetUp(session: ManagedSession, spec: LaunchSpec): LaunchSpec {
    const { worktrees, repos, settings } = this.deps;
    const worktree = worktrees.of(session);
    if (worktree?.record.madeFor !== session.id || worktree.isUntrusted) return spec;
    const { path, adminDir, gitDir, mainPath } = worktree.record;
    const marker = join(adminDir, SET_UP_MARKER);
    if (existsSync(marker)) return spec;
    if (session.record.run > 0) settings.reload();
    const line = findSetUpCommand(settings.config, { name: repos.nameOf(gitDir), path: mainPath });
    if (!line) {
      worktree.update({ madeFor: undefined });
      return spec;
    }
    return {
      command: afterSetUp({ folder: path, marker, shell: spec.env.SHELL || '/bin/sh', line }, spec.command),
      env: { ...spec.env, ROAM_MAIN_CHECKOUT: mainPath },
    };
  }

  private trackActivity(session: ManagedSession): void {
    const checkout = this.records.get(session)?.checkout;
    if (checkout === undefined) return;
    const active = this.activeAgents.get(checkout) ?? new Set<ManagedSession>();
    if (session.isAliveOrDormant) active.add(session);
    else active.delete(session);
    if (active.size > 0) this.activeAgents.set(checkout, active);
    else this.activeAgents.delete(checkout);
  }

  /** A repository becomes known to roam when any session runs in it. A dispatch has already done this for its own. */
  private learnRepository(session: ManagedSession): void {
    const { repos, worktrees, host, onError } = this.deps;
    if (worktrees.of(session)) return;
    const lookup: Promise<unknown> = host
      .findRepository(new Git(session.record.cwd, session.record.env))
      .then(
        (location) => location && repos.register(location),
        () => {},
      )
      .catch(onError)
      .finally(() => this.repoLookups.delete(lookup));
    this.repoLookups.add(lookup);
  }
}
