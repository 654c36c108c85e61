import type { Socket } from 'node:net';
import { createPrefixedReader, encodePrefixed } from '@roam/home/length-prefix';
import { errorMessage } from '@roam/protocol/errors';
import { type Frame, toBytes, toText } from '@roam/protocol/frames';
import { HOLDER_VERSION, type HolderNotice, type HolderRequest, type HolderRequests } from '@roam/protocol/holder';
import { MAX_CLIENT_FRAME_BYTES, MIB } from '@roam/protocol/limits';
import { INPUT_KINDS, isValidSize } from '@roam/protocol/terminal';
import type { HeldSession } from './held-session.ts';

/** If the peer leaves this much unread, it stops getting output, and has to catch up later. */
const SKIP_BYTES = 4 * MIB;
/** If the peer leaves this much unread, it is disconnected. */
const DISCONNECT_BYTES = 64 * MIB;

const MAX_HOOK_BYTES = MIB;

/** The reply to input waits up to this long for the program's echo, so that the server wakes once for both. */
const ECHO_WAIT_MS = 5;

type Reply = HolderRequests[keyof HolderRequests]['reply'] & { payload?: Uint8Array };

/** One peer on the holder's socket: the server, or a hook. A peer cannot harm the session, even by not reading. */
export class Connection {
  /** The peer wants the program's output. */
  private isWatching = false;
  /** The peer has asked for one `stirred` notice when the screen next changes. */
  private wantsChangeNotice = false;
  private delayedReplies: Buffer[] = [];
  private readonly echoTimer = setTimeout(() => this.write(), ECHO_WAIT_MS);
  private readonly socket: Socket;
  private readonly session: HeldSession;

  constructor(socket: Socket, session: HeldSession) {
    this.socket = socket;
    this.session = session;
    const read = createPrefixedReader<HolderRequest>(MAX_CLIENT_FRAME_BYTES, (frame) => this.handleRequest(frame));
    socket.on('data', (chunk) => {
      try {
        read(chunk);
      } catch {
        socket.destroy();
      }
    });
    const { run, pty, stream, exit } = session;
    this.send({ type: 'hello', version: HOLDER_VERSION, run, pid: pty.pid, ...stream.size, exit });
  }

  notify(notice: HolderNotice, payload?: Uint8Array): void {
    if (this.wantsChangeNotice && (notice.type === 'output' || notice.type === 'resized')) {
      this.wantsChangeNotice = false;
      this.send({ type: 'stirred' });
    }
    if (notice.type === 'output' && !this.isWatching) return;
    if (notice.type === 'output' && this.socket.writableLength > SKIP_BYTES) {
      this.isWatching = false;
      this.send({ type: 'skipped' });
    } else {
      this.send(notice, payload);
    }
  }

  /** Resolves once everything has been sent to the peer. */
  close(): Promise<void> {
    this.write();
    return new Promise((resolve) => this.socket.end(resolve));
  }

  private send(notice: HolderNotice, payload?: Uint8Array): void {
    this.write(encodePrefixed(notice, payload));
  }

  /** Sends the replies that were waiting for an echo, and then `frame`, in one write. */
  private write(frame?: Buffer): void {
    const { socket } = this;
    const delayed = this.delayedReplies;
    this.delayedReplies = [];
    const frames = delayed.length === 0 ? frame : Buffer.concat(frame ? [...delayed, frame] : delayed);
    if (socket.writableLength > DISCONNECT_BYTES) socket.destroy();
    if (frames && socket.writable) socket.write(frames);
  }

  private handleRequest({ header, payload }: Frame<HolderRequest>): void {
    try {
      const { payload: bytes, ...fields } = this.execute(header, payload);
      const reply = encodePrefixed({ type: 'reply', id: header.id, ...fields }, bytes);
      if (header.type === 'input' && this.isWatching) {
        this.delayedReplies.push(reply);
        if (this.delayedReplies.length === 1) this.echoTimer.refresh();
      } else {
        this.write(reply);
      }
    } catch (error) {
      this.send({ type: 'reply', id: header.id, error: errorMessage(error) });
    }
  }

  private execute(request: HolderRequest, payload: Uint8Array): Reply {
    const { session } = this;
    const { stream } = session;
    const snapshot = (scrollback: number) => toBytes(stream.emulator.snapshot(Math.max(scrollback | 0, 0)));

    switch (request.type) {
      case 'catch-up': {
        stream.flush();
        this.isWatching = true;
        const missed = request.offset === undefined ? undefined : stream.recent.since(request.offset);
        const position = { ...stream.size, offset: stream.offset };
        return { ...position, kind: missed ? 'missed' : 'snapshot', payload: missed ?? snapshot(request.scrollback) };
      }
      case 'unwatch':
        this.isWatching = false;
        return {};
      case 'snapshot':
        return { ...stream.size, offset: stream.offset, payload: snapshot(request.scrollback) };
      case 'look': {
        const screen = session.readScreen(request.spans === true, request.spinner === true);
        this.wantsChangeNotice ||= request.notify === true;
        return screen;
      }
      case 'input':
        if (!INPUT_KINDS.includes(request.kind) || typeof request.writer !== 'string' || !(request.seq > 0)) {
          throw new Error('input needs a kind, a writer and a positive seq');
        }
        return { result: session.input(request, payload) };
      case 'resize':
        if (!isValidSize(request)) throw new Error('that size is out of range');
        session.resize({ cols: request.cols, rows: request.rows });
        return {};
      case 'palette':
        if (typeof request.palette.foreground !== 'string' || typeof request.palette.background !== 'string') {
          throw new Error('a palette needs a foreground and a background');
        }
        session.setPalette(request.palette);
        return {};
      case 'flush':
        stream.flush();
        return {};
      case 'hook':
        if (payload.length > MAX_HOOK_BYTES)
          throw new Error(`a hook's payload may have ${MAX_HOOK_BYTES} bytes at most`);
        if (session.exit) throw new Error('the program has ended');
        session.events.record({ type: 'hook', payload: toText(payload) });
        return {};
      default:
        throw new Error('unknown request');
    }
  }
}
