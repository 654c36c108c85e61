// The operations on who gets in, what they did, and how the owner is told.

import * as z from 'zod';
import { messageSchema, newMessageSchema } from './agents.ts';
import { channelSchema, subscriptionSchema } from './notifications.ts';
import { done, named, type Operation } from './operation.ts';
import { deviceSchema, label, pairingSchema } from './schemas.ts';
import * as sharing from './sharing.ts';

const proposal = z.object({ id: z.string().describe("A proposal's id") });

export const accessOperations = {
  'POST /pairings': { summary: 'Make a single-use pairing link and code', response: pairingSchema },
  'POST /devices': {
    summary: "Trade a pairing link's secret, or its short code, for a token",
    open: true,
    body: z.object({ code: z.string().max(200), name: label }),
    response: z.object({ token: z.string(), device: deviceSchema }),
  },
  'GET /devices': { summary: 'List paired devices', response: z.array(deviceSchema) },
  'POST /devices/check-in': {
    summary: 'Check this credential and origin, and learn which device or guest it is',
    guests: 'view',
    response: z.object({
      device: deviceSchema.nullable().describe('Null for the owner key, and for a guest'),
      guest: sharing.guestSchema.nullable(),
    }),
  },
  'DELETE /devices/:id': {
    summary: 'Revoke a device and close its sockets',
    params: named,
    response: deviceSchema,
  },

  'POST /sessions/:id/shares': {
    summary: 'Make a link to a session',
    params: named,
    body: sharing.newShareSchema,
    response: sharing.madeShareSchema,
  },
  'GET /shares': { summary: 'List the links that are in force', response: z.array(sharing.shareSchema) },
  'DELETE /shares/:id': {
    summary: "Revoke a link and close its guests' sockets",
    params: z.object({ id: z.string().describe('An id, or a unique prefix of one') }),
    response: sharing.shareSchema,
  },
  'POST /guests': {
    summary: "Trade a share link's secret and a name for a guest's token",
    open: true,
    body: sharing.joinSchema,
    response: z.object({ token: z.string(), guest: sharing.guestSchema }),
  },
  'POST /sessions/:id/proposals': {
    summary: 'Propose a message, for the owner to accept or drop',
    guests: 'suggest',
    params: named,
    body: newMessageSchema.pick({ text: true }),
    response: sharing.proposalSchema,
  },
  'GET /sessions/:id/proposals': {
    summary: "List a session's proposals, oldest first; a guest gets only their own",
    guests: 'suggest',
    params: named,
    response: z.array(sharing.proposalSchema),
  },
  'POST /proposals/:id/accept': { summary: 'Send a proposed message', params: proposal, response: messageSchema },
  'POST /proposals/:id/drop': {
    summary: 'Drop a proposal; a guest can drop only their own',
    guests: 'suggest',
    params: proposal,
    response: sharing.proposalSchema,
  },
  'GET /sessions/:id/audit': {
    summary: 'Read who did what in a session, oldest first',
    params: named,
    query: z.object({ limit: z.coerce.number<number>().int().positive().optional().describe('Only the last so many') }),
    response: z.array(sharing.auditEntrySchema),
  },

  'GET /notifications': { summary: 'List where notifications go', response: z.array(channelSchema) },
  'POST /notifications/test': {
    summary: 'Send a test everywhere, and learn how it went',
    response: z.array(channelSchema),
  },
  'POST /push/key': {
    summary: 'Get the key to subscribe with, which is made on first use',
    response: z.object({ publicKey: z.string() }),
  },
  'PUT /push': { summary: 'Push notifications to this device', body: subscriptionSchema, response: channelSchema },
  'DELETE /push': { summary: 'Stop pushing to this device', response: done },
} as const satisfies Record<string, Operation>;
