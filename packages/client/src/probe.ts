// Waits until the server answers, on a link that may be down, slow, or silently dead.

import { RoamError } from '@roam/protocol/errors';
import type { Api } from './api.ts';
import { LinkError } from './transport.ts';

/** The pause after a failed probe doubles from the first of these to the second. */
const FIRST_PAUSE_MS = 25;
const LAST_PAUSE_MS = 4000;

/** A probe that is unanswered for this long gets company, since it may have been given a dead connection. */
const SUSPECT_MS = 1000;
const PROBE_MS = 20_000;

export interface Link {
  api: Api;
  /** Calls `wake` when the link is back, or is another one. Returns the function that stops listening. */
  onWake?(wake: () => void): () => void;
  signal?: AbortSignal;
}

export const noAnswer = () =>
  new LinkError('The server does not answer.', 'Check that it is running and that you can reach it.');

/** Resolves with the server's clock. `onFailure` hears of failed probes, one at a time, and may throw to give up. */
export function probe(link: Link, onFailure: (error: RoamError) => unknown): Promise<number> {
  const over = new AbortController();
  let pauseMs = FIRST_PAUSE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isReporting = false;
  let stopListening: (() => void) | undefined;

  return new Promise<number>((resolve, reject) => {
    function askIn(delayMs: number): void {
      clearTimeout(timer);
      if (!over.signal.aborted) timer = setTimeout(() => ask().catch(reject), delayMs);
    }

    async function ask(): Promise<void> {
      askIn(SUSPECT_MS + pauseMs);
      pauseMs = Math.min(2 * pauseMs, LAST_PAUSE_MS);
      const limit = timeLimit({ ...link, signal: over.signal }, PROBE_MS);
      try {
        // A server of 0.1.0 does not give its clock, and has no use for it.
        resolve((await link.api('GET /health', { query: { time: true }, signal: limit.signal })).time ?? 0);
      } catch (error) {
        const failure = limit.signal.aborted ? noAnswer() : error;
        if (!(failure instanceof RoamError)) throw failure;
        if (over.signal.aborted || isReporting || limit.isWoken()) return;
        isReporting = true;
        await onFailure(failure);
        isReporting = false;
        askIn(pauseMs);
      } finally {
        limit.end();
      }
    }

    link.signal?.throwIfAborted();
    link.signal?.addEventListener('abort', () => reject(link.signal?.reason), { signal: over.signal });
    stopListening = link.onWake?.(() => {
      pauseMs = FIRST_PAUSE_MS;
      askIn(0);
    });
    ask().catch(reject);
  }).finally(() => {
    over.abort();
    clearTimeout(timer);
    stopListening?.();
  });
}

/** A signal for one request. It aborts after this long, at a wake, or with the link's own signal. */
export function timeLimit({ onWake, signal }: Link, limitMs: number) {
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
