import { Readable } from 'node:stream';
import type { Api } from '../http/api.ts';
import type { Sessions } from '../sessions/sessions.ts';

export function historyRoutes(api: Api, sessions: Sessions): void {
  api.route('GET /sessions/:id/screen', ({ params, query }) => sessions.find(params.id).screen(query.ansi ?? false));

  api.route('GET /sessions/:id/logs', async ({ params, query, reply }) => {
    const hungUp = new AbortController();
    reply.raw.on('close', () => hungUp.abort());
    return Readable.from(await sessions.find(params.id).lines(query, hungUp.signal), { objectMode: false });
  });
}
