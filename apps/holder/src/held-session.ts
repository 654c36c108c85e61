import { EventLogWriter } from '@roam/journal/event-log';
import { toBytes } from '@roam/protocol/frames';
import { type HolderLaunch, type InputHeader, type InputResult, JOURNAL_FOLDER } from '@roam/protocol/holder';
import type { ExitEvent } from '@roam/protocol/session-events';
import { DARK_PALETTE, type Palette, type ScreenText, type Size, sameSize } from '@roam/protocol/terminal';
import { EventRecorder } from './event-recorder.ts';
import { schemeReport } from './filter/colours.ts';
import type { Action } from './filter/decision.ts';
import { OutputFilter } from './filter/filter.ts';
import { InputGate } from './input-gate.ts';
import { InputQueue } from './input-queue.ts';
import { OutputStream, type StreamListener } from './output-stream.ts';
import { openPty, type Pty } from './pty.ts';

/** As deep as xterm's own title stack. */
const MAX_TITLES = 10;

/** Clients draw nothing during a synchronized frame (mode 2026), so a frame that stays open this long is closed. */
const MAX_FRAME_MS = 1000;

/** One run of a program. It connects the PTY to the output filter, the journal, the event log and the input queue. */
export class HeldSession {
  readonly run: number;
  readonly stream: OutputStream;
  readonly events: EventRecorder;
  readonly pty: Pty;
  /** Set once the program has ended and its output is all in the stream. */
  exit: ExitEvent | undefined;

  private readonly eventLog: EventLogWriter;
  private readonly queue: InputQueue;
  private readonly gate: InputGate;
  private readonly titleStack: string[] = [];
  private palette: Palette;
  private schemeUpdates = false;
  private frameTimer: NodeJS.Timeout | undefined;

  constructor(launch: HolderLaunch, listener: StreamListener, onExit: (exit: ExitEvent) => void) {
    const { run } = launch;
    this.run = run;
    this.palette = launch.palette ?? DARK_PALETTE;
    this.stream = new OutputStream(launch, listener);
    this.eventLog = new EventLogWriter(JOURNAL_FOLDER);
    this.events = new EventRecorder(
      launch.resume.event,
      () => this.stream.offset,
      (fact) => {
        const isReport = fact.type === 'status' || fact.type === 'title';
        const event = isReport ? { ...fact, foreground: this.pty.foreground() } : fact;
        this.stream.flush();
        this.eventLog.append(event);
        if (event.type !== 'exit') return listener({ type: 'event', event });
        this.exit = event;
        onExit(event);
      },
    );

    const filter = new OutputFilter({
      size: () => this.stream.size,
      output: (bytes) => this.stream.write(bytes),
      act: (action) => this.act(action),
    });
    this.pty = openPty(launch, {
      onOutput: (chunk) => {
        filter.push(chunk);
        this.stream.scheduleFlush();
      },
      onExit: (code, signal) => {
        this.closeFrame();
        this.events.record({ type: 'exit', run, ...(signal ? { code: 128 + signal, signal } : { code }) });
      },
    });
    this.queue = new InputQueue(this.pty.descriptor);
    this.gate = new InputGate(run, this.queue, this.events);
    this.events.record({ type: 'start', run, pid: this.pty.pid });
  }

  input(header: InputHeader, bytes: Uint8Array): InputResult {
    if (this.exit) return 'old-run';
    // A status report that the program has written, but the holder has not read yet, must also fail the guard.
    if (header.guard !== undefined) this.pty.readNow();
    const result = this.gate.admit(header, bytes);
    this.stream.expectEcho();
    return result;
  }

  /** Returns the screen, after reading all output so far and recording all delayed events. */
  readScreen(withSpans: boolean, withSpinner: boolean): ScreenText {
    if (!this.exit) this.pty.readNow();
    if (withSpinner) this.events.recordFrame();
    this.events.flush();
    return { ...this.stream.emulator.screenText(withSpans), foreground: this.pty.foreground() };
  }

  resize(size: Size): void {
    if (this.exit || sameSize(size, this.stream.size)) return;
    this.pty.resize(size);
    this.stream.resize(size);
  }

  setPalette(palette: Palette): void {
    const before = schemeReport(this.palette);
    this.palette = palette;
    if (this.schemeUpdates && schemeReport(palette) !== before) this.queue.offer(toBytes(schemeReport(palette)));
  }

  /** If someone deleted the journal, starts a new one from the current screen. */
  restartLostJournal(): void {
    this.stream.journal.restartIfDeleted();
    this.eventLog.restartIfDeleted();
  }

  /** Waits for the disk, and returns whether the journal and the event log are complete there. */
  async flushToDisk(): Promise<boolean> {
    const isJournalComplete = await this.stream.journal.flush();
    const isEventLogComplete = await this.eventLog.flush();
    return isJournalComplete && isEventLogComplete;
  }

  private act(action: Action): void {
    switch (action.type) {
      case 'write':
        this.stream.write(toBytes(action.text));
        break;
      case 'answer': {
        const { palette, schemeUpdates } = this;
        const { emulator } = this.stream;
        const view = { ...emulator.state(), size: emulator.size, cursor: emulator.cursor, palette, schemeUpdates };
        this.queue.offer(toBytes(action.query(view)));
        break;
      }
      case 'scroll-up':
        this.stream.scrollUp(action.count);
        break;
      case 'status':
      case 'title':
        this.events.record(action);
        break;
      case 'push-title':
        if (this.titleStack.push(this.stream.emulator.state().title) > MAX_TITLES) this.titleStack.shift();
        break;
      case 'pop-title': {
        const title = this.titleStack.pop();
        if (title === undefined) break;
        this.stream.write(toBytes(`\x1b]2;${title}\x07`));
        this.events.record({ type: 'title', title });
        break;
      }
      case 'scheme-updates':
        this.schemeUpdates = action.on;
        break;
      case 'frame':
        if (action.isOpen) this.frameTimer ??= setTimeout(() => this.closeFrame(), MAX_FRAME_MS);
        else this.clearFrameTimer();
        break;
    }
  }

  private clearFrameTimer(): void {
    clearTimeout(this.frameTimer);
    this.frameTimer = undefined;
  }

  private closeFrame(): void {
    if (!this.frameTimer) return;
    this.clearFrameTimer();
    this.stream.write(toBytes('\x1b[?2026l'));
    this.stream.flush();
  }
}
