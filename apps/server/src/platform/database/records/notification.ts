// The stored form of what roam has notified about, of push subscriptions, and of notifications that await a retry.

import * as z from 'zod';

/** The `notices` table: one row for each session. */
export const notifiedRecord = z.object({
  muted: z.boolean().optional(),
  /** The session's `changedAt` when roam last decided whether to notify. */
  handled: z.string().optional(),
  /** A notification about the session has been sent, and has not been cleared. */
  isShowing: z.boolean().optional(),
});
export type NotifiedRecord = z.infer<typeof notifiedRecord>;

export const subscriberRecord = z.object({
  device: z.string(),
  endpoint: z.string(),
  keys: z.object({ p256dh: z.string(), auth: z.string() }),
  /** The origin of the page that subscribed. */
  origin: z.string().optional(),
  /** False once the push service has ended the subscription. */
  isOn: z.boolean(),
  /** Why the last push failed. */
  failure: z.object({ time: z.string(), text: z.string() }).nullable(),
});
export type SubscriberRecord = z.infer<typeof subscriberRecord>;

export const retryRecord = z.object({
  /** Null for the webhook. */
  device: z.string().nullable(),
  notice: z.object({
    event: z.enum(['needs-input', 'failed', 'completed', 'limit', 'server', 'test', 'cleared']),
    title: z.string(),
    text: z.string(),
    path: z.string(),
    tag: z.string(),
    time: z.string(),
  }),
});

/** The only row of `push_keys`: the key pair with which the server identifies itself to push services. */
export const pushKeysRecord = z.object({ publicKey: z.string(), privateKey: z.string() });
