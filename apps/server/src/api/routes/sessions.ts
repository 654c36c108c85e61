import { RoamError } from '@roam/protocol/errors';
import { STEP_LIFETIME_MS } from '@roam/protocol/limits';
import { matchesFilter } from '@roam/protocol/session-view';
import type { Authority } from '../../access/authority.ts';
import type { Presence } from '../../access/presence.ts';
import type { Principal } from '../../access/principal.ts';
import type { Notifier } from '../../notifications/notifier.ts';
import type { Audit } from '../../sessions/audit.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import { startedEarlier } from '../../sessions/started-earlier.ts';
import { typeKeys } from '../../sessions/type-keys.ts';
import type { Attention } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface SessionRouteParts {
  sessions: Sessions;
  attention: Attention;
  audit: Audit;
  presence: Presence;
  notifier: Notifier;
  /** Resolves once sessions show the results of the turns that have ended. */
  settled(): Promise<void>;
}

export function sessionRoutes(
  api: Api,
  { sessions, attention, audit, presence, notifier, settled }: SessionRouteParts,
  authority: Authority,
): void {
  function started(session: Supervised, principal: Principal) {
    audit.record(session.id, principal, 'started');
    return session.describe();
  }

  api.route('GET /sessions', async ({ query, principal }) => {
    await settled();
    // A filter must not tell what a principal is not shown.
    return authority
      .readable(principal)
      .map((session) => authority.show(principal, session.describe()))
      .filter((session) => matchesFilter(session, query.filter ?? ''));
  });
  api.routeOnce('POST /sessions', async ({ body, principal, key }) => {
    if (key.earlier) return startedEarlier(sessions, key.earlier);
    return started(await sessions.create(body, undefined, key.store), principal);
  });
  api.route('GET /sessions/:id', ({ params }) => sessions.find(params.id).describe());
  api.route('PATCH /sessions/:id', ({ params, body }) => {
    const session = sessions.find(params.id);
    if (body.name !== undefined) sessions.rename(session, body.name);
    if (body.pinned !== undefined) session.update({ pinned: body.pinned });
    if (body.muted !== undefined) notifier.mute(session, body.muted);
    if (body.unseen !== undefined) attention.mark(session, body.unseen);
    return session.describe();
  });
  api.route('POST /order', ({ body }) => {
    const ordered = [...new Set(body.ids.map((id) => sessions.find(id)))];
    attention.reorder(ordered);
    return ordered.map((session) => session.describe());
  });
  api.routeOnce('POST /sessions/:id/shell', async ({ params, body, principal, key }) => {
    const isLate = key.isOlderThan(STEP_LIFETIME_MS);
    if (key.earlier) return startedEarlier(sessions, key.earlier, { mayStart: !isLate });
    if (isLate)
      throw new RoamError(
        'expired',
        'That command reached the server too late, so it was not run.',
        'Run it again if you still want it.',
      );
    const { name, cwd, group } = sessions.find(params.id).record;
    const request = { ...body, cwd, group: body.group ?? group ?? undefined };
    return started(await sessions.create(request, `${name}-shell`, key.store), principal);
  });
  api.route('POST /sessions/:id/keys', async ({ params, body, principal }) => {
    const session = sessions.find(params.id);
    if (session.isAlive && (body.bytes || body.keys?.length)) presence.drove(session, principal);
    await typeKeys(session, body.keys ?? [], Buffer.from(body.bytes ?? '', 'base64'));
    return {};
  });
}
