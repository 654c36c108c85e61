// Retries a request until the server answers. An idempotency key makes sure that the request takes effect only once.

import { errorCode, RoamError } from '@roam/protocol/errors';
import { createTimeLimit, noAnswerError, type ServerAccess, waitForServer } from './probe.ts';
import { ConnectionError, NotDeliveredError, type RequestOptions } from './transport.ts';

/**
 * An unanswered try is replaced by a new one after this long. That is cheap, because the server recognises the key and
 * joins the new try to the running one.
 */
const FIRST_TIMEOUT_MS = 5000;
const MAX_TIMEOUT_MS = 40_000;

const FIRST_PAUSE_MS = 25;
const MAX_PAUSE_MS = 2000;

export const newIdempotencyKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

export interface SendOptions<Result> extends ServerAccess {
  key: string;
  /** Returns the server's time at the first try that may have arrived, or undefined if there was no such try. */
  firstTry(): number | undefined;
  /** Records the time of the first try. It is called before the try, and can throw to prevent the try. */
  setFirstTry(serverTime: number | undefined): void;
  /** Sends the request once. */
  attempt(requestOptions: RequestOptions): Promise<Result>;
  /**
   * Called for each failed probe or try, and can throw to give up. `isSlow` means that the server is reachable but is
   * still working on the request.
   */
  onError?(error: RoamError, isSlow: boolean): unknown;
}

/**
 * Each try is sent only after the server has answered a probe. A request can therefore get stuck in a dead connection,
 * or in the queue of a hung server, only if the trouble starts at that very moment. In all other cases the caller knows
 * that nothing was sent.
 */
export async function sendOnce<Result>(options: SendOptions<Result>): Promise<Result> {
  const { key, attempt, onError } = options;
  let timeoutMs = FIRST_TIMEOUT_MS;
  let isSlow = false;

  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS)) {
    const serverTime = await waitForServer(options, (error) => {
      // A refused probe is final only if nothing was sent yet, because it says nothing about an earlier try.
      if (!(error instanceof ConnectionError) && options.firstTry() === undefined) throw error;
      return onError?.(error, false);
    });
    if (isSlow) await onError?.(noAnswerError(), true);
    const earlierTry = options.firstTry();
    if (earlierTry === undefined) options.setFirstTry(serverTime);

    const limit = createTimeLimit(options, timeoutMs);
    try {
      return await attempt({
        idempotency: { key, firstTry: options.firstTry() ?? serverTime },
        signal: limit.signal,
        mayTakeLong: true,
      });
    } catch (error) {
      options.signal?.throwIfAborted();
      isSlow = limit.signal.aborted;
      if (isSlow) {
        if (!limit.isWoken()) timeoutMs = Math.min(2 * timeoutMs, MAX_TIMEOUT_MS);
        continue;
      }
      if (earlierTry !== undefined && errorCode(error) === 'unauthorized') throw lockedOutError(error as RoamError);
      const wasNotDone = error instanceof NotDeliveredError || errorCode(error) === 'stopping';
      // The server applies its rate limit before it looks at the key, so `rate-limited` says nothing about an earlier
      // try.
      const shouldRetry =
        wasNotDone ||
        error instanceof ConnectionError ||
        (errorCode(error) === 'rate-limited' && earlierTry !== undefined);
      if (!shouldRetry || !(error instanceof RoamError)) throw error;
      if (earlierTry === undefined && wasNotDone) options.setFirstTry(undefined);
      await onError?.(error, false);
    } finally {
      limit.end();
    }
    await new Promise<void>((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** The error for a sender whose access was revoked between tries. The server will never say what an earlier try did. */
const lockedOutError = ({ message, remedy }: RoamError) =>
  new RoamError('maybe-done', `${message} The request was sent before that, and may have taken effect.`, remedy);
