// A worker thread's side of `on-demand-worker.ts`.

import { parentPort } from 'node:worker_threads';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { createBirpc } from 'birpc';

/** Throws any error as the JSON body of a `RoamError`, because an error object loses its own fields between threads. */
export function withErrorAsJson<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof RoamError) throw error.toJSON();
    const cause = `The journal could not be read: ${errorMessage(error)}.`;
    throw new RoamError('internal', cause, 'Check the disk and the permissions in ROAM_HOME.').toJSON();
  }
}

/** Lets the main thread call these functions. */
export function answerCalls(functions: object): void {
  createBirpc<object, object>(functions, {
    post: (message) => parentPort?.postMessage(message),
    on(listener) {
      parentPort?.on('message', listener);
    },
    // If a result cannot be copied to the main thread, only that call fails, and the worker does not crash.
    onGeneralError: () => true,
  });
}
