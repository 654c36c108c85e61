import { RoamError } from '@roam/protocol/errors';
import type { OperationName } from '@roam/protocol/operations';
import type { Api } from './api.ts';
import type { ServerAccess } from './probe.ts';
import { newIdempotencyKey, sendOnce } from './send-once.ts';
import type { RequestOptions } from './transport.ts';

/**
 * How long to retry while the server is unreachable: briefly if the request was never sent, and longer if it may have
 * arrived.
 */
const RETRY_UNSENT_MS = 1500;
const RETRY_MAYBE_SENT_MS = 60_000;

/** A streamed response and a large upload are costly to restart, and a check-in changes nothing. */
const NEVER_RETRIED: OperationName[] = ['POST /repos', 'POST /uploads', 'POST /devices/check-in'];

export const isRetried = (name: OperationName) => !name.startsWith('GET ') && !NEVER_RETRIED.includes(name);

interface RetryOptions extends Pick<ServerAccess, 'onWake'> {
  /** Called after a failure to bring the server back. It throws if that is not possible. */
  recover?(): Promise<void>;
  /** Called once, if a request may have arrived but its response was lost. */
  onResponseLost?(): void;
}

/**
 * Wraps an API so that requests that change something are retried safely when a response is lost. If a request fails
 * for good, its error says whether it may have taken effect.
 */
export function retryingApi(api: Api, { onWake, recover, onResponseLost }: RetryOptions = {}): Api {
  const call = api as (name: OperationName, request?: RequestOptions) => Promise<unknown>;

  function callWithRetries(name: OperationName, request: RequestOptions = {}): Promise<unknown> {
    let firstTry: number | undefined;
    let lastProgress = Date.now();
    let mayHaveArrived = false;

    async function waitOrThrow(error: RoamError, isSlow: boolean): Promise<void> {
      if (isSlow && request.mayTakeLong) lastProgress = Date.now();
      const limitMs = firstTry === undefined && !recover ? RETRY_UNSENT_MS : RETRY_MAYBE_SENT_MS;
      if (Date.now() - lastProgress >= limitMs) throw error;
      if (isSlow) return;
      if (firstTry !== undefined && !mayHaveArrived) onResponseLost?.();
      mayHaveArrived ||= firstTry !== undefined;
      await recover?.();
    }

    function giveUp(error: unknown): never {
      if (!(error instanceof RoamError)) throw error;
      throw firstTry === undefined ? notSentError(error) : maybeDoneError(error);
    }
    return sendOnce({
      api,
      onWake,
      key: newIdempotencyKey(),
      signal: request.signal,
      firstTry: () => firstTry,
      setFirstTry(serverTime) {
        firstTry = serverTime;
      },
      attempt: (options) => call(name, { ...request, ...options }),
      onError: (error, isSlow) => waitOrThrow(error, isSlow).catch(giveUp),
    });
  }

  return ((name: OperationName, request?: RequestOptions) =>
    isRetried(name) ? callWithRetries(name, request) : call(name, request)) as Api;
}

export const notSentError = ({ code, message, remedy }: RoamError) =>
  new RoamError(code, code === 'stopping' ? message : `${message} Nothing was sent.`, remedy);

const maybeDoneError = ({ message, remedy }: RoamError) =>
  new RoamError(
    'maybe-done',
    `${message} The request was sent, so it may have taken effect, or may still do so.`,
    `${remedy} Check whether it did before you repeat it.`,
  );
