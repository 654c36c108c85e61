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
  resume: z.object({ run: count, offset: count, ownedSize: z.boolean().default(false) }).optional(),
  /** From a CLI on the server's machine: its `SSH_AUTH_SOCK`. */
  sshAgent: systemText.optional(),
  /** The session that this client itself runs in. */
  within: z.string().optional(),
});

export const attachRequestSchemas = {
  input: z.object({
    type: z.literal('input'),
    kind: z.enum(INPUT_KINDS),
    seq: z.int().positive(),
    run: count.optional(),
    /** When it was typed, in milliseconds after this socket's hello; negative if before. */
    typedAt: z.number().optional(),
  }),
  /** Counts the payload bytes that were drawn since the last ack. */
  ack: z.object({ type: z.literal('ack'), bytes: count }),
  size: sizeSchema.extend({ type: z.literal('size'), take: z.boolean().default(false) }),
  /** Asks for a snapshot. The stream goes on unbroken up to it. */
  repaint: z.object({ type: z.literal('repaint') }),
  palette: z.object({ type: z.literal('palette'), palette: paletteSchema }),
};

type AttachRequestSchema = (typeof attachRequestSchemas)[keyof typeof attachRequestSchemas];

export type AttachHello = z.output<typeof attachHelloSchema>;
export type AttachRequest = z.output<AttachRequestSchema>;

/** The same, as a client writes them, with defaults left out. */
export type AttachOptions = Omit<z.input<typeof attachHelloSchema>, keyof z.input<typeof helloSchema>>;
export type ClientFrame = z.input<AttachRequestSchema> | { type: 'ping' };
