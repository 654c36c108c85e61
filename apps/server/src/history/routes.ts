import { once } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { Finding, Lines, LinesQuery, SearchQuery } from '@roam/protocol/history';
import type { Authority } from '../access/authority.ts';
import type { SessionHost } from '../holders/host.ts';
import type { Api } from '../http/api.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Supervised } from '../sessions/supervised.ts';

export function historyRoutes(api: Api, sessions: Sessions, host: SessionHost, authority: Authority): void {
  const flushed = async ({ id }: { id: string }) => {
    const session = sessions.find(id);
    await session.flush();
    return session;
  };

  const lines = (session: Supervised, query: LinesQuery, signal: AbortSignal) => {
    const follow = query.follow && session.isAlive;
    const ended = follow ? once(session, 'ended', { signal }).catch(() => {}) : undefined;
    return host.read(session.id, 'lines', { ...query, follow }, { signal, ended });
  };

  async function* search(among: Supervised[], query: SearchQuery, signal: AbortSignal): AsyncGenerator<Finding> {
    for (const session of among) {
      await session.flush();
      const { id: sessionId, name: sessionName, url } = session.describe();
      const link = (row: number) => `${url}?${new URLSearchParams({ row: `${row}`, find: query.text })}`;
      for await (const batch of host.read(sessionId, 'search', query, { signal })) {
        for (const found of batch) {
          const whose = { sessionId, sessionName };
          yield found.type === 'match' ? { ...found, ...whose, url: link(found.row) } : { ...found, ...whose };
        }
      }
    }
  }

  api.route('GET /sessions/:id/screen', ({ params, query }) => sessions.find(params.id).screen(query.ansi ?? false));
  api.route('GET /sessions/:id/lines', async ({ params, query, signal }) =>
    lines(await flushed(params), query, signal),
  );
  api.route('GET /sessions/:id/logs', async ({ params, query, signal }) =>
    textOf(lines(await flushed(params), query, signal)),
  );
  api.route('GET /sessions/:id/extent', async ({ params, query }) =>
    host.query((await flushed(params)).id, 'extent', query),
  );
  api.route('GET /sessions/:id/rows', async ({ params, query }) => ({
    rows: await host.query((await flushed(params)).id, 'rows', query),
  }));
  api.route('GET /sessions/:id/recording', async ({ params, query }) =>
    host.query((await flushed(params)).id, 'recording', query),
  );
  api.route('GET /sessions/:id/export', async ({ params, signal }) => {
    const { id, name } = await flushed(params);
    return host.read(id, 'asciicast', { title: name }, { signal });
  });
  api.route('GET /sessions/:id/timeline', async ({ params, signal }) => {
    for await (const timeline of host.read((await flushed(params)).id, 'timeline', undefined, { signal }))
      return timeline;
    throw new RoamError('unreachable', 'The connection ended before the answer did.', 'Try again.');
  });
  api.route('GET /search', ({ query, signal, principal }) => {
    const among = query.session === undefined ? authority.readable(principal) : [sessions.find(query.session)];
    for (const session of among) authority.require(principal, 'read', session);
    return search(query.order === 'newest' ? among.reverse() : among, query, signal);
  });
}

async function* textOf(pieces: AsyncIterable<Lines>): AsyncGenerator<string> {
  for await (const { text } of pieces) if (text) yield text;
}
