import { JournalWriter } from '@roam/journal/writer';
import { toBytes } from '@roam/protocol/frames';
import { type HolderLaunch, type HolderNotice, JOURNAL_FOLDER } from '@roam/protocol/holder';
import { KIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { RecentOutput } from './recent-output.ts';

/** A flood goes to the disk and the server in batches of this size, or after this long. */
const BATCH_BYTES = 64 * KIB;
const BATCH_MS = 4;

export type StreamListener = (notice: HolderNotice, payload?: Uint8Array) => void;

/** Filtered output on its way: into the emulator at once, then in batches to the journal and to whoever watches. */
export class OutputStream {
  readonly emulator: Emulator;
  readonly recent = new RecentOutput();
  readonly journal: JournalWriter;

  private batch = Buffer.allocUnsafeSlow(2 * BATCH_BYTES);
  private batchLength = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly listener: StreamListener;

  constructor({ size, run, resume, historyLimitBytes }: HolderLaunch, listener: StreamListener) {
    this.listener = listener;
    this.emulator = new Emulator(size);
    this.journal = new JournalWriter({
      folder: JOURNAL_FOLDER,
      offset: resume.offset,
      limitBytes: historyLimitBytes,
      catchUp: () => this.flush(),
      describeTerminal: () => ({
        ...this.emulator.size,
        run,
        firstRow: resume.row + this.emulator.historyRows,
        snapshot: toBytes(this.emulator.snapshot(0)),
      }),
    });
    this.recent.restartAt(this.offset);
  }

  get offset(): number {
    return this.journal.offset + this.batchLength;
  }

  write(bytes: Uint8Array): void {
    if (this.batchLength + bytes.length > this.batch.length) this.flush();
    if (bytes.length > this.batch.length) this.batch = Buffer.allocUnsafeSlow(bytes.length);
    this.batch.set(bytes, this.batchLength);
    this.batchLength += bytes.length;
    try {
      this.emulator.write(bytes);
    } catch (error) {
      // A fault in the emulator may spoil the screen, but the record and the program go on.
      console.error(error);
    }
  }

  /** Call after each read. The first output after a pause leaves at once; what follows it closely is batched. */
  pace(): void {
    if (this.timer && this.batchLength < BATCH_BYTES) return;
    this.flush();
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.batchLength > 0) this.pace();
    }, BATCH_MS);
  }

  /** Lets the next output leave at once, as the echo of a key should. */
  expectEcho(): void {
    this.flush();
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** The journal comes first, so that whatever a client saw survives the holder. */
  flush(): void {
    if (this.batchLength === 0) return;
    const bytes = this.batch.subarray(0, this.batchLength);
    this.batchLength = 0;
    this.journal.output(bytes);
    this.recent.add(bytes);
    this.listener({ type: 'output', offset: this.offset }, bytes);
  }

  resize({ cols, rows }: Size): void {
    this.flush();
    this.emulator.resize({ cols, rows });
    this.journal.resize({ cols, rows });
    this.recent.restartAt(this.offset);
    this.listener({ type: 'resized', offset: this.offset, cols, rows });
  }
}
