import { type FSWatcher, watch } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { requireDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Jobs } from './jobs.ts';
import type { StreamControl, StreamName, StreamPiece, StreamQuery } from './streams.ts';
import type { StreamRequest, WorkerFunctions } from './worker.ts';

/** The worker is ended after it has been unused for this long, to free its memory. */
const IDLE_MS = 30_000;

interface Connection {
  worker: Worker;
  rpc: BirpcReturn<WorkerFunctions, object>;
}

/** A `RoamError` arrives from the worker as its JSON body. Any other error means that the worker itself has failed. */
function rethrowFromWorker(error: Error | ErrorBody): never {
  throw error instanceof Error ? error : RoamError.from(error);
}

const stoppedError = () => new Error('the history thread was stopped');

/**
 * The server's side of the worker thread that reads journals. The worker starts on first use. If it crashes, the calls
 * in progress fail, and the next call starts a new worker.
 */
export class HistoryThread {
  private connection: Connection | undefined;
  private activeRequests = 0;
  private lastStreamId = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private isStopped = false;
  /** For each open stream, the function that ends its wait for more output. */
  private readonly streamWakers = new Set<() => void>();
  private readonly program: string;

  /** `program` is the path of the bundle that is built from `worker.ts`. */
  constructor(program: string) {
    this.program = program;
  }

  async run<Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]): Promise<ReturnType<Jobs[Name]>> {
    const { rpc } = this.acquire();
    try {
      return (await rpc.runJob(name, input).catch(rethrowFromWorker)) as ReturnType<Jobs[Name]>;
    } finally {
      this.release();
    }
  }

  /** Asks the worker for a piece only when the caller asks for one, so a slow caller slows the stream down. */
  async *read<Name extends StreamName>(
    name: Name,
    folder: string,
    query: StreamQuery<Name>,
    { signal, ended, cutoff }: StreamControl,
  ): AsyncGenerator<StreamPiece<Name>> {
    const { rpc } = this.acquire();
    const stream: StreamRequest = { id: ++this.lastStreamId, name, location: { folder, cutoff }, query };

    let hasEnded = false;
    // A change that comes while a piece is being read is remembered, so that the wait after that piece is skipped.
    let hasChanged = false;
    let endWait = () => {};
    const wake = () => {
      hasChanged = true;
      endWait();
    };
    this.streamWakers.add(wake);
    signal.addEventListener('abort', wake);
    ended?.then(() => {
      hasEnded = true;
      wake();
    });

    let watcher: FSWatcher | undefined;
    try {
      if (ended) watcher = watch(folder, wake).on('error', wake);
      while (!signal.aborted) {
        const { done, value } = await rpc.nextPiece(stream, hasEnded).catch(rethrowFromWorker);
        if (done) return;
        if (value) yield value as StreamPiece<Name>;
        const hasCaughtUp = value === null;
        if (!hasCaughtUp) continue;
        if (!hasChanged) {
          await new Promise<void>((resolve) => {
            endWait = resolve;
          });
        }
        hasChanged = false;
      }
    } finally {
      watcher?.close();
      signal.removeEventListener('abort', wake);
      this.streamWakers.delete(wake);
      // This fails only if the worker has ended, and then there is nothing left to close.
      rpc.closeStream(stream.id).catch(() => {});
      this.release();
    }
  }

  /** Ends the worker for good. Calls and streams that are in progress fail, and so do later calls. */
  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.idleTimer);
    const ending = this.endWorker();
    for (const wake of this.streamWakers) wake();
    await ending;
  }

  private acquire(): Connection {
    if (this.isStopped) throw stoppedError();
    this.connection ??= this.startWorker();
    this.activeRequests++;
    clearTimeout(this.idleTimer);
    return this.connection;
  }

  private release(): void {
    this.activeRequests--;
    if (this.activeRequests === 0 && !this.isStopped) this.idleTimer = setTimeout(() => this.endWorker(), IDLE_MS);
  }

  private startWorker(): Connection {
    requireDescriptorsFor('program');
    const worker = new Worker(this.program, { resourceLimits: { maxYoungGenerationSizeMb: 16 } });
    const rpc = createBirpc<WorkerFunctions, object>(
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

  private async endWorker(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    connection?.rpc.$close(stoppedError());
    await connection?.worker.terminate();
  }
}
