// The history thread's entry point.

import { parentPort } from 'node:worker_threads';
import { type ErrorBody, messageOf, RoamError } from '@roam/protocol/errors';
import { type Jobs, jobs } from './jobs.ts';
import { type JournalPlace, openJournal } from './journal.ts';
import { type ReadingName, readings } from './readings.ts';

export type Task =
  | { type: 'job'; name: keyof Jobs; input: unknown }
  /** Takes the next piece of a reading, and starts the reading if it is new. */
  | { type: 'next'; reading: number; name: ReadingName; place: JournalPlace; query: unknown; hasEnded: boolean }
  | { type: 'close'; reading: number };

export type Outcome = { id: number; value?: unknown; error?: ErrorBody };

const open = new Map<number, Generator<unknown, void, boolean>>();

function perform(task: Task): unknown {
  if (task.type === 'job') return jobs[task.name](task.input as never);
  if (task.type === 'close') return open.delete(task.reading);
  const source = open.get(task.reading) ?? readings[task.name](openJournal(task.place), task.query as never);
  open.set(task.reading, source);
  return source.next(task.hasEnded);
}

parentPort?.on('message', ({ id, task }: { id: number; task: Task }) => {
  try {
    parentPort?.postMessage({ id, value: perform(task) } satisfies Outcome);
  } catch (error) {
    const failure =
      error instanceof RoamError
        ? error
        : new RoamError(
            'internal',
            `The journal could not be read: ${messageOf(error)}.`,
            'Check the disk and the permissions in ROAM_HOME.',
          );
    parentPort?.postMessage({ id, error: failure.toJSON() } satisfies Outcome);
  }
});
