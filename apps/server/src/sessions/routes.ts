import { matchesFilter } from '@roam/protocol/session-view';
import type { Authority } from '../access/authority.ts';
import type { Attention } from '../attention/attention.ts';
import type { Api } from '../http/api.ts';
import type { Sessions } from './sessions.ts';
import { typeKeys } from './type-keys.ts';

interface SessionRouteParts {
  sessions: Sessions;
  attention: Attention;
  /** Resolves once sessions show the results of the turns that have ended. */
  settled(): Promise<void>;
}

export function sessionRoutes(
  api: Api,
  { sessions, attention, settled }: SessionRouteParts,
  authority: Authority,
): void {
  api.route('GET /sessions', async ({ query, principal }) => {
    await settled();
    return authority
      .readable(principal)
      .map((session) => session.describe())
      .filter((session) => matchesFilter(session, query.filter ?? ''));
  });
  api.route('POST /sessions', async ({ body }) => (await sessions.create(body)).describe());
  api.route('GET /sessions/:id', ({ params }) => sessions.find(params.id).describe());
  api.route('PATCH /sessions/:id', ({ params, body }) => {
    const session = sessions.find(params.id);
    if (body.name !== undefined) sessions.rename(session, body.name);
    if (body.pinned !== undefined) session.update({ pinned: body.pinned });
    if (body.unseen !== undefined) attention.mark(session, body.unseen);
    return session.describe();
  });
  api.route('POST /order', ({ body }) => {
    const ordered = [...new Set(body.ids.map((id) => sessions.find(id)))];
    attention.reorder(ordered);
    return ordered.map((session) => session.describe());
  });
  api.route('POST /sessions/:id/shell', async ({ params, body }) => {
    const { name, cwd, group } = sessions.find(params.id).record;
    return (
      await sessions.create({ ...body, cwd, group: body.group ?? group ?? undefined }, `${name}-shell`)
    ).describe();
  });
  api.route('POST /sessions/:id/stop', async ({ params }) => {
    const session = sessions.find(params.id);
    await session.stop();
    return session.describe();
  });
  api.route('POST /sessions/:id/respawn', async ({ params, query }) => {
    const session = sessions.find(params.id);
    await session.respawn(query);
    return session.describe();
  });
  api.route('POST /sessions/:id/keys', async ({ params, body }) => {
    await typeKeys(sessions.find(params.id), body.keys ?? [], Buffer.from(body.bytes ?? '', 'base64'));
    return {};
  });
}
