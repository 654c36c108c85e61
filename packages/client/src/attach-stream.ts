import type { AttachOptions } from '@roam/protocol/client-frames';
import type { Frame } from '@roam/protocol/frames';
import { ACK_BYTES, ACK_MS, MAX_INPUT_BYTES, MIB, SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import type { AttachFrame, InputRefusal, SnapshotHeader } from '@roam/protocol/sockets';
import { clampSize, type InputKind, isTyping, type Palette, type Size } from '@roam/protocol/terminal';
import { InputBuffer, type PendingInput } from './input-buffer.ts';
import { type Connection, LiveSocket } from './live-socket.ts';
import type { Transport } from './transport.ts';
import { outcomeWithoutAsking, UnconfirmedInput } from './unconfirmed-input.ts';

export interface AttachListener {
  /**
   * Call `drawn` once the bytes are on the screen. The server sends only a limited amount ahead of what has been drawn.
   */
  onSnapshot(header: SnapshotHeader, bytes: Uint8Array, drawn: () => void): void;
  onOutput(bytes: Uint8Array, drawn: () => void): void;
  onSession(session: Session): void;
  onExit(session: Session): void;
  onConnection(connection: Connection): void;
  /** Called when input did not reach the program, or may not have. The message tells the user what is known. */
  onInputLost(message: string): void;
  /** If this is set, ← in an agent's empty input box calls it, and is not typed. */
  onLeave?(): void;
}

const LOST_INPUT_MESSAGES: Record<Exclude<InputRefusal, 'too-old'> | 'too-large' | 'unknown', string> = {
  'read-only': 'This view is read-only.',
  ended: 'The program has ended.',
  'old-run': 'Input for the previous run was dropped.',
  unknown: 'The program ended while you were disconnected. Your last input may have reached it.',
  full: 'Input was dropped: the program is not reading.',
  'too-large': `That paste is too large. The limit is ${MAX_INPUT_BYTES / MIB} MiB.`,
};

/**
 * The client's side of an attached terminal. After a lost connection it resumes where it left off, and it neither loses
 * nor repeats a keystroke.
 */
export class AttachStream {
  /** The id by which this client appears in the session's `attached` list. */
  clientId: string | undefined;

  private position: { run: number; offset: number } | undefined;
  private ownsSize = false;
  private sessionSize: Size | undefined;
  /** The size that the session had before this client took the size over, so that the size can be given back. */
  private borrowedFrom: Size | undefined;
  private lastHello: AttachOptions & { time: number } = { time: 0 };
  /**
   * Counts the bytes drawn since the last `ack`. Each connection has a new object, so late reports from an earlier
   * connection are ignored.
   */
  private drawn: { bytes: number; timer?: ReturnType<typeof setTimeout> } = { bytes: 0 };
  private readonly options: AttachOptions;
  private readonly socket: LiveSocket<AttachFrame>;
  private readonly inputBuffer = new InputBuffer({
    onOverdue: () => this.socket.check(),
    onExpired: (expired) => this.giveUpInput(expired),
  });
  private readonly unconfirmed = new UnconfirmedInput((notice) => this.listener.onInputLost(notice));
  private readonly listener: AttachListener;

  constructor(transport: Transport, sessionId: string, options: AttachOptions, listener: AttachListener) {
    const writer = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(36)).join('');
    this.options = {
      scrollback: { first: SCROLLBACK_ROWS, later: SCROLLBACK_ROWS, afterFlood: SCROLLBACK_ROWS },
      ...options,
      writer,
      canLeave: listener.onLeave !== undefined,
      size: options.size && clampSize(options.size),
    };
    this.listener = listener;
    this.socket = new LiveSocket(transport, {
      path: `/sessions/${encodeURIComponent(sessionId)}/attach`,
      hello: () => {
        this.lastHello = { ...this.options, time: Date.now() };
        this.drawn = { bytes: 0 };
        const { position, ownsSize: ownedSize, borrowedFrom } = this;
        return { ...this.options, resume: position && { ...position, ownedSize, borrowedFrom } };
      },
      onFrame: (frame) => this.receive(frame),
      onConnection: (connection) => {
        if (connection.state === 'refused') this.abandonInput();
        listener.onConnection(connection);
      },
    });
  }

  /** The offset of the latest output that has been received. */
  get offset(): number | undefined {
    return this.position?.offset;
  }

  /** True if the holder has acknowledged everything that was typed. */
  get isInputConfirmed(): boolean {
    return this.inputBuffer.isEmpty;
  }

  /** Sends input. `onOutcome` is called once, when the outcome is known or when it can no longer be found out. */
  input(kind: InputKind, bytes: Uint8Array, onOutcome?: PendingInput['onOutcome']): void {
    // Drop mouse and focus events while disconnected. By the time a click arrived, the screen could show something
    // else.
    const isIgnored = this.options.readOnly || (!isTyping(kind) && !this.socket.isLive);
    const isTooLarge = bytes.length > MAX_INPUT_BYTES;
    if (isTooLarge && !isIgnored) this.listener.onInputLost(LOST_INPUT_MESSAGES['too-large']);
    if (isIgnored || isTooLarge) onOutcome?.('dropped');
    else this.sendInput(this.inputBuffer.add(kind, bytes, this.position?.run, onOutcome));
  }

  /**
   * Tells the server which size would fill this client's window. If `take` is true, the session gets that size even if
   * other clients are attached.
   */
  offerSize(size: Size, take = false): void {
    if (take && !this.ownsSize) this.borrowedFrom = this.sessionSize;
    this.options.size = clampSize(size);
    this.socket.send({ type: 'size', ...this.options.size, take });
  }

  /**
   * Restores the size that the session had before this client took it. Phones do this when they stop showing the
   * session.
   */
  giveSizeBack(): void {
    this.ownsSize = false;
    this.socket.send({ type: 'give-back' });
  }

  offerPalette(palette: Palette): void {
    this.options.palette = palette;
    this.socket.send({ type: 'palette', palette });
  }

  repaint(): void {
    this.socket.send({ type: 'repaint' });
  }

  wake(): void {
    this.socket.wake();
  }

  close(): void {
    this.abandonInput();
    this.socket.close();
  }

  private receive({ header, payload }: Frame<AttachFrame>): void {
    switch (header.type) {
      case 'welcome': {
        this.clientId = header.clientId;
        this.listener.onSession(header.session);
        // The size or the palette may have changed since the hello was sent.
        const { size, palette } = this.options;
        if (size && size !== this.lastHello.size) this.offerSize(size);
        if (palette && palette !== this.lastHello.palette) this.offerPalette(palette);
        const unexpired = this.inputBuffer.unexpired();
        for (const question of this.unconfirmed.checkFrames()) this.socket.send(question);
        for (const input of unexpired) this.sendInput(input);
        break;
      }
      case 'session':
        this.ownsSize = header.session.attached.some(({ id, ownsSize }) => ownsSize && id === this.clientId);
        this.listener.onSession(header.session);
        break;
      case 'snapshot':
        this.position = { run: header.run, offset: header.offset };
        this.sessionSize = { cols: header.cols, rows: header.rows };
        this.listener.onSnapshot(header, payload, this.makeDrawnCallback(payload.length));
        break;
      case 'output':
        if (this.position) this.position.offset = header.offset;
        this.listener.onOutput(payload, this.makeDrawnCallback(payload.length));
        break;
      case 'input-ack':
        if (header.refused === 'too-old') this.giveUpInput(this.inputBuffer.clear());
        else this.acknowledge(header.seq, header.refused);
        break;
      case 'input-checked':
        this.unconfirmed.handleAnswer(header.seq, header.typed);
        break;
      case 'leave':
        this.listener.onLeave?.();
        break;
      case 'exit':
        this.listener.onExit(header.session);
        break;
    }
  }

  private acknowledge(seq: number, refused: Exclude<InputRefusal, 'too-old'> | undefined): void {
    const input = this.inputBuffer.acknowledge(seq);
    if (!input) return;
    // If the input was sent more than once, an earlier copy may have arrived and been what ended the program.
    const isUnknown = input.sends > 1 && (refused === 'ended' || refused === 'old-run');
    if (refused && isTyping(input.kind))
      this.listener.onInputLost(LOST_INPUT_MESSAGES[isUnknown ? 'unknown' : refused]);
    if (isUnknown) input.onOutcome?.('unknown');
    else input.onOutcome?.(refused ? 'dropped' : 'typed');
  }

  private sendInput(input: PendingInput): void {
    if (!this.socket.isLive) return;
    const { seq, kind, bytes, run, time } = input;
    input.sends++;
    this.unconfirmed.recordSent(input);
    this.socket.send({ type: 'input', kind, seq, run, typedAt: time - this.lastHello.time }, bytes);
  }

  /**
   * Gives up on expired input. It also reconnects, so that old input that is still in transit cannot be followed by new
   * input on the same connection.
   */
  private giveUpInput(expired: PendingInput[]): void {
    if (this.socket.isLive) this.socket.reconnect();
    if (expired.length > 0) this.unconfirmed.add(expired);
  }

  private abandonInput(): void {
    this.unconfirmed.abandon();
    for (const input of this.inputBuffer.clear()) input.onOutcome?.(outcomeWithoutAsking(input));
  }

  /** Returns the `drawn` callback for some bytes. The callback acknowledges them to the server, in batches. */
  private makeDrawnCallback(bytes: number): () => void {
    const { drawn } = this;
    const report = () => {
      clearTimeout(drawn.timer);
      drawn.timer = undefined;
      if (drawn === this.drawn) this.socket.send({ type: 'ack', bytes: drawn.bytes });
      drawn.bytes = 0;
    };
    return () => {
      drawn.bytes += bytes;
      if (drawn.bytes >= ACK_BYTES) report();
      else drawn.timer ??= setTimeout(report, ACK_MS);
    };
  }
}
