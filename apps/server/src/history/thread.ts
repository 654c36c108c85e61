import { type FSWatcher, watch } from 'node:fs';
import type { Jobs } from './jobs.ts';
import { OnDemandWorker, rethrowFromWorker } from './on-demand-worker.ts';
import type { StreamControl, StreamName, StreamPiece, StreamQuery } from './streams.ts';
import type { StreamRequest, WorkerFunctions } from './worker.ts';

/** The server's side of the worker thread that reads journals. */
export class HistoryThread {
  private lastStreamId = 0;
  /** For each open stream, the function that ends its wait for more output. */
  private readonly streamWakers = new Set<() => void>();
  private readonly worker: OnDemandWorker<WorkerFunctions>;

  /** `program` is the path of the bundle that is built from `worker.ts`. */
  constructor(program: string) {
    this.worker = new OnDemandWorker(program);
  }

  async run<Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]): Promise<ReturnType<Jobs[Name]>> {
    const rpc = this.worker.acquire();
    try {
      return (await rpc.runJob(name, input).catch(rethrowFromWorker)) as ReturnType<Jobs[Name]>;
    } finally {
      this.worker.release();
    }
  }

  /** Asks the worker for a piece only when the caller asks for one, so a slow caller slows the stream down. */
  async *read<Name extends StreamName>(
    name: Name,
    folder: string,
    query: StreamQuery<Name>,
    { signal, ended, cutoff }: StreamControl,
  ): AsyncGenerator<StreamPiece<Name>> {
    const rpc = this.worker.acquire();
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
      this.worker.release();
    }
  }

  /** Ends the worker for good. Calls and streams that are in progress fail, and so do later calls. */
  async stop(): Promise<void> {
    const ending = this.worker.stop();
    for (const wake of this.streamWakers) wake();
    await ending;
  }
}
