// The frames that the server sends on its two WebSockets. The frames that clients send are in `client-frames.ts`.

import type { Message, UsageLimit } from './agents.ts';
import type { ErrorBody } from './errors.ts';
import type { Machine } from './machines.ts';
import type { NotificationMessage } from './notifications.ts';
import type { Session } from './schemas.ts';
import type { Size } from './terminal.ts';

export const PROTOCOL_VERSION = 1;
export const API_PREFIX = '/api/v1';
export const OCTET_STREAM = 'application/octet-stream';
export const JSON_LINES = 'application/x-ndjson';

/** These headers let a client retry a request that changes something, without the change happening twice. */
export const IDEMPOTENCY_KEY_HEADER = 'idempotency-key';
export const FIRST_TRY_HEADER = 'roam-first-try';

/** On a hub's merged response that lacks some machines: a percent-encoded JSON array of `{machine, reason}`. */
export const MISSING_MACHINES_HEADER = 'roam-missing-machines';

/** A client that follows a session's messages first gets those that are not done, and this many of the latest. */
export const RECENT_MESSAGES = 3;
/** A message's text and reply are cut to this many characters in a frame. */
export const MAX_PUSHED_TEXT = 2000;

/** Frames that both sockets send. The socket closes after an `error`. */
export type SocketNotice = { type: 'pong' } | ({ type: 'error' } & ErrorBody);

export type EventFrame =
  /**
   * Always the first frame: the current state of every session. `person` is this client's id in each session's
   * `present` list.
   */
  | { type: 'sessions'; version: number; person: string; sessions: Session[] }
  | { type: 'session'; session: Session }
  | { type: 'session-removed'; id: string }
  /** Sent only to the owner: the named list has changed, and should be fetched again. */
  | { type: 'changed'; list: 'processes' | 'tickets' }
  /**
   * Sent only to the owner: the server's current problems. It follows `sessions` if there are any, and is sent again
   * whenever they change.
   */
  | { type: 'alerts'; alerts: string[] }
  /** Sent only to the owner: this server and its machines. It follows `sessions` on a hub, and is sent again at each change. */
  | { type: 'machines'; machines: Machine[] }
  /** The next three are sent only for the sessions that a `follow` frame has named. `id` is the session's. */
  | { type: 'conversation-changed'; id: string }
  | { type: 'messages'; id: string; messages: Message[] }
  | { type: 'message'; id: string; message: Message }
  /** Sent once for each usage limit, however many sessions hit that limit. */
  | { type: 'usage-limit'; limit: UsageLimit }
  | HubFrame;

/** The frames of the events socket that only a hub gets. */
type HubFrame =
  /** Comes before `sessions`: the `changedAt` of each session's last change of which the machine notified by itself. */
  | { type: 'notified'; changes: Record<string, string> }
  /** A notification that does not follow from a session's state, for the hub to send. */
  | { type: 'notification'; notification: NotificationMessage }
  /** The machine will shut down at this time, and asks its hub to move its agents away. Null takes that back. */
  | { type: 'shutting-down'; inMs: number | null };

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
  /** The client resets its terminal to this size, and the payload then draws the whole screen. */
  | SnapshotHeader
  /** After drawing the payload, a client that reconnects should resume from `offset`. */
  | { type: 'output'; offset: number }
  | { type: 'input-ack'; seq: number; refused?: InputRefusal }
  /** The reply to an `input-check`. `typed` is null if that run has ended, so that the answer is unknown. */
  | { type: 'input-checked'; seq: number; typed: boolean | null }
  /** The user pressed ← in an agent's empty input box. The key was not typed, and the client should leave the session. */
  | { type: 'leave' }
  /** The program has ended and all of its output has been sent. A respawn continues on the same socket. */
  | { type: 'exit'; session: Session };
