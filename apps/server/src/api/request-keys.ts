// Makes a change take effect once, however often its client sends it.

import type { IncomingHttpHeaders } from 'node:http';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { FIRST_TRY_HEADER, IDEMPOTENCY_KEY_HEADER } from '@roam/protocol/sockets';
import type { RequestKey } from '../actions/request-key.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { idFromHash, newId } from '../platform/ids.ts';
import type { OnError } from '../platform/log.ts';
import { hashSecret } from '../platform/secrets.ts';
import { IdempotencyCache } from './idempotency-cache.ts';

/** A phone can stay switched off for weeks, with a request whose response it never got. */
const KEEP_STORED_MS = 30 * 24 * 3_600_000;

const KEY_FORMAT = /^[\w-]{16,100}$/;

interface KeyedRequest {
  headers: IncomingHttpHeaders;
  /** Names the sender and the route. The same key in another scope is another request. */
  scope: string;
  /** Whether the handler stores the key in the database. Otherwise the request is remembered for a few minutes, in memory. */
  storesKey: boolean;
}

interface RequestKeysDeps {
  database: Database;
  clock: Clock;
  onError: OnError;
}

const NO_KEY: Omit<RequestKey, 'id' | 'firstTry'> = {
  earlier: undefined,
  store() {},
  storeBestEffort() {},
  isOlderThan: () => false,
};

export class RequestKeys {
  private readonly cache: IdempotencyCache;
  private readonly deps: RequestKeysDeps;

  constructor(deps: RequestKeysDeps) {
    this.deps = deps;
    this.cache = new IdempotencyCache(deps.clock);
  }

  /** Calls `handle`, unless this request repeats one whose response is known or is still being worked out. */
  once<Result>(
    { headers, scope, storesKey }: KeyedRequest,
    handle: (key: RequestKey) => Promise<Result>,
  ): Promise<Result> {
    const { clock, onError } = this.deps;
    const given = headers[IDEMPOTENCY_KEY_HEADER];
    if (typeof given !== 'string' || !KEY_FORMAT.test(given))
      return handle({ ...NO_KEY, id: newId(), firstTry: clock.steadyNow() });
    const key = hashSecret(`${given} ${scope}`);
    // The client gives this time by the server's clock, which it reads from `GET /health`. Without it, this is a first try.
    const firstTryAt = Number(headers[FIRST_TRY_HEADER]) || Number.POSITIVE_INFINITY;

    return this.cache.respond(key, async () => {
      const earlier = storesKey ? this.storedEffect(key) : undefined;
      const remembersSince = storesKey ? clock.steadyNow() - KEEP_STORED_MS : this.cache.completeSince;
      if (earlier === undefined && firstTryAt < remembersSince) throw forgottenError();

      const requestKey: RequestKey = {
        id: idFromHash(key),
        firstTry: Math.min(firstTryAt, clock.steadyNow()),
        earlier,
        store: (effect, sessionId) => this.store(key, effect, sessionId),
        storeBestEffort: (effect, sessionId) => {
          try {
            this.store(key, effect, sessionId);
          } catch (error) {
            onError(error);
          }
        },
        isOlderThan: (lifetimeMs) => clock.steadyNow() - firstTryAt > lifetimeMs,
      };
      return handle(requestKey).catch((error) => {
        if (error instanceof RoamError || this.storedEffect(key) === undefined) throw error;
        // The effect is stored. A client would take an ordinary failure for a refusal, and offer to send the request again.
        onError(error);
        throw failedAfterStoringError(error);
      });
    });
  }

  private storedEffect(key: string): string | undefined {
    return this.deps.database
      .prepare<[string], string>('SELECT effect FROM request_keys WHERE key = ?')
      .pluck()
      .get(key);
  }

  private store(key: string, effect: string, sessionId: string | undefined): void {
    const { database, clock } = this.deps;
    const now = clock.steadyNow();
    database.prepare('DELETE FROM request_keys WHERE stored_at < ?').run(now - KEEP_STORED_MS);
    database.prepare('REPLACE INTO request_keys VALUES (?, ?, ?, ?)').run(key, effect, sessionId ?? null, now);
  }
}

const forgottenError = () =>
  new RoamError(
    'maybe-done',
    'The answer to that request was lost, and the server no longer knows whether it was done. It was not done again.',
    'Check whether it took effect before you repeat it.',
  );

const failedAfterStoringError = (error: unknown) =>
  new RoamError(
    'maybe-done',
    `The server stored that request and then failed (${errorMessage(error)}), so it may have taken effect.`,
    'Check whether it did before you repeat it.',
  );
