// The entry point of the thread that searches, and of the thread that builds the index. `searcher.ts` calls both.

import { setPriority } from 'node:os';
import { answerCalls, withErrorAsJson } from '../answer-calls.ts';
import type { SearchRequest, SessionHit } from './request.ts';
import { indexSession, type SessionFolder, searchSessions } from './search-session.ts';
import type { Finding } from './steps.ts';

/** A search lets the others have a turn after this long, or after this many hits. */
const TURN_MS = 20;
const MAX_HITS_PER_TURN = 1000;

const LOWEST_PRIORITY = 19;

/** The searches that are under way. Indexing a session is like a search that finds nothing. */
const tasks = new Map<number, Finding<SessionHit>>();

const functions = {
  beginSearch(id: number, sessions: SessionFolder[], request: SearchRequest): void {
    tasks.set(id, searchSessions(sessions, request));
  },

  /** Never call this on the thread that searches. */
  beginIndexing(id: number, folder: string, session: { isAlive: boolean }): void {
    // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole server.
    if (process.platform === 'linux') setPriority(LOWEST_PRIORITY);
    tasks.set(id, indexSession(folder, session));
  },

  takeTurn(id: number): { hits: SessionHit[]; isDone: boolean } {
    return withErrorAsJson(() => {
      const hits: SessionHit[] = [];
      const deadline = performance.now() + TURN_MS;
      while (hits.length < MAX_HITS_PER_TURN && performance.now() < deadline) {
        const { done = false, value } = tasks.get(id)?.next() ?? { done: true };
        if (done) return { hits, isDone: true };
        if (value) hits.push(value);
      }
      return { hits, isDone: false };
    });
  },

  end(id: number): void {
    tasks.delete(id);
  },
};

export type SearchFunctions = typeof functions;

answerCalls(functions);
