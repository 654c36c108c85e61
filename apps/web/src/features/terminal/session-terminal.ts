import { AttachStream } from '@roam/client/attach-stream';
import type { InputOutcome } from '@roam/client/input-buffer';
import type { Connection } from '@roam/client/live-socket';
import { toText } from '@roam/protocol/frames';
import { isTyping, type Size } from '@roam/protocol/terminal';
import type { Terminal } from '@xterm/xterm';
import { atom } from 'nanostores';
import { onWake, transport } from '../../api/client.ts';
import { copyText, decodeClipboardWrite } from '../../ui/clipboard.ts';
import { PALETTES } from '../../ui/palettes.ts';
import { isPhone, recheckKeyboard } from '../../ui/phone.ts';
import { theme } from '../../ui/theme.ts';
import type { HistoryTarget } from '../history/history-target.ts';
import { createTerminal, drawWithWebGl } from '../xterm/create-terminal.ts';
import type { CellMetrics } from '../xterm/metrics.ts';
import { Painter } from '../xterm/painter.ts';
import { makeTouchable } from '../xterm/touch-support.ts';
import { Viewport } from '../xterm/viewport.ts';
import { listenForInput } from './keyboard.ts';
import { PredictedEcho } from './predicted-echo.ts';
import { watchScrollingUp } from './scroll-up.ts';
import { type Unread, UnreadTracker } from './unread.ts';
import { WindowSize } from './window-size.ts';

export interface TerminalListener {
  onClient(client: { connection: Connection; id?: string }): void;
  /** Called with the terminal size that would fill this window. */
  onFittingSize(size: Size): void;
  onInputLost(message: string): void;
  /** Called when the program tried to copy text and the browser refused. The browser will allow it on a click. */
  onCopyOffered(text: string): void;
  onHistory(target: HistoryTarget): void;
  /** Called with the output that arrived while the user was away, and with undefined once the user types. */
  onUnread(unread?: Unread): void;
  onCell(cell: CellMetrics): void;
  onTyping(): void;
  /** Called for ← in an agent's empty input box. Without this, the key is typed like any other. */
  onLeave?(): void;
}

interface TerminalElements {
  /** The element that holds the terminal. It shrinks while a notice shows. */
  frame: HTMLElement;
  /** An empty element with the size that the frame has without notices. The session's size follows this one. */
  fullFrame: HTMLElement;
}

/** While the window is being resized, the session is resized only after a pause of this length. */
const RESIZE_MS = 60;

/** After a reconnect, wait this long for the missed output to arrive before marking it as unread. */
const CATCH_UP_MS = 1000;

/** Connects an xterm on the page to one session: its output, input, size, unread marker and scrolling. */
export class SessionTerminal {
  /** The offset up to which the session's output has been drawn. */
  readonly offset = atom<number | undefined>(undefined);
  readonly terminal: Terminal;
  readonly size: WindowSize;

  private readonly unread: UnreadTracker;
  private readonly viewport: Viewport;
  private readonly painter: Painter;
  private readonly stream: AttachStream;
  private readonly fullFrame: HTMLElement;
  private readonly cleanUps: (() => void)[];
  /** Set during `typeLine()`, to collect the outcome of each piece of input that the line is sent as. */
  private lineOutcomes: Promise<InputOutcome>[] | undefined;
  private isClosed = false;

  constructor({ frame, fullFrame }: TerminalElements, sessionId: string, listener: TerminalListener) {
    const terminal = createTerminal(frame);
    this.terminal = terminal;
    this.fullFrame = fullFrame;
    this.viewport = new Viewport(terminal, frame, listener.onCell);
    this.painter = new Painter(terminal, this.viewport);
    const echo = new PredictedEcho(terminal);
    const position = { sessionId, offset: this.offset };
    this.unread = new UnreadTracker(terminal, position, listener.onUnread);
    const fittingSize = this.viewport.measure(fullFrame);
    listener.onFittingSize(fittingSize);

    let connection: Connection = { state: 'connecting' };
    let hasEnded = false;
    const hello = {
      kind: isPhone() ? ('phone' as const) : ('browser' as const),
      size: fittingSize,
      palette: PALETTES[theme.get()],
    };
    const stream: AttachStream = new AttachStream(transport, sessionId, hello, {
      onSnapshot: (header, bytes, drawn) =>
        this.painter.snapshot(header, bytes, () => {
          this.offset.set(header.offset);
          if (header.reason !== 'repaint') this.unread.show();
          drawn();
        }),
      onOutput: (bytes, drawn) => {
        const { offset } = stream;
        const isFollowing = isPhone() && this.viewport.showsCursorRow;
        this.painter.output(bytes, () => {
          if (isFollowing) this.viewport.revealCursorRow();
          this.offset.set(offset);
          drawn();
        });
      },
      onSession: (session) => {
        hasEnded = session.process === 'exited';
        listener.onClient({ connection, id: stream.clientId });
      },
      onExit: () => {},
      onConnection: (next) => {
        echo.forget();
        if (next.state === 'reconnecting') this.unread.markAway();
        else if (connection.state === 'reconnecting') setTimeout(() => this.unread.show(), CATCH_UP_MS);
        connection = next;
        listener.onClient({ connection, id: stream.clientId });
      },
      onInputLost: listener.onInputLost,
      onLeave: listener.onLeave,
    });
    this.stream = stream;
    this.size = new WindowSize(stream, fittingSize);

    listenForInput(
      terminal,
      { hasEnded: () => hasEnded, onFind: () => listener.onHistory({ find: '' }) },
      (kind, bytes) => {
        // xterm sends a focus report whenever focus reporting is turned on. Restoring a snapshot must not send input.
        if (kind === 'focus' && this.painter.isRestoring) return;
        const outcome = new Promise<InputOutcome>((resolve) => stream.input(kind, bytes, resolve));
        this.lineOutcomes?.push(outcome);
        if (kind === 'focus') return;
        // The predictor must hear of a click too, which may move the cursor to a password field.
        echo.typed(
          toText(bytes),
          outcome.then((result) => result === 'typed'),
        );
        if (!isTyping(kind)) return;
        this.viewport.revealCursor();
        this.unread.dismiss();
        listener.onUnread();
        listener.onTyping();
      },
    );
    terminal.parser.registerOscHandler(52, (data) => {
      const text = decodeClipboardWrite(data);
      if (!text) return true;
      copyText(text).then((copied) => {
        if (!copied) listener.onCopyOffered(text);
      });
      return true;
    });

    let resizeTimer: number | undefined;
    const remeasure = () => {
      if (this.isClosed) return;
      this.size.update(this.viewport.measure(fullFrame));
      listener.onFittingSize(this.size.fittingSize);
      this.viewport.fit();
      this.viewport.revealCursor();
    };
    const observer = new ResizeObserver(() => {
      clearTimeout(resizeTimer);
      resizeTimer = setTimeout(remeasure, RESIZE_MS);
    });
    for (const element of [frame, fullFrame]) observer.observe(element, { box: 'border-box' });
    drawWithWebGl(terminal).then(remeasure);

    const onHide = () => document.hidden && this.size.giveBack();
    document.addEventListener('visibilitychange', onHide);
    this.cleanUps = [
      () => document.removeEventListener('visibilitychange', onHide),
      () => this.size.giveBack(),
      ...(isPhone() ? [makeTouchable(terminal, frame, this.viewport)] : []),
      () => observer.disconnect(),
      () => this.unread.close(),
      watchScrollingUp(terminal, frame, position, (row) => listener.onHistory({ row, isExact: true })),
      onWake(() => stream.wake()),
      theme.listen(() => stream.offerPalette(PALETTES[theme.get()])),
    ];
  }

  /** While the session's machine is unreachable or changing, keys are ignored. They would arrive too late to be safe. */
  setAway(isAway: boolean): void {
    const { options } = this.terminal;
    if (options.disableStdin && !isAway) this.stream.wake();
    options.disableStdin = isAway;
  }

  focus(): void {
    if (!isPhone()) this.terminal.focus();
  }

  /**
   * Returns from the history view to the live terminal. `key` is a key that was pressed there and is meant for the
   * program.
   */
  resume(key?: KeyboardEvent): void {
    this.terminal.scrollToBottom();
    this.focus();
    if (!key) return;
    // If xterm does not handle the key itself, the original event goes on to type its character.
    const isHandled = !this.terminal.textarea?.dispatchEvent(new KeyboardEvent('keydown', key));
    if (isHandled) key.preventDefault();
  }

  /**
   * Types text followed by Enter, and returns the outcome. A single line is sent as keys instead of as a paste, so that
   * `:q` quits vim.
   */
  async typeLine(text: string): Promise<InputOutcome> {
    const pieces: Promise<InputOutcome>[] = [];
    this.lineOutcomes = pieces;
    const isPaste = /[\x00-\x1f\x7f]/.test(text);
    if (isPaste) this.terminal.paste(text);
    this.terminal.input(isPaste ? '\r' : `${text}\r`);
    this.lineOutcomes = undefined;
    const [first = 'dropped', ...rest] = await Promise.all(pieces);
    return rest.every((outcome) => outcome === first) ? first : 'unknown';
  }

  takeSize(): void {
    this.viewport.resetZoom();
    recheckKeyboard();
    this.size.update(this.viewport.measure(this.fullFrame));
    this.size.take();
  }

  close(): void {
    this.isClosed = true;
    for (const cleanUp of this.cleanUps) cleanUp();
    this.stream.close();
    this.painter.close();
    this.terminal.dispose();
  }
}
