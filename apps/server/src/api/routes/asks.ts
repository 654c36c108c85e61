import type { Authority } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import { decideGoAhead } from '../../actions/answer.ts';
import { resolveReference } from '../../platform/ids.ts';
import type { Asks } from '../../teams/asks.ts';
import type { Api } from '../api.ts';

export function askRoutes(api: Api, deps: { asks: Asks; authority: Authority }): void {
  const { asks, authority } = deps;

  function readable(principal: Principal, session?: string) {
    const sessions =
      session === undefined ? authority.readable(principal) : [authority.find(principal, 'read', session)];
    return sessions.flatMap(({ id }) => asks.forSession(id)).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  }

  function find(principal: Principal, reference: string) {
    const named = readable(principal).map((ask) => ({ id: ask.id, name: ask.id, ask }));
    return resolveReference('ask', named, reference).ask;
  }

  api.route('POST /sessions/:id/asks', ({ params, body, principal }) =>
    asks.describe(asks.add(authority.find(principal, 'self', params.id), actorOf(principal), body.text)),
  );
  api.route('GET /asks', ({ query, principal }) => readable(principal, query.session).map((ask) => asks.describe(ask)));
  api.route('GET /asks/:id', ({ params, principal }) => asks.describe(find(principal, params.id)));
  api.route('POST /asks/:id/verdict', ({ params, body, principal }) =>
    asks.describe(decideGoAhead(deps, find(principal, params.id), body, principal)),
  );
}
