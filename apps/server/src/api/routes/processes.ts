import { whoIs } from '@roam/agents/message-text';
import { commandText } from '@roam/protocol/process-text';
import type { Authority } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { resolveReference } from '../../platform/ids.ts';
import type { Audit } from '../../sessions/audit.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Api } from '../api.ts';

interface ProcessRouteDeps {
  processes: Processes;
  agents: AgentRegistry;
  audit: Audit;
  authority: Authority;
}

export function processRoutes(api: Api, { processes, agents, audit, authority }: ProcessRouteDeps): void {
  const ownId = (principal: Principal) => (principal.kind === 'agent' ? principal.sessionId : undefined);

  function readable(principal: Principal) {
    const ids = new Set<string | null>(authority.readable(principal).map(({ id }) => id));
    return processes.all().filter(({ sessionId }) => principal.kind === 'owner' || ids.has(sessionId));
  }

  /** If one owner has used a name several times, it means the latest process. An agent's own processes come before its team's. */
  function find(principal: Principal, reference: string) {
    const all = readable(principal);
    const named = all.filter(({ name }) => name === reference);
    const own = named.filter(({ sessionId }) => sessionId === (ownId(principal) ?? named[0]?.sessionId));
    const isUnambiguous = own.length === named.length || principal.kind === 'agent';
    return (isUnambiguous && own.at(-1)) || resolveReference('process', all, reference);
  }

  api.route('POST /processes', async ({ body, principal }) => {
    const reference = body.session ?? ownId(principal);
    // A process has its owner's rights, so an agent may start one only for itself.
    const session = reference === undefined ? undefined : authority.find(principal, 'self', reference);
    if (session?.isArchived) throw sessionArchivedError(session.name);
    const record = await processes.start(body, session && agents.get(session.id));
    if (session) audit.record(session.id, actorOf(principal), 'ran', commandText(record));
    return processes.describe(record);
  });
  api.route('GET /processes', ({ query, principal }) => {
    const id = query.session === undefined ? undefined : authority.find(principal, 'read', query.session).id;
    const listed = readable(principal).filter(({ sessionId }) => id === undefined || sessionId === id);
    return Promise.all(listed.map((record) => processes.describe(record)));
  });
  api.route('GET /processes/:id', ({ params, principal }) => processes.describe(find(principal, params.id)));
  api.route('GET /processes/:id/output', ({ params, query, principal }) =>
    processes.readOutput(find(principal, params.id), query),
  );
  api.route('POST /processes/:id/kill', async ({ params, principal }) => {
    const record = find(principal, params.id);
    const { id, name, sessionId, exit } = record;
    if (sessionId) authority.find(principal, 'control', sessionId);
    if (sessionId && !exit) audit.record(sessionId, actorOf(principal), 'killed', name);
    await processes.kill(id, { by: whoIs(actorOf(principal)), isSilent: sessionId === ownId(principal) });
    return processes.describe(record);
  });
}
