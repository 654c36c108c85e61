// What clients say on the WebSockets. Unknown fields and unknown types are skipped.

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

export const attachHelloSchema = helloSchema.extend({
  kind: clientKindSchema.default('cli'),
  /** Names this client's input across reconnects. */
  writer: z.string().min(1).max(64).optional(),
  readOnly: z.boolean().default(false),
  /** The size that would fill this client's window. */
  size: sizeSchema.optional(),
  palette: paletteSchema.optional(),
  /** Rows from above the screen to put in snapshots: in the first, and in those after it. */
  scrollback: z.object({ first: count, later: count }).default({ first: SCROLLBACK_ROWS, later: SCROLLBACK_ROWS }),
  resume: z
    .object({
      run: count,
      offset: count,
      ownedSize: z.boolean().default(false),
      /** What a phone that owns the size took it from. */
      borrowedFrom: sizeSchema.optional(),
    })
    .optional(),
  /** From a CLI on the server's machine: its `SSH_AUTH_SOCK`. */
  sshAgent: systemText.optional(),
  /** The session that this client itself runs in. */
  within: z.string().optional(),
});

const attachRequestSchemas = {
  input: z.object({
    type: z.literal('input'),
    kind: z.enum(INPUT_KINDS),
    seq: z.int().positive(),
    run: count.optional(),
    /** When it was typed, in milliseconds after this socket's hello; negative if before. */
    typedAt: z.number().optional(),
  }),
  /** Asks whether the input with this number was typed. */
  'input-check': z.object({ type: z.literal('input-check'), seq: z.int().positive(), run: count }),
  /** Counts the payload bytes that were drawn since the last ack. */
  ack: z.object({ type: z.literal('ack'), bytes: count }),
  size: sizeSchema.extend({ type: z.literal('size'), take: z.boolean().default(false) }),
  /** A phone is done with the size that it took. */
  'give-back': z.object({ type: z.literal('give-back') }),
  /** Asks for a snapshot. The stream goes on unbroken up to it. */
  repaint: z.object({ type: z.literal('repaint') }),
  palette: z.object({ type: z.literal('palette'), palette: paletteSchema }),
};

/** On the event stream: which session this client has open, if any, and that its person is writing there. */
const visitSchema = z.object({
  type: z.literal('visit'),
  session: z.string().nullable(),
  typing: z.boolean().default(false),
});

/** Every socket, and what can be said on it besides `hello` and `ping`. */
export const sockets = {
  '/events': { visit: visitSchema },
  '/sessions/:id/attach': attachRequestSchemas,
};

export type SocketPath = keyof typeof sockets;
type SchemaOn<Path extends SocketPath> = (typeof sockets)[Path][keyof (typeof sockets)[Path]];
export type RequestOn<Path extends SocketPath> = z.output<SchemaOn<Path>>;

export type AttachHello = z.output<typeof attachHelloSchema>;
export type AttachRequest = RequestOn<'/sessions/:id/attach'>;

/** The same, as a client writes them, with defaults left out. */
export type AttachOptions = Omit<z.input<typeof attachHelloSchema>, keyof z.input<typeof helloSchema>>;
export type ClientFrame = z.input<SchemaOn<'/events'> | SchemaOn<'/sessions/:id/attach'>> | { type: 'ping' };
