import { matchesFilter } from '@roam/protocol/session-view';
import type { Authority } from '../access/authority.ts';
import type { Api } from '../http/api.ts';
import type { Sessions } from './sessions.ts';
import { typeKeys } from './type-keys.ts';

/** `settled` resolves once sessions show the results of the turns that have ended. */
export function sessionRoutes(api: Api, sessions: Sessions, authority: Authority, settled: () => Promise<void>): void {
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
    return session.describe();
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
