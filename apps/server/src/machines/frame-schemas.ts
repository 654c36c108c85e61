// The frames that a hub accepts from a machine. A frame of any other type, as a newer machine may send, is dropped.

import { messageSchema, usageLimitSchema } from '@roam/protocol/agents';
import { decodeFrame, type Frame } from '@roam/protocol/frames';
import { MAX_SESSIONS_PER_MACHINE } from '@roam/protocol/limits';
import { sessionSchema, sizeSchema } from '@roam/protocol/schemas';
import type { AttachFrame, EventFrame, SocketNotice } from '@roam/protocol/sockets';
import * as z from 'zod';
import { retryRecord } from '../platform/database/records/notification.ts';
import { checked, checkedError, printable, withPrintableLabels } from './checks.ts';

export type MachineFrame =
  AttachFrame | Exclude<EventFrame, { type: 'machines' }> | Extract<SocketNotice, { type: 'pong' }>;

const id = z.string().max(100);
const count = z.int().nonnegative();
const session = sessionSchema.transform(withPrintableLabels);

type Fields<Type> = Omit<Extract<MachineFrame, { type: Type }>, 'type'>;

const SCHEMAS: { [Type in MachineFrame['type']]: z.ZodType<Fields<Type>> } = {
  pong: z.object({}),
  session: z.object({ session }),

  sessions: z.object({ version: count, person: id, sessions: z.array(session).max(MAX_SESSIONS_PER_MACHINE) }),
  'session-removed': z.object({ id }),
  changed: z.object({ list: z.enum(['processes', 'tickets']) }),
  alerts: z.object({ alerts: z.array(z.string().max(2000).transform(printable)).max(20) }),
  'conversation-changed': z.object({ id }),
  messages: z.object({ id, messages: z.array(messageSchema) }),
  message: z.object({ id, message: messageSchema }),
  'usage-limit': z.object({ limit: usageLimitSchema }),
  notified: z.object({ changes: z.record(id, id) }),
  notification: z.object({ notification: retryRecord.shape.notice }),
  'shutting-down': z.object({ inMs: z.number().nonnegative().nullable() }),

  welcome: z.object({ version: count, clientId: id, session }),
  snapshot: sizeSchema.extend({
    reason: z.enum(['attach', 'resize', 'skipped', 'respawn', 'repaint']),
    run: count,
    offset: count,
  }),
  output: z.object({ offset: count }),
  'input-ack': z.object({
    seq: count,
    refused: z.enum(['read-only', 'ended', 'old-run', 'too-old', 'full']).optional(),
  }),
  'input-checked': z.object({ seq: count, typed: z.boolean().nullable() }),
  leave: z.object({}),
  exit: z.object({ session }),
};

/** Throws the error of an `error` frame, and throws for a frame that does not fit its schema. */
export function readFrame(data: Uint8Array): Frame<MachineFrame> | undefined {
  const { header, payload } = decodeFrame(data);
  if (header.type === 'error') throw checkedError(header);
  if (!Object.hasOwn(SCHEMAS, header.type)) return undefined;
  const fields = checked(SCHEMAS[header.type as MachineFrame['type']], header);
  return { header: { ...fields, type: header.type } as MachineFrame, payload };
}
