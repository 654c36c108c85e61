import type { Socket } from 'node:net';
import { encodePrefixed, prefixedReader } from '@roam/home/length-prefix';
import { RoamError } from '@roam/protocol/errors';
import type { HolderNotice, HolderRequests } from '@roam/protocol/holder';
import { MIB } from '@roam/protocol/limits';
import type { Holder, HolderListener, Reply, RequestFields } from './host.ts';

/** Above the snapshot of the largest screen with another colour in every cell. */
const MAX_FRAME_BYTES = 256 * MIB;
const ANSWER_MS = 10_000;

export function holderSilent(): RoamError {
  return new RoamError(
    'unreachable',
    "The session's holder process is not answering.",
    'If it was paused, send it SIGCONT; otherwise the machine or its disk may be overloaded.',
  );
}

export class HolderLink implements Holder {
  private readonly waiting = new Map<number, (reply: never | undefined) => void>();
  private readonly socket: Socket;
  private lastId = 0;

  constructor(socket: Socket, listener: HolderListener, onFault: (error: unknown) => void) {
    this.socket = socket;
    const read = prefixedReader<HolderNotice>(MAX_FRAME_BYTES, ({ header, payload }) => {
      if (header.type !== 'reply') return listener.onNotice(header, payload);
      const onReply = this.waiting.get(header.id);
      this.waiting.delete(header.id);
      onReply?.(header.error === undefined ? ({ ...header, payload } as never) : undefined);
    });
    socket.on('data', (chunk) => {
      try {
        read(chunk);
      } catch (error) {
        onFault(error);
        socket.destroy();
      }
    });
    socket.on('error', () => {});
    socket.on('close', () => {
      listener.onClose();
      for (const onReply of this.waiting.values()) onReply(undefined);
      this.waiting.clear();
    });
  }

  send<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
    onReply?: (reply: Reply<Type> | undefined) => void,
  ): void {
    if (this.socket.closed) {
      setImmediate(() => onReply?.(undefined));
      return;
    }
    const header = { ...fields, type, id: ++this.lastId };
    if (onReply) this.waiting.set(header.id, onReply);
    if (this.socket.writable) this.socket.write(encodePrefixed(header, payload));
  }

  request<Type extends keyof HolderRequests>(type: Type, fields: RequestFields<Type>, payload?: Uint8Array) {
    return this.ask(type, fields, (reply) => reply, payload);
  }

  ask<Type extends keyof HolderRequests, Result>(
    type: Type,
    fields: RequestFields<Type>,
    read: (reply: Reply<Type> | undefined) => Result,
    payload?: Uint8Array,
  ) {
    return new Promise<Result>((resolve, reject) => {
      const timer = setTimeout(() => reject(holderSilent()), ANSWER_MS);
      this.send(type, fields, payload, (reply) => {
        clearTimeout(timer);
        try {
          resolve(read(reply));
        } catch (error) {
          reject(error);
        }
      });
    });
  }
}
