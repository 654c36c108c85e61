// A holder is the small process that owns one session's PTY, and that outlives the server.

import type { HolderNotice, HolderRequests } from '@roam/protocol/holder';

export type RequestFields<Type extends keyof HolderRequests> = HolderRequests[Type]['request'];
export type Reply<Type extends keyof HolderRequests> = HolderRequests[Type]['reply'] & { payload: Uint8Array };

/**
 * The server's connection to a holder. Replies arrive in order with the holder's output and events. A reply is undefined
 * if the holder refused the request or the connection has closed.
 */
export interface Holder {
  /** Calls `onReply` before any later output or event is handled. A promise could not guarantee that order. */
  send<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
    onReply?: (reply: Reply<Type> | undefined) => void,
  ): void;
  /** Like `send`, but returns a promise, which rejects if the holder is frozen. */
  request<Type extends keyof HolderRequests>(
    type: Type,
    fields: RequestFields<Type>,
    payload?: Uint8Array,
  ): Promise<Reply<Type> | undefined>;
  /** Like `request`, but first passes the reply to `read`, in order as `send` does. Resolves with what `read` returns. */
  requestInOrder<Type extends keyof HolderRequests, Result>(
    type: Type,
    fields: RequestFields<Type>,
    read: (reply: Reply<Type> | undefined) => Result,
  ): Promise<Result>;
  /** Closes the connection. The holder and its program keep running. */
  close(): void;
}

export interface HolderListener {
  onNotice(notice: HolderNotice, payload: Uint8Array): void;
  onClose(): void;
}
