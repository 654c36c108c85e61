import { matchesFilter } from '@roam/protocol/session-view';
import type { Api } from '../http/api.ts';
import type { Sessions } from './sessions.ts';
import { typeKeys } from './type-keys.ts';

export function sessionRoutes(api: Api, sessions: Sessions): void {
  api.route('GET /sessions', ({ query }) =>
    sessions
      .all()
      .map((session) => session.describe())
      .filter((session) => matchesFilter(session, query.filter ?? '')),
  );
  api.route('POST /sessions', async ({ body }) => (await sessions.create(body)).describe());
  api.route('GET /sessions/:id', ({ params }) => sessions.find(params.id).describe());
  api.route('PATCH /sessions/:id', ({ params, body }) => {
    const session = sessions.find(params.id);
    sessions.rename(session, body.name);
    return session.describe();
  });
  api.route('DELETE /sessions/:id', async ({ params, query }) => {
    const session = sessions.find(params.id);
    await session.remove(query.force ?? false);
    return session.describe();
  });
  for (const step of ['stop', 'respawn'] as const) {
    api.route(`POST /sessions/:id/${step}`, async ({ params }) => {
      const session = sessions.find(params.id);
      await session[step]();
      return session.describe();
    });
  }
  api.route('POST /sessions/:id/keys', async ({ params, body }) => {
    await typeKeys(sessions.find(params.id), body.keys ?? [], Buffer.from(body.bytes ?? '', 'base64'));
    return {};
  });
}
