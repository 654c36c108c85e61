import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterSetUp } from '@roam/agents/set-up';
import type { Dispatch } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { Git, withoutLocation } from '../../host/git/git.ts';
import { locate } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import type { Database } from '../../platform/database/database.ts';
import type { WorkdirRecord } from '../../platform/database/records/code.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Outfit, Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import { setUpOf } from '../repos/set-up.ts';
import { choosePlace, giveUp, type PlacementRequest, type PlacingParts, sourceOf } from './placing.ts';
import { restoreIfDeleted } from './restore.ts';

/** In the worktree's own git folder, once its set-up has succeeded. */
const SET_UP_MARKER = 'roam-set-up';

export interface PlacesParts extends PlacingParts {
  database: Database;
  sessions: Sessions;
  settings: Settings;
  onFault(error: unknown): void;
}

/** Where each session works: what it shows of that, and the set-up that comes before an agent. */
export class Places {
  private readonly byId = new Map<string, WorkdirRecord>();
  private readonly noticing = new Set<Promise<unknown>>();
  private readonly table: PerSessionTable<WorkdirRecord>;
  private readonly parts: PlacesParts;

  constructor(parts: PlacesParts) {
    const { sessions } = parts;
    this.parts = parts;
    this.table = perSessionTable(parts.database, 'places');
    sessions.onEach(({ id }) => {
      const place = this.table.get(id);
      if (place) this.byId.set(id, place);
    });
    sessions.on('added', (session) => this.byId.has(session.id) || this.notice(session));
    sessions.on('removed', (id) => this.byId.delete(id));
    sessions.extend({
      describe: (session) => this.describe(session),
      prepare: (session) => this.restore(session),
      outfit: async (session, _, outfit) => this.withSetUp(session, outfit),
    });
  }

  sourceOf(request: Dispatch): string | undefined {
    return sourceOf(this.parts, request);
  }

  /** How to dispatch another agent from the base of this one's worktree, if it has one. */
  originOf(session: Supervised): Pick<Dispatch, 'repo' | 'cwd' | 'base'> | undefined {
    const record = this.parts.worktrees.of(session)?.record;
    if (!record) return undefined;
    const repo = record.followsRemote ? this.parts.repos.nameOf(record.gitDir) : undefined;
    return { repo, cwd: repo ? undefined : record.mainPath, base: record.base ?? undefined };
  }

  isUntrusted(session: Supervised): boolean {
    return this.parts.worktrees.of(session)?.isUntrusted === true;
  }

  /** Gets a place ready, and has `store` make a session there. `keep` goes in the same transaction. */
  async settle(
    request: PlacementRequest,
    from: { cwd: string; task: string; env: Variables },
    store: (place: { cwd: string; env: Variables }, keep: (id: string) => void) => Supervised,
  ): Promise<Supervised> {
    const { cwd, worktree, ...place } = await choosePlace(
      this.parts,
      request,
      from,
      (checkout) => this.agentsIn(checkout).length > 0,
    );
    try {
      return store({ cwd, env: worktree?.record.isOwn ? withoutLocation(from.env) : from.env }, (id) => {
        this.table.set(id, place);
        if (worktree?.record.isOwn) worktree.update({ madeFor: id, isUnused: undefined });
      });
    } catch (error) {
      throw worktree ? await giveUp(this.parts, worktree, from.env, error) : error;
    } finally {
      if (worktree) worktree.isInFlux = false;
    }
  }

  /** Resolves once the repositories of new sessions are known. */
  noticed(): Promise<unknown> {
    return Promise.all(this.noticing);
  }

  /** A repository that any session runs in becomes known. */
  private notice(session: Supervised): void {
    const { repos, worktrees, onFault } = this.parts;
    if (worktrees.of(session)) return;
    const noticing: Promise<unknown> = locate(new Git(session.record.cwd, session.record.env))
      .then(
        (location) => location && repos.know(location),
        () => {},
      )
      .catch(onFault)
      .finally(() => this.noticing.delete(noticing));
    this.noticing.add(noticing);
  }

  private describe({ id, warnings }: Session): Partial<Session> {
    const { sessions, repos, worktrees } = this.parts;
    const place = this.byId.get(id);
    const worktree = worktrees.of(sessions.find(id));
    const gitDir = place?.gitDir ?? worktree?.record.gitDir;
    return {
      repo: gitDir === undefined ? null : repos.nameOf(gitDir),
      worktree: worktree ? { path: worktree.path, branch: worktree.branch, base: worktree.record.base } : null,
      warnings: [...warnings, ...(place ? [...place.notes, ...this.sharing(id, place)] : [])],
    };
  }

  /** The agents that run in a checkout, or will resume there by themselves. */
  private agentsIn(checkout: string): Supervised[] {
    const isOn = ({ isAlive, record }: Supervised) => isAlive || record.dormant !== null;
    return [...this.byId]
      .flatMap(([other, place]) => (place.checkout === checkout ? this.parts.sessions.find(other) : []))
      .filter(isOn);
  }

  private sharing(id: string, { checkout }: WorkdirRecord): string[] {
    const sharers = this.agentsIn(checkout);
    const [first, ...rest] = sharers.filter((other) => other.id !== id);
    if (!first || rest.length + 1 === sharers.length) return [];
    const others = `"${first.name}"${rest.length > 0 ? ` and ${rest.length} more` : ''}`;
    return [`It shares ${checkout} with ${others}, so one agent can overwrite another's edits.`];
  }

  private async restore(session: Supervised): Promise<void> {
    const worktree = this.parts.worktrees.of(session);
    if (worktree) await restoreIfDeleted(worktree, session.record.env);
  }

  /** The command is read at each launch until it succeeds, so that a correction and a respawn are enough. */
  private withSetUp(session: Supervised, { command, env }: Outfit): Outfit | undefined {
    const { worktrees, repos, settings } = this.parts;
    const record = worktrees.of(session)?.record;
    if (record?.madeFor !== session.id || this.isUntrusted(session)) return undefined;
    const marker = join(record.adminDir, SET_UP_MARKER);
    if (existsSync(marker)) return undefined;
    if (session.record.run > 0) settings.reload();

    const line = setUpOf(settings.config, { name: repos.nameOf(record.gitDir), path: record.mainPath });
    if (!line) return void worktrees.of(session)?.update({ madeFor: undefined });
    return {
      command: afterSetUp({ folder: record.path, marker, shell: env.SHELL || '/bin/sh', line }, command),
      env: { ...env, ROAM_MAIN_CHECKOUT: record.mainPath },
    };
  }
}
