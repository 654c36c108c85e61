// The history thread's entry point.

import { parentPort } from 'node:worker_threads';
import { type ErrorBody, messageOf, RoamError } from '@roam/protocol/errors';
import { type Jobs, jobs } from './jobs.ts';
import { type LineSource, type LinesQuery, readLines } from './lines.ts';

export type Task =
  | { type: 'job'; name: keyof Jobs; input: unknown }
  /** Takes the next piece of a reading, and starts the reading if it is new. */
  | { type: 'next-lines'; reading: number; query: LinesQuery & { folder: string }; hasEnded: boolean }
  | { type: 'close-lines'; reading: number };

export type Outcome = { id: number; value?: unknown; error?: ErrorBody };

const readings = new Map<number, LineSource>();

function perform(task: Task): unknown {
  if (task.type === 'job') return jobs[task.name](task.input as never);
  if (task.type === 'close-lines') return readings.delete(task.reading);
  const source = readings.get(task.reading) ?? readLines(task.query.folder, task.query);
  readings.set(task.reading, source);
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
