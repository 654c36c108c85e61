import { setTimeout as delay } from 'node:timers/promises';
import { noAnswerError } from '@roam/client/probe';
import type { Server } from './connect.ts';
import { notAnsweringError } from './local.ts';

/** Even with a shorter timeout, the server gets this long to start and to answer. */
const MIN_ANSWER_MS = 5000;

/** The end of a command's `--timeout`. Without a timeout, it never comes. */
export class Deadline {
  private readonly time: number | undefined;

  constructor(timeoutMs: number | undefined) {
    this.time = timeoutMs === undefined ? undefined : performance.now() + timeoutMs;
  }

  /** Settles as `work` does, unless the deadline comes first. The work itself goes on. */
  race<Result>(work: Promise<Result>, lateError: () => Error | Promise<Error>, atLeastMs = 0): Promise<Result> {
    if (this.time === undefined) return work;
    const timeout = delay(Math.max(this.time - performance.now(), atLeastMs), undefined, { ref: false });
    return Promise.race([work, timeout.then(async () => Promise.reject(await lateError()))]);
  }

  /** For a request, so that a hung server cannot hold the command long past its timeout. */
  awaitAnswer<Result>({ home, login }: Server, answer: Promise<Result>): Promise<Result> {
    return this.race(answer, () => (login ? noAnswerError() : notAnsweringError(home)), MIN_ANSWER_MS);
  }
}
