import type { Home } from '@roam/home/home';
import pLimit from 'p-limit';
import { OnDemandWorker, rethrowFromWorker } from '../on-demand-worker.ts';
import type { SearchRequest, SessionHit } from './request.ts';
import type { SearchFunctions } from './worker.ts';

/** The thread that builds the index gives its memory back after this long without work. */
const INDEXER_IDLE_MS = 1000;

/** Searches sessions. It is an interface so that tests can run sessions on fake holders, which write no files. */
export interface Searcher {
  /** Yields the hits of each session in turn, in batches. A slow caller slows the search down. */
  search(sessionIds: string[], request: SearchRequest, signal: AbortSignal): AsyncGenerator<SessionHit[]>;
}

/**
 * Searching has a thread of its own, so that a slow regular expression cannot delay the history thread, which attaching
 * and starting need. Indexing has another, which runs at a low priority.
 */
export class SearchThreads implements Searcher {
  private lastId = 0;
  /** All guests and agents together have one turn waiting at most, so the owner's search never queues behind many. */
  private readonly othersTurns = pLimit(1);
  private readonly searching: OnDemandWorker<SearchFunctions>;
  private readonly indexing: OnDemandWorker<SearchFunctions>;
  private readonly home: Pick<Home, 'session'>;

  /** `program` is the path of the bundle that is built from `worker.ts`. */
  constructor(home: Pick<Home, 'session'>, program: string) {
    this.home = home;
    this.searching = new OnDemandWorker(program);
    this.indexing = new OnDemandWorker(program, INDEXER_IDLE_MS);
  }

  async *search(sessionIds: string[], request: SearchRequest, signal: AbortSignal) {
    const rpc = this.searching.acquire();
    const id = ++this.lastId;
    const takeTurn = async () => (signal.aborted ? { hits: [], isDone: true } : rpc.takeTurn(id));
    try {
      const sessions = sessionIds.map((sessionId) => ({ id: sessionId, folder: this.home.session(sessionId) }));
      await rpc.beginSearch(id, sessions, request);
      while (true) {
        const { hits, isDone } = await (request.isOwner ? takeTurn() : this.othersTurns(takeTurn)).catch(
          rethrowFromWorker,
        );
        if (hits.length > 0) yield hits;
        if (isDone) return;
      }
    } finally {
      // This fails only if the worker has ended, and then there is nothing left to end.
      rpc.end(id).catch(() => {});
      this.searching.release();
    }
  }

  /** Brings a session's share of the index up to date. It awaits `beforeTurn` about once for each segment. */
  async index(sessionId: string, session: { isAlive: boolean }, beforeTurn: () => Promise<void>): Promise<void> {
    await beforeTurn();
    const rpc = this.indexing.acquire();
    const id = ++this.lastId;
    try {
      await rpc.beginIndexing(id, this.home.session(sessionId), session);
      while (!(await rpc.takeTurn(id).catch(rethrowFromWorker)).isDone) await beforeTurn();
    } finally {
      rpc.end(id).catch(() => {});
      this.indexing.release();
    }
  }

  async stop(): Promise<void> {
    await Promise.all([this.searching.stop(), this.indexing.stop()]);
  }
}
