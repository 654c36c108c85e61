// What the server says on its two WebSockets. What clients say is in `client-frames.ts`.

import type { UsageLimit } from './agents.ts';
import type { ErrorBody } from './errors.ts';
import type { Session } from './schemas.ts';
import type { Size } from './terminal.ts';

export const PROTOCOL_VERSION = 1;
export const API_PREFIX = '/api/v1';
export const BYTES = 'application/octet-stream';
export const JSON_LINES = 'application/x-ndjson';

/** The headers with which a client can send a change again, and have it take effect only once. */
export const KEY_HEADER = 'idempotency-key';
export const FIRST_TRY_HEADER = 'roam-first-try';

/** Frames that both sockets send. The socket closes after an `error`. */
export type SocketNotice = { type: 'pong' } | ({ type: 'error' } & ErrorBody);

export type EventFrame =
  /** Always first: every session, as it is now. `person` is this client's id in their `present`. */
  | { type: 'sessions'; version: number; person: string; sessions: Session[] }
  | { type: 'session'; session: Session }
  | { type: 'session-removed'; id: string }
  /** For the owner: that list is no longer what it was. */
  | { type: 'changed'; list: 'processes' | 'tickets' }
  /** For the owner: what is wrong with the server. It follows `sessions` if anything is, and comes at each change. */
  | { type: 'alerts'; alerts: string[] }
  /** Once for each limit, however many sessions meet it. */
  | { type: 'usage-limit'; limit: UsageLimit };

export type SnapshotReason = 'attach' | 'resize' | 'skipped' | 'respawn' | 'repaint';

export interface SnapshotHeader extends Size {
  type: 'snapshot';
  reason: SnapshotReason;
  run: number;
  offset: number;
}

export type InputRefusal = 'read-only' | 'ended' | 'old-run' | 'too-old' | 'full';

export type AttachFrame =
  | { type: 'welcome'; version: number; clientId: string; session: Session }
  | { type: 'session'; session: Session }
  /** The payload draws the whole terminal, once that is reset and has this size. */
  | SnapshotHeader
  /** `offset` is the one to resume from once the payload is drawn. */
  | { type: 'output'; offset: number }
  | { type: 'input-ack'; seq: number; refused?: InputRefusal }
  /** The answer to an `input-check`. Null means that the run is over, and nobody knows. */
  | { type: 'input-checked'; seq: number; typed: boolean | null }
  /** The program has ended and all of its output has been sent. A respawn continues on the same socket. */
  | { type: 'exit'; session: Session };
