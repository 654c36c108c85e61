import type { AttachOptions } from '@roam/protocol/client-frames';
import type { Frame } from '@roam/protocol/frames';
import { ACK_BYTES, ACK_MS, MAX_INPUT_BYTES, MIB } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import type { AttachFrame, InputRefusal, SnapshotHeader } from '@roam/protocol/sockets';
import { clampSize, type InputKind, isTyping, type Palette, type Size } from '@roam/protocol/terminal';
import { Outbox, type Typed } from './input-buffer.ts';
import { type Connection, LiveSocket } from './live-socket.ts';
import type { Transport } from './transport.ts';
import { DoubtfulInput, outcomeWithoutAsking } from './unconfirmed-input.ts';

export interface AttachListener {
  /** Call `drawn` once the bytes are on the screen; the server sends only so much ahead of that. */
  onSnapshot(header: SnapshotHeader, bytes: Uint8Array, drawn: () => void): void;
  onOutput(bytes: Uint8Array, drawn: () => void): void;
  onSession(session: Session): void;
  onExit(session: Session): void;
  onConnection(connection: Connection): void;
  /** Something that the person typed did not reach the program, or may not have. The message says what is known. */
  onInputLost(message: string): void;
}

const LOST: Record<Exclude<InputRefusal, 'too-old'> | 'too-large' | 'unknown', string> = {
  'read-only': 'This view is read-only.',
  ended: 'The program has ended.',
  'old-run': 'Input for the previous run was dropped.',
  unknown: 'The program ended while the link was down. Your last input may have reached it.',
  full: 'Input was dropped: the program is not reading.',
  'too-large': `A paste may have ${MAX_INPUT_BYTES / MIB} MiB at most.`,
};

/** A session's terminal as a client sees it. Across cuts it resumes where it was, and neither loses nor doubles a key. */
export class AttachStream {
  /** This client's entry in the session's `attached`. */
  clientId: string | undefined;

  private position: { run: number; offset: number } | undefined;
  private ownsSize = false;
  private sessionSize: Size | undefined;
  /** What the session's size was when this client asked for its own. */
  private borrowedFrom: Size | undefined;
  private greeted: AttachOptions & { time: number } = { time: 0 };
  /** Belongs to one connection, so that a late report from the last one does not count. */
  private drawn: { bytes: number; timer?: ReturnType<typeof setTimeout> } = { bytes: 0 };
  private readonly options: AttachOptions;
  private readonly socket: LiveSocket<AttachFrame>;
  private readonly outbox = new Outbox({
    onDoubt: () => this.socket.check(),
    onExpired: (expired) => this.giveUpInput(expired),
  });
  private readonly doubtful = new DoubtfulInput((notice) => this.listener.onInputLost(notice));
  private readonly listener: AttachListener;

  constructor(transport: Transport, sessionId: string, options: AttachOptions, listener: AttachListener) {
    const writer = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(36)).join('');
    this.options = { ...options, writer, size: options.size && clampSize(options.size) };
    this.listener = listener;
    this.socket = new LiveSocket(transport, {
      path: `/sessions/${encodeURIComponent(sessionId)}/attach`,
      hello: () => {
        this.greeted = { ...this.options, time: Date.now() };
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

  /** How far the stream has come. */
  get offset(): number | undefined {
    return this.position?.offset;
  }

  /** Whether the holder has confirmed everything that was typed. */
  get isSettled(): boolean {
    return this.outbox.isEmpty;
  }

  /** `onOutcome` is called once, when it is known what became of the input, or that nobody can know. */
  input(kind: InputKind, bytes: Uint8Array, onOutcome?: Typed['onOutcome']): void {
    // A click on a stale screen would land on something else by the time it arrived.
    const isIgnored = this.options.readOnly || (!isTyping(kind) && !this.socket.isLive);
    const isTooLarge = bytes.length > MAX_INPUT_BYTES;
    if (isTooLarge && !isIgnored) this.listener.onInputLost(LOST['too-large']);
    if (isIgnored || isTooLarge) onOutcome?.('dropped');
    else this.sendInput(this.outbox.add(kind, bytes, this.position?.run, onOutcome));
  }

  /** Says what size would fill this client's window. With `take`, the session gets it whoever else is there. */
  offerSize(size: Size, take = false): void {
    if (take && !this.ownsSize) this.borrowedFrom = this.sessionSize;
    this.options.size = clampSize(size);
    this.socket.send({ type: 'size', ...this.options.size, take });
  }

  /** For a phone that has taken the size. */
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
        // Either may have changed while the hello was on its way.
        const { size, palette } = this.options;
        if (size && size !== this.greeted.size) this.offerSize(size);
        if (palette && palette !== this.greeted.palette) this.offerPalette(palette);
        const unexpired = this.outbox.unexpired();
        for (const question of this.doubtful.questions()) this.socket.send(question);
        for (const typed of unexpired) this.sendInput(typed);
        break;
      }
      case 'session':
        this.ownsSize = header.session.attached.some(({ id, ownsSize }) => ownsSize && id === this.clientId);
        this.listener.onSession(header.session);
        break;
      case 'snapshot':
        this.position = { run: header.run, offset: header.offset };
        this.sessionSize = { cols: header.cols, rows: header.rows };
        this.listener.onSnapshot(header, payload, this.reporter(payload.length));
        break;
      case 'output':
        if (this.position) this.position.offset = header.offset;
        this.listener.onOutput(payload, this.reporter(payload.length));
        break;
      case 'input-ack':
        if (header.refused === 'too-old') this.giveUpInput(this.outbox.clear());
        else this.acknowledge(header.seq, header.refused);
        break;
      case 'input-checked':
        this.doubtful.answered(header.seq, header.typed);
        break;
      case 'exit':
        this.listener.onExit(header.session);
        break;
    }
  }

  private acknowledge(seq: number, refused: Exclude<InputRefusal, 'too-old'> | undefined): void {
    const typed = this.outbox.acknowledge(seq);
    if (!typed) return;
    // An earlier copy of this input may be what ended the program.
    const isUnknown = typed.sends > 1 && (refused === 'ended' || refused === 'old-run');
    if (refused && isTyping(typed.kind)) this.listener.onInputLost(LOST[isUnknown ? 'unknown' : refused]);
    typed.onOutcome?.(isUnknown ? 'unknown' : refused ? 'dropped' : 'typed');
  }

  private sendInput(typed: Typed): void {
    if (!this.socket.isLive) return;
    const { seq, kind, bytes, run, time } = typed;
    typed.sends++;
    this.doubtful.noteSent(typed);
    this.socket.send({ type: 'input', kind, seq, run, typedAt: time - this.greeted.time }, bytes);
  }

  /** The connection goes too, so that nothing stale which is still on its way is followed by something fresh. */
  private giveUpInput(expired: Typed[]): void {
    if (this.socket.isLive) this.socket.reconnect();
    if (expired.length > 0) this.doubtful.add(expired);
  }

  private abandonInput(): void {
    this.doubtful.abandon();
    for (const typed of this.outbox.clear()) typed.onOutcome?.(outcomeWithoutAsking(typed));
  }

  private reporter(bytes: number): () => void {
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
