import type { SearchQuery, SearchResult } from '@roam/protocol/history';

/** Searches sessions. It is an interface so that tests can run sessions on fake holders, which write no files. */
export interface Searcher {
  search(sessionIds: string[], query: SearchQuery, signal: AbortSignal): AsyncGenerator<SearchResult[]>;
}
