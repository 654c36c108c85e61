import { RoamError } from '@roam/protocol/errors';
import type { OperationName } from '@roam/protocol/operations';
import type { Api } from './api.ts';
import type { Link } from './probe.ts';
import { newKey, sendOnce } from './send-once.ts';
import type { Waiting } from './transport.ts';

/** How long a change is tried while the server is out of reach: if it was never sent, and if it may have been. */
const UNSENT_MS = 1500;
const IN_DOUBT_MS = 60_000;

/** A stream and a large file cannot be begun again cheaply, and a check-in changes nothing. */
const SENT_ONLY_ONCE: OperationName[] = ['POST /repos', 'POST /uploads', 'POST /devices/check-in'];

export const isRetried = (name: OperationName) => !name.startsWith('GET ') && !SENT_ONLY_ONCE.includes(name);

interface Retrying extends Pick<Link, 'onWake'> {
  /** Brings the server back after a failure, or throws. */
  recover?(): Promise<void>;
  /** Called once, when the answer to a request that may have arrived is lost. */
  onDoubt?(): void;
}

/** An API whose changes survive a lost answer. One that fails for good says whether it may have taken effect. */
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

    const giveUp = (error: unknown) =>
      Promise.reject(error instanceof RoamError ? (firstTry === undefined ? notSent : mayBeDone)(error) : error);
    return sendOnce({
      ...{ api, onWake, key: newKey(), signal: request.signal },
      firstTry: () => firstTry,
      setFirstTry(serverTime) {
        firstTry = serverTime;
      },
      attempt: (waiting) => call(name, { ...request, ...waiting }),
      onFailure: (error, isSlow) => waitOrThrow(error, isSlow).catch(giveUp),
    });
  }

  return ((name: OperationName, request?: Waiting) => (isRetried(name) ? change : call)(name, request)) as Api;
}

export const notSent = ({ code, message, remedy }: RoamError) =>
  new RoamError(code, code === 'stopping' ? message : `${message} Nothing was sent.`, remedy);

const mayBeDone = ({ message, remedy }: RoamError) =>
  new RoamError(
    'maybe-done',
    `${message} The request was sent, so it may have taken effect, or may still do so.`,
    `${remedy} Check whether it did before you repeat it.`,
  );
