// `stop`, `rm`, `archive` and `wait` take one id, several ids, or a filter. This finds the sessions that they mean.

import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { asksAboutWork, asksForArchived, hasFilterPrefix, matchesFilter } from '@roam/protocol/session-text';
import { parseFilter } from '../../arguments/filter.ts';
import type { Server } from '../../server/connect.ts';
import { enclosingSession } from '../../server/identity.ts';
import type { Failure } from './failures.ts';

export const TARGETS_HELP =
  'Takes one id, several ids, or a filter that has s:STATE, g:GROUP, a:AGENT or m:MACHINE in it';

export interface Target {
  session: Session;
  /** What the user called the session, or its id if a filter found it. */
  reference: string;
}

export type Targets =
  /** A command prints one value for one id, and a list in all other cases. */
  { type: 'one'; reference: string } | { type: 'ids' | 'filter'; found: Target[]; failures: Failure[] };

async function findEach({ api }: Server, references: string[]): Promise<Targets> {
  const found = new Map<string, Target>();
  const failures: Failure[] = [];
  for (const reference of references) {
    try {
      const session = await api('GET /sessions/:id', { params: { id: reference } });
      if (!found.has(session.id)) found.set(session.id, { session, reference });
    } catch (error) {
      if (!(error instanceof RoamError) || error.code === 'unreachable') throw error;
      failures.push({ name: reference, error });
    }
  }
  return { type: 'ids', found: [...found.values()], failures };
}

/**
 * The words are a filter if one of them begins with `s:`, `g:`, `a:` or `m:`, and is not a session's name. Text alone is never
 * a filter, because a mistyped name would then stop or remove whatever contains it.
 */
export async function findTargets(server: Server, words: string[]): Promise<Targets> {
  const all = words.some(hasFilterPrefix) ? await server.api('GET /sessions', { query: {} }) : [];
  if (words.some((word) => hasFilterPrefix(word) && !all.some(({ name }) => name === word))) {
    const filter = parseFilter(words);
    // Otherwise `roam stop s:working` would stop the shell that runs it, and `roam wait g:team` would wait for itself.
    const ownId = enclosingSession(server.home);
    const found =
      asksForArchived(filter) || asksAboutWork(filter)
        ? await server.api('GET /sessions', { query: { filter }, mayTakeLong: true })
        : all.filter((session) => matchesFilter(session, filter));
    const matches = found.filter(({ id }) => id !== ownId);
    return { type: 'filter', found: matches.map((session) => ({ session, reference: session.id })), failures: [] };
  }
  const [first, ...others] = words;
  return first !== undefined && others.length === 0 ? { type: 'one', reference: first } : findEach(server, words);
}
