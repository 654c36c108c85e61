// What the main thread asks of the search thread, and what it gets back.

import type { Match, SearchQuery } from '@roam/protocol/history';
import type { HistoryCutoff } from '../journal.ts';

export interface SearchRequest extends Omit<SearchQuery, 'session' | 'since'> {
  /** Milliseconds since 1970. */
  since?: number;
  isOwner: boolean;
  cutoff?: HistoryCutoff;
}

export type MatchHit = Omit<Match, 'sessionId' | 'sessionName' | 'url' | 'time'> & { time: number };

export type Hit =
  MatchHit | { type: 'dropped'; dropped: number } | { type: 'unreadable'; reason?: string } | { type: 'too-slow' };

export type SessionHit = Hit & { sessionId: string };
