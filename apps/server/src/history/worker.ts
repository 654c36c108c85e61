// The entry point of the history thread. `thread.ts` calls the functions that are defined here.

import { answerCalls, withErrorAsJson } from './answer-calls.ts';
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

answerCalls(functions);
