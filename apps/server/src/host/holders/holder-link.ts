import type { Socket } from 'node:net';
import { createPrefixedReader, encodePrefixed } from '@roam/home/length-prefix';
import { RoamError } from '@roam/protocol/errors';
import type { HolderNotice, HolderRequests } from '@roam/protocol/holder';
import { MIB } from '@roam/protocol/limits';
import type { Clock } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { Holder, HolderListener, Reply, RequestFields } from './holder.ts';

/** This is more than the snapshot of the largest screen takes, even with a different colour in every cell. */
const MAX_FRAME_BYTES = 256 * MIB;
const REPLY_TIMEOUT_MS = 10_000;

export function holderSilentError(): RoamError {
  return new RoamError(
    'unreachable',
    "The session's holder process is not answering.",
    'If it was paused, send it SIGCONT; otherwise the machine or its disk may be overloaded.',
  );
}

/** Speaks the holder protocol over a socket. */
export class HolderLink implements Holder {
  /** The callbacks that await a reply, by request id. */
  private readonly pending = new Map<number, (reply: never | undefined) => void>();
  private readonly socket: Socket;
  private readonly clock: Clock;
  private lastId = 0;

  constructor(socket: Socket, listener: HolderListener, clock: Clock, onError: OnError) {
    this.socket = socket;
    this.clock = clock;
    const read = createPrefixedReader<HolderNotice>(MAX_FRAME_BYTES, ({ header, payload }) => {
      if (header.type !== 'reply') return listener.onNotice(header, payload);
      const onReply = this.pending.get(header.id);
      this.pending.delete(header.id);
      onReply?.(header.error === undefined ? ({ ...header, payload } as never) : undefined);
    });
    socket.on('data', (chunk) => {
      try {
        read(chunk);
      } catch (error) {
        onError(error);
        socket.destroy();
      }
    });
    socket.on('error', () => {});
    socket.on('close', () => {
      listener.onClose();
      for (const onReply of this.pending.values()) onReply(undefined);
      this.pending.clear();
    });
  }

  send<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
    onReply?: (reply: Reply<Type> | undefined) => void,
  ): void {
    if (this.socket.destroyed) {
      this.clock.soon(() => onReply?.(undefined));
      return;
    }
    const header = { type, id: ++this.lastId, ...fields };
    if (onReply) this.pending.set(header.id, onReply);
    if (this.socket.writable) this.socket.write(encodePrefixed(header, payload));
  }

  request<Type extends keyof HolderRequests>(type: Type, fields: RequestFields<Type>, payload?: Uint8Array) {
    return this.requestInOrder(type, fields, (reply) => reply, payload);
  }

  requestInOrder<Type extends keyof HolderRequests, Result>(
    type: Type,
    fields: RequestFields<Type>,
    read: (reply: Reply<Type> | undefined) => Result,
    payload?: Uint8Array,
  ) {
    return new Promise<Result>((resolve, reject) => {
      // After a stall of the server, timers run before sockets are read. So read them once more before giving up.
      const timer = this.clock.after(REPLY_TIMEOUT_MS, () => this.clock.soon(() => reject(holderSilentError())));
      this.send(type, fields, payload, (reply) => {
        timer.cancel();
        try {
          resolve(read(reply));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  close(): void {
    // Pending requests get no reply at all. Their callers would take an undefined reply for the end of the program.
    this.pending.clear();
    this.socket.destroy();
  }
}
