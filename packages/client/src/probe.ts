// Waits until the server answers, over a connection that may be down, slow or silently dead.

import { RoamError } from '@roam/protocol/errors';
import type { Api } from './api.ts';
import { ConnectionError } from './transport.ts';

/** The pause after a failed probe starts at `FIRST_PAUSE_MS` and doubles up to `MAX_PAUSE_MS`. */
const FIRST_PAUSE_MS = 25;
const MAX_PAUSE_MS = 4000;

/** If a probe is unanswered for this long, another starts beside it, because the first may be on a dead connection. */
const PARALLEL_PROBE_MS = 1000;
const PROBE_TIMEOUT_MS = 20_000;

export interface ServerAccess {
  api: Api;
  /** Calls `wake` when the connection is back or the network has changed. Returns a function that stops listening. */
  onWake?(wake: () => void): () => void;
  signal?: AbortSignal;
}

export const noAnswerError = () =>
  new ConnectionError('The server does not answer.', 'Check that it is running and that you can reach it.');

/**
 * Probes the server until it answers, and resolves with the server's time. `onError` is called for failed probes, one
 * call at a time, and can throw to give up.
 */
export function waitForServer(server: ServerAccess, onError: (error: RoamError) => unknown): Promise<number> {
  const finished = new AbortController();
  let pauseMs = FIRST_PAUSE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isReporting = false;
  let stopListening: (() => void) | undefined;

  return new Promise<number>((resolve, reject) => {
    function scheduleProbe(delayMs: number): void {
      clearTimeout(timer);
      if (!finished.signal.aborted) timer = setTimeout(() => sendProbe().catch(reject), delayMs);
    }

    async function sendProbe(): Promise<void> {
      scheduleProbe(PARALLEL_PROBE_MS + pauseMs);
      pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS);
      const limit = createTimeLimit({ ...server, signal: finished.signal }, PROBE_TIMEOUT_MS);
      try {
        // A server of version 0.1.0 does not report its time, and does not need it back either.
        resolve((await server.api('GET /health', { query: { time: true }, signal: limit.signal })).time ?? 0);
      } catch (error) {
        const failure = limit.signal.aborted ? noAnswerError() : error;
        if (!(failure instanceof RoamError)) throw failure;
        if (finished.signal.aborted || isReporting || limit.isWoken()) return;
        isReporting = true;
        await onError(failure);
        isReporting = false;
        scheduleProbe(pauseMs);
      } finally {
        limit.end();
      }
    }

    server.signal?.throwIfAborted();
    server.signal?.addEventListener('abort', () => reject(server.signal?.reason), { signal: finished.signal });
    stopListening = server.onWake?.(() => {
      pauseMs = FIRST_PAUSE_MS;
      scheduleProbe(0);
    });
    sendProbe().catch(reject);
  }).finally(() => {
    finished.abort();
    clearTimeout(timer);
    stopListening?.();
  });
}

/**
 * Creates the abort signal for one request. It aborts after `limitMs`, when `onWake` fires, or when `signal` aborts.
 */
export function createTimeLimit({ onWake, signal }: ServerAccess, limitMs: number) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let isWoken = false;
  const timer = setTimeout(abort, limitMs);
  const stopListening = onWake?.(() => {
    isWoken = true;
    abort();
  });
  signal?.addEventListener('abort', abort);
  return {
    signal: controller.signal,
    isWoken: () => isWoken,
    end(): void {
      clearTimeout(timer);
      stopListening?.();
      signal?.removeEventListener('abort', abort);
    },
  };
}
