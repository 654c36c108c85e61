import { type FSWatcher, watch } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { requireDescriptorsFor } from '@roam/home/descriptors';
import { RoamError } from '@roam/protocol/errors';
import type { Jobs } from './jobs.ts';
import type { Piece, ReadingControl, ReadingName, ReadingQuery } from './readings.ts';
import type { Outcome, Task } from './worker.ts';

/** An unused thread ends after this long, and gives its memory back. */
const IDLE_MS = 30_000;

/** The server's side of the thread that reads journals. */
export class HistoryThread {
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: unknown): void }>();
  private users = 0;
  private lastId = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly program: string;

  constructor(program: string) {
    this.program = program;
  }

  async run<Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]): Promise<ReturnType<Jobs[Name]>> {
    const worker = this.hold();
    try {
      return await this.ask(worker, { type: 'job', name, input });
    } finally {
      this.release();
    }
  }

  async *read<Name extends ReadingName>(
    name: Name,
    folder: string,
    query: ReadingQuery<Name>,
    { signal, ended, floor }: ReadingControl,
  ): AsyncGenerator<Piece<Name>> {
    let hasEnded = false;
    let hasNews = false;
    let wake = () => {};
    const onNews = () => {
      hasNews = true;
      wake();
    };
    signal.addEventListener('abort', onNews);
    ended?.then(() => {
      hasEnded = true;
      onNews();
    });

    const worker = this.hold();
    const reading = ++this.lastId;
    let watcher: FSWatcher | undefined;
    try {
      watcher = ended && watch(folder, onNews).on('error', onNews);
      while (!signal.aborted) {
        const piece = await this.ask<IteratorResult<Piece<Name> | null | undefined>>(worker, {
          type: 'next',
          reading,
          name,
          place: { folder, floor },
          query,
          hasEnded,
        });
        if (piece.done) return;
        if (piece.value) yield piece.value;
        if (piece.value !== null) continue;
        if (!hasNews) await new Promise<void>((resolve) => (wake = resolve));
        hasNews = false;
      }
    } finally {
      watcher?.close();
      signal.removeEventListener('abort', onNews);
      this.ask(worker, { type: 'close', reading }).catch(() => {});
      this.release();
    }
  }

  private ask<Value>(worker: Worker, task: Task): Promise<Value> {
    if (worker !== this.worker) return Promise.reject(new Error('the history thread ended'));
    const id = ++this.lastId;
    worker.postMessage({ id, task });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  private hold(): Worker {
    this.worker ??= this.start();
    this.users++;
    clearTimeout(this.idleTimer);
    return this.worker;
  }

  private release(): void {
    if (--this.users > 0) return;
    this.idleTimer = setTimeout(() => {
      void this.worker?.terminate();
      this.worker = undefined;
    }, IDLE_MS);
  }

  private start(): Worker {
    requireDescriptorsFor('program');
    const worker = new Worker(this.program, { resourceLimits: { maxYoungGenerationSizeMb: 16 } });
    worker.on('message', ({ id, value, error }: Outcome) => {
      const waiter = this.waiting.get(id);
      this.waiting.delete(id);
      if (error) waiter?.reject(RoamError.from(error));
      else waiter?.resolve(value as never);
    });
    worker.on('error', (error) => {
      this.worker = undefined;
      for (const { reject } of this.waiting.values()) reject(error);
      this.waiting.clear();
    });
    return worker;
  }
}
