import { indexSession, searchSessions } from '../../../apps/server/src/history/search/search-session.ts';
import { SEARCH_SOURCES } from '../../../packages/protocol/src/search-pattern.ts';

/** Searches all sources of the session in this folder, in this thread. */
export function search(folder: string, query) {
  const request = { order: 'oldest', sources: SEARCH_SOURCES, isOwner: !query.cutoff, ...query };
  return [...searchSessions([{ id: 'id', folder }], request)].filter((hit) => hit !== undefined);
}

export const buildIndex = (folder: string) => [...indexSession(folder, { isAlive: false })];
