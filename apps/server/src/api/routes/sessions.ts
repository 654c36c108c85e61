import { RoamError } from '@roam/protocol/errors';
import { ACTION_LIFETIME_MS, INPUT_LIFETIME_MS } from '@roam/protocol/limits';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { asksAboutWork, asksForArchived, matchesFilter } from '@roam/protocol/session-text';
import type { Authority } from '../../access/authority.ts';
import type { Presence } from '../../access/presence.ts';
import type { Principal } from '../../access/principal.ts';
import { actorOf } from '../../access/principal.ts';
import { isOnThisMachine } from '../../actions/dispatch-folder.ts';
import { finishEarlierStart } from '../../actions/finish-earlier-start.ts';
import { type RemoveDeps, removeSession } from '../../actions/remove.ts';
import type { RequestKey } from '../../actions/request-key.ts';
import { type RespawnDeps, respawnSession } from '../../actions/respawn.ts';
import { stopSession } from '../../actions/stop.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { WorkWatcher } from '../../code/work-watcher.ts';
import type { LocalSubjects } from '../../notifications/local-subjects.ts';
import type { Shells } from '../../sessions/shells/shells.ts';
import { typeKeys } from '../../sessions/type-keys.ts';
import { listArchived } from '../../view/archive-list.ts';
import { viewFor } from '../../view/guest-view.ts';
import type { UnreadState } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface SessionRouteDeps extends RespawnDeps, RemoveDeps {
  agents: AgentRegistry;
  unread: UnreadState;
  presence: Presence;
  localSubjects: LocalSubjects;
  workWatcher: WorkWatcher;
  authority: Authority;
  shells: Shells;
}

export function sessionRoutes(api: Api, deps: SessionRouteDeps): void {
  const { sessions, agents, directory, unread, audit, presence, localSubjects, workWatcher, authority, shells } = deps;

  async function create(request: NewSession, defaultName: string | undefined, principal: Principal, key: RequestKey) {
    const session = await sessions.create(request, defaultName, key.store);
    audit.record(session.id, actorOf(principal), 'started');
    return directory.view(session);
  }

  async function listReadableArchived(filter: string, principal: Principal): Promise<Session[]> {
    const found: Session[] = [];
    for await (const view of listArchived(deps, filter))
      if (authority.may(principal, 'read', sessions.find(view.id))) found.push(view);
    return found.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }

  api.route('GET /sessions', async ({ query, principal }) => {
    if (principal.kind !== 'guest' && asksForArchived(query.filter ?? ''))
      return listReadableArchived(query.filter ?? '', principal);
    if (principal.kind !== 'guest' && asksAboutWork(query.filter ?? ''))
      await workWatcher.checkAll(authority.readable(principal));
    await workWatcher.waitForResults();
    // The filter runs on the principal's own view, so that it cannot reveal a field that is hidden from them.
    return authority
      .readable(principal)
      .map((session) => viewFor(principal, directory.view(session)))
      .filter((view) => matchesFilter(view, query.filter ?? ''));
  });

  api.routeOnce('POST /sessions', async ({ body, principal, key }) => {
    if (key.earlier) return directory.view(await finishEarlierStart(sessions, key.earlier));
    const cwd = body.cwd ?? (isOnThisMachine(principal) ? body.from?.cwd : undefined);
    return create({ ...body, cwd }, undefined, principal, key);
  });

  api.route('GET /sessions/:id', async ({ params, principal }) => {
    const session = sessions.find(params.id);
    if (principal.kind !== 'guest' && !session.isAlive) await workWatcher.lookAt(session);
    return directory.view(session);
  });

  api.route('PATCH /sessions/:id', ({ params, body }) => {
    const session = sessions.find(params.id);
    if (body.name !== undefined) sessions.rename(session, body.name);
    if (body.pinned !== undefined) session.update({ pinned: body.pinned });
    if (body.muted !== undefined) localSubjects.setMuted(session, body.muted);
    if (body.unseen !== undefined) unread.setUnseen(session, body.unseen);
    return directory.view(session);
  });

  api.route('POST /order', ({ body }) => {
    const ordered = [...new Set(body.ids.map((id) => sessions.find(id)))];
    unread.reorder(ordered);
    return ordered.map((session) => directory.view(session));
  });

  api.routeOnce('POST /sessions/:id/shell', async ({ params, body, principal, key }) => {
    const isLate = key.isOlderThan(ACTION_LIFETIME_MS);
    if (key.earlier) return directory.view(await finishEarlierStart(sessions, key.earlier, { mayStart: !isLate }));
    if (isLate)
      throw new RoamError(
        'expired',
        'That command reached the server too late, so it was not run.',
        'Run it again if you still want it.',
      );
    const session = sessions.find(params.id);
    const { name, group } = session.record;
    const cwd = await shells.presentFolderOf(session);
    return create({ ...body, cwd, group: body.group ?? group ?? undefined }, `${name}-shell`, principal, key);
  });

  api.route('POST /sessions/:id/keys', async ({ params, body, principal, key }) => {
    const session = sessions.find(params.id);
    if (key?.isOlderThan(INPUT_LIFETIME_MS))
      throw new RoamError(
        'expired',
        'Those keys reached the server too late, so they were not typed.',
        'Look at the screen, and type them again.',
      );
    if (session.isAlive && (body.bytes || body.keys?.length)) presence.recordKeys(session, principal);
    await typeKeys(session, body.keys ?? [], Buffer.from(body.bytes ?? '', 'base64'));
    return {};
  });

  api.route('POST /sessions/:id/stop', async ({ params, principal }) => {
    const agent = agents.find(params.id);
    await stopSession(deps, agent, actorOf(principal));
    return directory.view(agent.session);
  });

  api.route('POST /sessions/:id/respawn', async ({ params, query, principal }) => {
    const agent = agents.find(params.id);
    await respawnSession(deps, agent, actorOf(principal), query);
    return directory.view(agent.session);
  });

  api.route('DELETE /sessions/:id', ({ params, query }) =>
    removeSession(deps, sessions.findToDelete(params.id), query),
  );
}
