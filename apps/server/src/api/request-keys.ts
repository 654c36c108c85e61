// Makes a change take effect once, however often its client sends it.

import type { IncomingHttpHeaders } from 'node:http';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { FIRST_TRY_HEADER, KEY_HEADER } from '@roam/protocol/sockets';
import { hashOf } from '../access/authenticate.ts';
import type { Database } from '../platform/database/database.ts';
import { SteadyClock } from '../platform/steady-clock.ts';
import { RecentAnswers } from './recent-answers.ts';

/** A phone may stay switched off for a long time with a request whose answer it never got. */
const STORED_MS = 30 * 24 * 3_600_000;

const KEY = /^[\w-]{16,100}$/;

/** What a handler gets to make its effect last through a restart of the server. */
export interface RequestKey {
  /** What an earlier try of this request stored, if it got that far. */
  earlier: string | undefined;
  /** Call this in the transaction that stores the effect. With a session's id, the key is deleted with that session. */
  store(effect: string, sessionId?: string): void;
  /** For an effect outside the database, which a full disk must not prevent. */
  storeIfPossible(effect: string, sessionId: string): void;
  /** Whether the client first sent the request longer ago than this. */
  isOlderThan(lifetimeMs: number): boolean;
}

export interface KeyedRequest {
  headers: IncomingHttpHeaders;
  /** Who sent it, and to which route. A key means nothing outside its scope. */
  scope: string;
  /** Its handler stores the key. Any other request is remembered only in memory, for a few minutes. */
  storesKey: boolean;
}

const NO_KEY: RequestKey = { earlier: undefined, store() {}, storeIfPossible() {}, isOlderThan: () => false };

export class RequestKeys {
  /** The clock by which clients date their first try. */
  readonly clock = new SteadyClock();

  private readonly recent = new RecentAnswers(this.clock);
  private readonly database: Database;
  private readonly onFault: (error: unknown) => void;

  constructor(database: Database, onFault: (error: unknown) => void) {
    this.database = database;
    this.onFault = onFault;
  }

  /** Calls `handle`, unless the request repeats one whose answer is known or still on its way. */
  once<Result>(request: KeyedRequest, handle: (key: RequestKey) => Promise<Result>): Promise<Result> {
    const { headers, scope, storesKey } = request;
    const given = headers[KEY_HEADER];
    if (typeof given !== 'string' || !KEY.test(given)) return handle(NO_KEY);
    const key = hashOf(`${given} ${scope}`);
    // A client that does not say when it first tried is taken to be trying for the first time.
    const firstTry = Number(headers[FIRST_TRY_HEADER]) || Number.POSITIVE_INFINITY;

    return this.recent.answer(key, async () => {
      const earlier = storesKey ? this.effectOf(key) : undefined;
      const knownSince = storesKey ? this.clock.now() - STORED_MS : this.recent.completeSince;
      if (earlier === undefined && firstTry < knownSince) throw maybeDone();
      const requestKey: RequestKey = {
        earlier,
        store: (effect, sessionId) => this.store(key, effect, sessionId),
        storeIfPossible: (effect, sessionId) => {
          try {
            this.store(key, effect, sessionId);
          } catch (error) {
            this.onFault(error);
          }
        },
        isOlderThan: (lifetimeMs) => this.clock.now() - firstTry > lifetimeMs,
      };
      return handle(requestKey).catch((error) => {
        // A client would take this failure for a refusal, and offer to send the request anew.
        if (error instanceof RoamError || this.effectOf(key) === undefined) throw error;
        this.onFault(error);
        throw failedAfterStoring(error);
      });
    });
  }

  private effectOf(key: string): string | undefined {
    return this.database.prepare<[string], string>('SELECT effect FROM request_keys WHERE key = ?').pluck().get(key);
  }

  private store(key: string, effect: string, sessionId: string | undefined): void {
    const now = this.clock.now();
    this.database.prepare('DELETE FROM request_keys WHERE stored_at < ?').run(now - STORED_MS);
    this.database.prepare('REPLACE INTO request_keys VALUES (?, ?, ?, ?)').run(key, effect, sessionId ?? null, now);
  }
}

const maybeDone = () =>
  new RoamError(
    'maybe-done',
    'The answer to that request was lost, and the server no longer knows whether it was done. It was not done again.',
    'Check whether it took effect before you repeat it.',
  );

const failedAfterStoring = (error: unknown) =>
  new RoamError(
    'maybe-done',
    `The server stored that request and then failed (${messageOf(error)}), so it may have taken effect.`,
    'Check whether it did before you repeat it.',
  );
