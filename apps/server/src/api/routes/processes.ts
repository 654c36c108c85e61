import { whoIs } from '@roam/agents/message-text';
import { commandText } from '@roam/protocol/process-view';
import type { Authority } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import { resolveReference } from '../../platform/references.ts';
import type { Audit } from '../../sessions/audit.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Api } from '../api.ts';

interface ProcessRouteParts {
  processes: Processes;
  occupants: Occupants;
  audit: Audit;
}

export function processRoutes(
  api: Api,
  { processes, occupants, audit }: ProcessRouteParts,
  authority: Authority,
): void {
  const ownId = (principal: Principal) => (principal.kind === 'agent' ? principal.sessionId : undefined);

  function readable(principal: Principal) {
    const ids = new Set<string | null>(authority.readable(principal).map(({ id }) => id));
    return processes.all().filter(({ sessionId }) => principal.kind === 'owner' || ids.has(sessionId));
  }

  /** A name that was used again means the latest of an owner's. An agent's own come before its team's. */
  function find(principal: Principal, reference: string) {
    const all = readable(principal);
    const named = all.filter(({ name }) => name === reference);
    const own = named.filter(({ sessionId }) => sessionId === (ownId(principal) ?? named[0]?.sessionId));
    const isClear = own.length === named.length || principal.kind === 'agent';
    return (isClear && own.at(-1)) || resolveReference('process', all, reference);
  }

  api.route('POST /processes', async ({ body, principal }) => {
    const reference = body.session ?? ownId(principal);
    // It acts as its owner, so no agent may start one for another.
    const session = reference === undefined ? undefined : authority.find(principal, 'self', reference);
    const record = await processes.start(body, session && occupants.get(session.id));
    if (session) audit.record(session.id, principal, 'ran', commandText(record));
    return processes.show(record);
  });
  api.route('GET /processes', ({ query, principal }) => {
    const id = query.session === undefined ? undefined : authority.find(principal, 'read', query.session).id;
    const listed = readable(principal).filter(({ sessionId }) => id === undefined || sessionId === id);
    return Promise.all(listed.map((record) => processes.show(record)));
  });
  api.route('GET /processes/:id', ({ params, principal }) => processes.show(find(principal, params.id)));
  api.route('GET /processes/:id/output', ({ params, query, principal }) =>
    processes.read(find(principal, params.id), query),
  );
  api.route('POST /processes/:id/kill', async ({ params, principal }) => {
    const record = find(principal, params.id);
    const { id, name, sessionId, exit } = record;
    if (sessionId) authority.find(principal, 'control', sessionId);
    if (sessionId && !exit) audit.record(sessionId, principal, 'killed', name);
    await processes.kill(id, { by: whoIs(actorOf(principal)), isSilent: sessionId === ownId(principal) });
    return processes.show(record);
  });
}
