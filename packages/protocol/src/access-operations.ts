// The API operations for pairing the owner's devices and for sending notifications to them.

import * as z from 'zod';
import { channelSchema, subscriptionSchema } from './notifications.ts';
import { emptyResponse, idParams, type Operation } from './operation.ts';
import { deviceSchema, displayName, pairingSchema, revokedDeviceSchema } from './schemas.ts';
import * as sharing from './sharing.ts';

export const accessOperations = {
  'POST /pairings': { summary: 'Create a single-use pairing link and code', scope: 'here', response: pairingSchema },
  'POST /pairings/check': {
    summary: 'Check whether a pairing code still works, without using it up',
    scope: 'here',
    body: z.object({ code: z.string().max(200) }),
    response: z.object({
      valid: z.boolean(),
      device: deviceSchema.nullable().describe('The device that has just used the code, unless it was revoked since'),
    }),
  },
  'POST /devices': {
    summary: "Exchange a pairing link's secret, or its short code, for a token",
    scope: 'here',
    isPublic: true,
    body: z.object({ code: z.string().max(200), name: displayName }),
    response: z.object({ token: z.string(), device: deviceSchema }),
  },
  'GET /devices': { summary: 'List paired devices', scope: 'here', response: z.array(deviceSchema) },
  'POST /devices/check-in': {
    summary: "Check the caller's credential and origin, and return the device or guest that the credential belongs to",
    scope: 'here',
    guests: 'view',
    response: z.object({
      device: deviceSchema.nullable().describe('Null for the owner key, and for a guest'),
      guest: sharing.guestSchema.nullable(),
    }),
  },
  'DELETE /devices/:id': {
    summary: 'Revoke a device, with its sockets, pairing codes, share links and queued messages',
    scope: 'here',
    params: idParams,
    response: revokedDeviceSchema,
  },

  'GET /notifications': {
    summary: 'List the destinations of notifications',
    scope: 'here',
    response: z.array(channelSchema),
  },
  'POST /notifications/test': {
    summary: 'Send a test notification to every destination, and return the results',
    scope: 'here',
    response: z.array(channelSchema),
  },
  'POST /push/key': {
    summary: 'Get the public key for push subscriptions; the server creates the key on first use',
    scope: 'here',
    response: z.object({ publicKey: z.string() }),
  },
  'PUT /push': {
    summary: 'Subscribe this device to push notifications',
    scope: 'here',
    body: subscriptionSchema,
    response: channelSchema,
  },
  'DELETE /push': {
    summary: 'Unsubscribe this device from push notifications',
    scope: 'here',
    response: emptyResponse,
  },
} as const satisfies Record<string, Operation>;
