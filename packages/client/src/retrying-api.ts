import { RoamError } from '@roam/protocol/errors';
import type { OperationName } from '@roam/protocol/operations';
import type { Api } from './api.ts';
import type { Link } from './probe.ts';
import { newKey, sendOnce } from './send-once.ts';
import type { Waiting } from './transport.ts';

/**
 * How long to retry while the server is unreachable: briefly if the request was never sent, and longer if it may have
 * arrived.
 */
const UNSENT_MS = 1500;
const IN_DOUBT_MS = 60_000;

/**
 * These are not retried. A streamed response and a large upload are costly to restart, and a check-in changes nothing.
 */
const SENT_ONLY_ONCE: OperationName[] = ['POST /repos', 'POST /uploads', 'POST /devices/check-in'];

export const isRetried = (name: OperationName) => !name.startsWith('GET ') && !SENT_ONLY_ONCE.includes(name);

interface Retrying extends Pick<Link, 'onWake'> {
  /** Called after a failure to bring the server back. It throws if that is not possible. */
  recover?(): Promise<void>;
  /** Called once, if a request may have arrived but its response was lost. */
  onDoubt?(): void;
}

/**
 * Wraps an API so that requests that change something are retried safely when a response is lost. If a request fails
 * for good, its error says whether it may have taken effect.
 */
export function retryingApi(api: Api, { onWake, recover, onDoubt }: Retrying = {}): Api {
  const call = api as (name: OperationName, request?: Waiting) => Promise<unknown>;

  function change(name: OperationName, request: Waiting = {}): Promise<unknown> {
    let firstTry: number | undefined;
    let lastProgress = Date.now();
    let isInDoubt = false;

    async function waitOrThrow(error: RoamError, isSlow: boolean): Promise<void> {
      if (isSlow && request.isPatient) lastProgress = Date.now();
      const patienceMs = firstTry === undefined && !recover ? UNSENT_MS : IN_DOUBT_MS;
      if (Date.now() - lastProgress >= patienceMs) throw error;
      if (isSlow) return;
      if (firstTry !== undefined && !isInDoubt) onDoubt?.();
      isInDoubt ||= firstTry !== undefined;
      await recover?.();
    }

    function giveUp(error: unknown): never {
      if (!(error instanceof RoamError)) throw error;
      throw firstTry === undefined ? notSent(error) : mayBeDone(error);
    }
    return sendOnce({
      api,
      onWake,
      key: newKey(),
      signal: request.signal,
      firstTry: () => firstTry,
      setFirstTry(serverTime) {
        firstTry = serverTime;
      },
      attempt: (waiting) => call(name, { ...request, ...waiting }),
      onFailure: (error, isSlow) => waitOrThrow(error, isSlow).catch(giveUp),
    });
  }

  return ((name: OperationName, request?: Waiting) =>
    isRetried(name) ? change(name, request) : call(name, request)) as Api;
}

export const notSent = ({ code, message, remedy }: RoamError) =>
  new RoamError(code, code === 'stopping' ? message : `${message} Nothing was sent.`, remedy);

const mayBeDone = ({ message, remedy }: RoamError) =>
  new RoamError(
    'maybe-done',
    `${message} The request was sent, so it may have taken effect, or may still do so.`,
    `${remedy} Check whether it did before you repeat it.`,
  );
