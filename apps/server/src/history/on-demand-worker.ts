import { Worker } from 'node:worker_threads';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import { type BirpcReturn, createBirpc } from 'birpc';

/** The worker is ended after it has been unused for this long, to free its memory. */
const IDLE_MS = 30_000;

interface Connection<Functions extends object> {
  worker: Worker;
  rpc: BirpcReturn<Functions, object>;
}

/** A `RoamError` arrives from the worker as its JSON body. Any other error means that the worker itself has failed. */
export function rethrowFromWorker(error: Error | ErrorBody): never {
  throw error instanceof Error ? error : RoamError.from(error);
}

const stoppedError = () => new Error('the worker thread was stopped');

/**
 * A worker thread that starts on first use. If it crashes, the calls in progress fail, and the next use starts a new
 * worker. `answer-calls.ts` is the other side.
 */
export class OnDemandWorker<Functions extends object> {
  private connection: Connection<Functions> | undefined;
  private users = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private isStopped = false;
  private readonly program: string;
  private readonly idleMs: number;

  /** `program` is the path of the worker's bundle. */
  constructor(program: string, idleMs = IDLE_MS) {
    this.program = program;
    this.idleMs = idleMs;
  }

  /** Returns the worker's functions. The worker keeps running until `release` has been called. */
  acquire(): BirpcReturn<Functions, object> {
    if (this.isStopped) throw stoppedError();
    this.connection ??= this.start();
    this.users++;
    clearTimeout(this.idleTimer);
    return this.connection.rpc;
  }

  release(): void {
    this.users--;
    if (this.users === 0 && !this.isStopped) this.idleTimer = setTimeout(() => this.end(), this.idleMs);
  }

  /** Ends the worker for good. Calls that are in progress fail, and so do later calls. */
  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.idleTimer);
    return this.end();
  }

  private start(): Connection<Functions> {
    requireDescriptorsFor('program');
    const worker = new Worker(this.program, { resourceLimits: { maxYoungGenerationSizeMb: 16 } });
    const rpc = createBirpc<Functions, object>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on(listener) {
          worker.on('message', listener);
        },
        // There is no time limit, because a call may have to wait behind many others.
        timeout: -1,
      },
    );
    worker.on('error', (error: Error) => {
      if (this.connection?.worker === worker) this.connection = undefined;
      rpc.$close(error);
    });
    return { worker, rpc };
  }

  private async end(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    connection?.rpc.$close(stoppedError());
    await connection?.worker.terminate();
  }
}
