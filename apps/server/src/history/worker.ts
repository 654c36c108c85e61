// The entry point of the history thread. `thread.ts` calls the functions that are defined here.

import { parentPort } from 'node:worker_threads';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { createBirpc } from 'birpc';
import { type Jobs, jobs } from './jobs.ts';
import type { JournalLocation } from './journal.ts';
import { openJournal } from './open-journal.ts';
import { type StreamName, streams } from './streams.ts';

export interface StreamRequest {
  id: number;
  name: StreamName;
  location: JournalLocation;
  query: unknown;
}

const openStreams = new Map<number, Generator<unknown, void, boolean>>();

/** Throws any error as the JSON body of a `RoamError`, because an error object loses its own fields between threads. */
function withErrorAsJson<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof RoamError) throw error.toJSON();
    const cause = `The journal could not be read: ${errorMessage(error)}.`;
    throw new RoamError('internal', cause, 'Check the disk and the permissions in ROAM_HOME.').toJSON();
  }
}

const functions = {
  runJob(name: keyof Jobs, input: unknown): unknown {
    return withErrorAsJson(() => jobs[name](input as never));
  },

  /** Opens the stream if this is its first piece. `hasEnded` says whether the session's program has ended. */
  nextPiece({ id, name, location, query }: StreamRequest, hasEnded: boolean): IteratorResult<unknown> {
    return withErrorAsJson(() => {
      const stream = openStreams.get(id) ?? streams[name](openJournal(location), query as never);
      openStreams.set(id, stream);
      return stream.next(hasEnded);
    });
  },

  closeStream(id: number): void {
    openStreams.delete(id);
  },
};

export type WorkerFunctions = typeof functions;

createBirpc<object, WorkerFunctions>(functions, {
  post: (message) => parentPort?.postMessage(message),
  on(listener) {
    parentPort?.on('message', listener);
  },
  // If a result cannot be copied to the main thread, only that call fails, and the worker does not crash.
  onGeneralError: () => true,
});
