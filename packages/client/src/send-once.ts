// Sends a change again and again until the server has answered it. Its key makes it take effect only once.

import { codeOf, RoamError } from '@roam/protocol/errors';
import { type Link, noAnswer, probe, timeLimit } from './probe.ts';
import { LinkError, Undelivered, type Waiting } from './transport.ts';

/** A try that stays unanswered is replaced after this long. That costs little: the server joins the two by their key. */
const FIRST_TRY_MS = 5000;
const LAST_TRY_MS = 40_000;

const FIRST_PAUSE_MS = 25;
const LAST_PAUSE_MS = 2000;

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

export interface Sending<Result> extends Link {
  key: string;
  /** Gives the server's clock at the first try that may have reached it, or nothing if there has been none. */
  firstTry(): number | undefined;
  /** Keeps that time. It is called before the try, which it may prevent by throwing. */
  setFirstTry(serverTime: number | undefined): void;
  /** Makes the request. */
  attempt(waiting: Waiting): Promise<Result>;
  /** Hears of each failed probe or try, and may throw to give up. `isSlow`: the server is there, and still at work. */
  onFailure?(error: RoamError, isSlow: boolean): unknown;
}

/**
 * Each try follows a probe that the server has answered. So a request is left in a dead link, or in the queue of a hung
 * server, only if the trouble began at that very moment. Otherwise the caller knows that nothing was sent.
 */
export async function sendOnce<Result>(sending: Sending<Result>): Promise<Result> {
  const { key, attempt, onFailure } = sending;
  let tryMs = FIRST_TRY_MS;
  let isSlow = false;

  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LAST_PAUSE_MS)) {
    const serverTime = await probe(sending, (error) => {
      // A refusal of the probe says nothing of an earlier try.
      if (!(error instanceof LinkError) && sending.firstTry() === undefined) throw error;
      return onFailure?.(error, false);
    });
    if (isSlow) await onFailure?.(noAnswer(), true);
    const earlierTry = sending.firstTry();
    if (earlierTry === undefined) sending.setFirstTry(serverTime);

    const limit = timeLimit(sending, tryMs);
    try {
      return await attempt({
        once: { key, firstTry: sending.firstTry() ?? serverTime },
        signal: limit.signal,
        isPatient: true,
      });
    } catch (error) {
      sending.signal?.throwIfAborted();
      isSlow = limit.signal.aborted;
      if (isSlow) {
        if (!limit.isWoken()) tryMs = Math.min(2 * tryMs, LAST_TRY_MS);
        continue;
      }
      if (earlierTry !== undefined && codeOf(error) === 'unauthorized') throw lockedOut(error as RoamError);
      const wasNotDone = error instanceof Undelivered || codeOf(error) === 'stopping';
      // The server limits a sender's rate before it looks at the key, so that refusal says nothing of an earlier try.
      const isOpen =
        wasNotDone || error instanceof LinkError || (codeOf(error) === 'rate-limited' && earlierTry !== undefined);
      if (!isOpen || !(error instanceof RoamError)) throw error;
      if (earlierTry === undefined && wasNotDone) sending.setFirstTry(undefined);
      await onFailure?.(error, false);
    } finally {
      limit.end();
    }
    await new Promise<void>((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** The server no longer lets this sender in, so it will never say what became of an earlier try. */
const lockedOut = ({ message, remedy }: RoamError) =>
  new RoamError('maybe-done', `${message} The request was sent before that, and may have taken effect.`, remedy);
