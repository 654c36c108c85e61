import type { Socket } from 'node:net';
import { encodePrefixed, prefixedReader } from '@roam/home/length-prefix';
import { messageOf } from '@roam/protocol/errors';
import { type Frame, toBytes, toText } from '@roam/protocol/frames';
import { HOLDER_VERSION, type HolderNotice, type HolderRequest, type HolderRequests } from '@roam/protocol/holder';
import { MAX_CLIENT_FRAME_BYTES, MIB } from '@roam/protocol/limits';
import { INPUT_KINDS, isValidSize } from '@roam/protocol/terminal';
import type { HeldSession } from './held-session.ts';

/** With this much unread, a connection's stream stops; with the larger amount, the connection ends. */
const SKIP_BYTES = 4 * MIB;
const DISCONNECT_BYTES = 64 * MIB;

const MAX_HOOK_BYTES = MIB;

/** The reply to input waits this long for the echo, so that the server is woken once for both. */
const ECHO_MS = 5;

type Reply = HolderRequests[keyof HolderRequests]['reply'] & { payload?: Uint8Array };

/** One peer on the holder's socket: the server, or a hook. Nothing that it sends or fails to read harms the session. */
export class Connection {
  private isWatching = false;
  private awaitsStir = false;
  private heldReplies: Buffer[] = [];
  private readonly echoTimer = setTimeout(() => this.write(), ECHO_MS);
  private readonly socket: Socket;
  private readonly session: HeldSession;

  constructor(socket: Socket, session: HeldSession) {
    this.socket = socket;
    this.session = session;
    const read = prefixedReader<HolderRequest>(MAX_CLIENT_FRAME_BYTES, (frame) => this.answer(frame));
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
    if (this.awaitsStir && (notice.type === 'output' || notice.type === 'resized')) {
      this.awaitsStir = false;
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

  /** Resolves once the peer has been sent everything. */
  close(): Promise<void> {
    this.write();
    return new Promise((resolve) => this.socket.end(resolve));
  }

  private send(notice: HolderNotice, payload?: Uint8Array): void {
    this.write(encodePrefixed(notice, payload));
  }

  private write(frame?: Buffer): void {
    const { heldReplies, socket } = this;
    const frames = heldReplies.length === 0 ? frame : Buffer.concat(frame ? [...heldReplies, frame] : heldReplies);
    this.heldReplies = [];
    if (socket.writableLength > DISCONNECT_BYTES) socket.destroy();
    if (frames && socket.writable) socket.write(frames);
  }

  private answer({ header, payload }: Frame<HolderRequest>): void {
    try {
      const { payload: bytes, ...fields } = this.perform(header, payload);
      const reply = encodePrefixed({ type: 'reply', id: header.id, ...fields }, bytes);
      if (header.type !== 'input' || !this.isWatching) this.write(reply);
      else if (this.heldReplies.push(reply) === 1) this.echoTimer.refresh();
    } catch (error) {
      this.send({ type: 'reply', id: header.id, error: messageOf(error) });
    }
  }

  private perform(request: HolderRequest, payload: Uint8Array): Reply {
    const { session } = this;
    const { stream } = session;
    const snapshot = (scrollback: number) => toBytes(stream.emulator.snapshot(Math.max(scrollback | 0, 0)));

    switch (request.type) {
      case 'catch-up': {
        stream.flush();
        this.isWatching = true;
        const missed = request.offset === undefined ? undefined : stream.recent.since(request.offset);
        const cut = { ...stream.size, offset: stream.offset };
        return { ...cut, kind: missed ? 'missed' : 'snapshot', payload: missed ?? snapshot(request.scrollback) };
      }
      case 'unwatch':
        this.isWatching = false;
        return {};
      case 'snapshot':
        return { ...stream.size, offset: stream.offset, payload: snapshot(request.scrollback) };
      case 'look': {
        const screen = session.look();
        this.awaitsStir ||= request.notify === true;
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
