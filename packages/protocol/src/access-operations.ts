// The operations on the owner's devices, and how they are notified.

import * as z from 'zod';
import { channelSchema, subscriptionSchema } from './notifications.ts';
import { done, named, type Operation } from './operation.ts';
import { deviceSchema, label, pairingSchema, revokedDeviceSchema } from './schemas.ts';
import * as sharing from './sharing.ts';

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
    summary: 'Revoke a device, with its sockets, pairing codes, share links and queued messages',
    params: named,
    response: revokedDeviceSchema,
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
