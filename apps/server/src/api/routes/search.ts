import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { SearchQuery, SearchResult } from '@roam/protocol/history';
import { textToFind } from '@roam/protocol/search-pattern';
import pLimit from 'p-limit';
import type { Authority } from '../../access/authority.ts';
import { noTerminalError } from '../../access/conversation-link.ts';
import { historyCutoffOf, linkLimitsOf, type Principal } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Conversations } from '../../agents/conversation/conversations.ts';
import type { MatchHit, SearchRequest, SessionHit } from '../../history/search/request.ts';
import type { Searcher } from '../../history/search/searcher.ts';
import type { Clock } from '../../platform/clock.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Directory } from '../../view/directory.ts';
import { viewFor } from '../../view/guest-view.ts';
import type { Api } from '../api.ts';

export interface SearchRouteDeps {
  sessions: SessionRegistry;
  agents: AgentRegistry;
  conversations: Conversations;
  searcher: Searcher;
  directory: Directory;
  authority: Authority;
  clock: Clock;
  baseUrl(): string;
}

interface Named {
  id: string;
  name: string;
  createdAt: string;
}

/** More would make other work on the history thread wait. */
const CATCH_UPS_AT_A_TIME = 4;

const slowRegexError = (name: string) =>
  new RoamError(
    'timed-out',
    `The search was stopped in "${name}", because its regular expression takes too long there.`,
    'Simplify it. A repeat inside a repeat, such as (a+)+, can take for ever, and a leading .* is slow on long lines.',
  );

const hidesTerminal = (principal: Principal) => linkLimitsOf(principal)?.shows === 'conversation';

/**
 * Agents may not read conversations, and some links show only the conversation. Clients ask for every source by default,
 * so a search is refused only if none is left.
 */
function allowedQuery(principal: Principal, query: SearchQuery): SearchQuery {
  if (hidesTerminal(principal)) {
    if (!query.sources.includes('conversation')) throw noTerminalError();
    return { ...query, sources: ['conversation'], after: undefined, before: undefined };
  }
  const sources = query.sources.filter((source) => source !== 'conversation' || principal.kind !== 'agent');
  if (sources.length === 0) throw ownerOnlyError('Search conversations');
  return { ...query, sources };
}

function linkTo(sessionUrl: string, hit: MatchHit, query: SearchQuery): string {
  const { row, entry } = hit;
  const find = textToFind(query, hit);
  return entry
    ? `${sessionUrl}/conversation?${new URLSearchParams({ entry: `${entry.position}`, find })}`
    : `${sessionUrl}?${new URLSearchParams({ row: `${row}`, find })}`;
}

export function searchRoutes(api: Api, deps: SearchRouteDeps): void {
  const { sessions, agents, conversations, searcher, directory, authority, clock } = deps;

  /** Oldest first. Archived sessions are not loaded for the owner, because there may be thousands. */
  function sessionsToSearch(principal: Principal, reference: string | undefined): Named[] {
    if (reference !== undefined) return [authority.find(principal, 'read', reference).record];
    const listed = authority.readable(principal).map(({ record }) => record);
    if (principal.kind === 'guest') return listed;
    // An agent may read only the archived sessions that it started, and those are younger than it is.
    const bornAt = principal.kind === 'agent' ? (sessions.get(principal.sessionId)?.record.createdAt ?? '') : '';
    const mayRead = ({ id, createdAt }: Named) => {
      const session = createdAt >= bornAt ? sessions.load(id) : undefined;
      return session !== undefined && authority.may(principal, 'read', session);
    };
    const archived = principal.kind === 'owner' ? sessions.archived() : sessions.archived().filter(mayRead);
    return [...listed, ...archived].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  }

  /** A guest gets another link, and maybe another name. Returns undefined for a session that is being removed. */
  function shownAs(principal: Principal, { id, name }: Named): { name: string; url: string } | undefined {
    const session = sessions.get(id);
    if (session ? session.isBeingRemoved : !sessions.exists(id)) return undefined;
    if (session && principal.kind === 'guest') return viewFor(principal, directory.view(session));
    return { name, url: `${deps.baseUrl()}/s/${id}` };
  }

  /** Waits until the files have all that the sessions have printed and said. */
  async function catchUp(among: Named[], { sources }: SearchQuery, signal: AbortSignal): Promise<void> {
    const listed = among.flatMap(({ id }) => sessions.get(id) ?? []);
    await Promise.all(listed.map((session) => session.flush()));
    if (!sources.includes('conversation')) return;
    const behind = listed.map((session) => agents.of(session)).filter((agent) => conversations.mayBeBehind(agent));
    await pLimit(CATCH_UPS_AT_A_TIME).map(behind, async (agent) => {
      if (!signal.aborted) await conversations.catchUpIfPossible(agent);
    });
  }

  async function* search(among: Named[], query: SearchQuery, principal: Principal, signal: AbortSignal) {
    const { session: _, since, ...rest } = query;
    const duration = since === undefined ? undefined : parseDuration(since);
    const request: SearchRequest = {
      ...rest,
      since: since === undefined ? undefined : duration ? clock.now() - duration : Date.parse(since),
      isOwner: principal.kind === 'owner',
      cutoff: historyCutoffOf(principal),
    };
    const byId = new Map(among.map((session) => [session.id, session]));
    await catchUp(among, query, signal);

    for await (const hits of searcher.search([...byId.keys()], request, signal)) {
      // A link without history loses the terminal when an agent starts in it. So it is checked again after each read.
      if (query.sources.some((source) => source !== 'conversation')) await linkLimitsOf(principal)?.confirmTerminal();
      let shown: { id: string; as: ReturnType<typeof shownAs> } | undefined;
      for (const hit of hits) {
        const session = byId.get(hit.sessionId);
        if (session && shown?.id !== session.id) shown = { id: session.id, as: shownAs(principal, session) };
        const visible = hit.type === 'match' && hidesTerminal(principal) ? { ...hit, row: 0 } : hit;
        if (shown?.as) yield toResult(visible, shown.as, query);
      }
    }
  }

  api.route('GET /search', ({ query, principal, signal }) => {
    const among = sessionsToSearch(principal, query.session);
    const allowed = allowedQuery(principal, query);
    return search(query.order === 'newest' ? among.reverse() : among, allowed, principal, signal);
  });
}

function toResult(hit: SessionHit, { name, url }: { name: string; url: string }, query: SearchQuery): SearchResult {
  if (hit.type === 'dropped' || hit.type === 'unreadable') return { ...hit, sessionName: name };
  if (hit.type === 'too-slow')
    return { type: 'stopped', sessionId: hit.sessionId, sessionName: name, error: slowRegexError(name).toJSON() };
  return { ...hit, sessionName: name, time: new Date(hit.time).toISOString(), url: linkTo(url, hit, query) };
}
