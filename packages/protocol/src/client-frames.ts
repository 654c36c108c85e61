// The frames that clients send on the WebSockets. The server ignores unknown fields and unknown frame types.

import * as z from 'zod';
import { SCROLLBACK_ROWS } from './limits.ts';
import { clientKindSchema, paletteSchema, sizeSchema, systemText } from './schemas.ts';
import { INPUT_KINDS } from './terminal.ts';

const count = z.int().nonnegative();

export const helloSchema = z.object({
  type: z.literal('hello'),
  version: z.int().positive(),
  token: z.string().optional(),
});

export const eventsHelloSchema = helloSchema.extend({
  /** Set to false by a client that only visits and follows sessions, and wants no list. */
  sessions: z.boolean().default(true),
});

export const attachHelloSchema = helloSchema.extend({
  kind: clientKindSchema.default('cli'),
  /** Identifies this client's input across reconnects, so that no key is typed twice. */
  writer: z.string().min(1).max(64).optional(),
  readOnly: z.boolean().default(false),
  /** The size that would fill this client's window. */
  size: sizeSchema.optional(),
  palette: paletteSchema.optional(),
  /**
   * How many rows of scrollback to include in the first snapshot, in later snapshots, and in the snapshot that ends a long
   * flood. A client that gives `afterFlood` lets the server skip a very fast flood even while the client keeps up.
   */
  scrollback: z
    .object({ first: count, later: count, afterFlood: count.optional() })
    .default({ first: SCROLLBACK_ROWS, later: SCROLLBACK_ROWS }),
  resume: z
    .object({
      run: count,
      offset: count,
      ownedSize: z.boolean().default(false),
      /** If a phone owns the size: the size that the session had before the phone took over. */
      borrowedFrom: sizeSchema.optional(),
    })
    .optional(),
  /** The client's `SSH_AUTH_SOCK`. Only a CLI on the server's machine sends this. */
  sshAgent: systemText.optional(),
  /** The id of the session that this client itself runs in, if any. */
  within: z.string().optional(),
  /** The client acts on `leave` frames, so ← in an agent's empty input box should make it leave the session. */
  canLeave: z.boolean().default(false),
});

const attachRequestSchemas = {
  input: z.object({
    type: z.literal('input'),
    kind: z.enum(INPUT_KINDS),
    seq: z.int().positive(),
    run: count.optional(),
    /**
     * When the input was typed, in milliseconds after this socket's hello. Negative if it was typed before the hello.
     */
    typedAt: z.number().optional(),
  }),
  /** Asks whether the input with this number was typed. */
  'input-check': z.object({ type: z.literal('input-check'), seq: z.int().positive(), run: count }),
  /** Counts the payload bytes that were drawn since the last ack. */
  ack: z.object({ type: z.literal('ack'), bytes: count }),
  size: sizeSchema.extend({ type: z.literal('size'), take: z.boolean().default(false) }),
  /** A phone gives up the size, so that the session returns to its earlier size. */
  'give-back': z.object({ type: z.literal('give-back') }),
  /** Asks for a snapshot. No output before the snapshot is skipped. */
  repaint: z.object({ type: z.literal('repaint') }),
  palette: z.object({ type: z.literal('palette'), palette: paletteSchema }),
};

/** Sent on the event stream: which session this client has open, if any, and whether its user is typing there. */
const visitSchema = z.object({
  type: z.literal('visit'),
  session: z.string().nullable(),
  typing: z.boolean().default(false),
});

const MAX_FOLLOWED = 100;
const followedIds = z.array(z.string()).max(MAX_FOLLOWED).default([]);

/** Sent on the event stream: the ids of the sessions whose conversations and messages this client follows from now on. */
const followSchema = z.object({ type: z.literal('follow'), conversations: followedIds, messages: followedIds });
export type Following = Omit<z.output<typeof followSchema>, 'type'>;

/** Sent on the event stream by a hub: whether it sends notifications, and whether a dashboard is open on it. */
const hubSchema = z.object({ type: z.literal('hub'), notifies: z.boolean(), isWatched: z.boolean() });

/** The path of each WebSocket, with the frames that a client may send on it besides `hello` and `ping`. */
export const sockets = {
  '/events': { visit: visitSchema, follow: followSchema, hub: hubSchema },
  '/sessions/:id/attach': attachRequestSchemas,
};

export type SocketPath = keyof typeof sockets;
type SchemaOn<Path extends SocketPath> = (typeof sockets)[Path][keyof (typeof sockets)[Path]];
export type RequestOn<Path extends SocketPath> = z.output<SchemaOn<Path>>;

export type AttachHello = z.output<typeof attachHelloSchema>;
export type AttachRequest = RequestOn<'/sessions/:id/attach'>;

/** The types below describe frames as a client writes them, so fields that have a default are optional. */
export type AttachOptions = Omit<z.input<typeof attachHelloSchema>, keyof z.input<typeof helloSchema>>;
export type ClientFrame = z.input<SchemaOn<'/events'> | SchemaOn<'/sessions/:id/attach'>> | { type: 'ping' };
