// API schemas for push subscriptions and notification channels, and the payload of a push.

import * as z from 'zod';
import { timestamp } from './schemas.ts';

const key = (bytes: number) =>
  z.string().regex(new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}=*$`), `must be ${bytes} bytes in base64url`);

/** The JSON form of a browser's `PushSubscription`. */
export const subscriptionSchema = z.object({
  endpoint: z
    .url()
    .max(4000)
    .regex(/^https:|^http:\/\/127\.0\.0\.1[:/]/, 'must be an https:// URL'),
  keys: z.object({ p256dh: key(65), auth: key(16) }),
});

export const channelSchema = z
  .object({
    kind: z.enum(['push', 'webhook']),
    device: z.string().nullable().describe('The id of the device that receives the pushes'),
    name: z.string().describe("The device's name, or the webhook's host"),
    isOn: z.boolean().describe('False once the push service has ended the subscription'),
    failure: z
      .object({ time: timestamp, text: z.string() })
      .nullable()
      .describe('Why the last attempt failed, or null if it did not fail'),
  })
  .meta({ id: 'Channel' });

export type Subscription = z.infer<typeof subscriptionSchema>;
export type Channel = z.infer<typeof channelSchema>;

/** The payload that a device's service worker receives. */
export interface NotificationMessage {
  /** `cleared` withdraws the session's previous notification. */
  event: 'needs-input' | 'failed' | 'completed' | 'limit' | 'server' | 'test' | 'cleared';
  title: string;
  text: string;
  /** The path in the web app that opens when the user taps the notification. */
  path: string;
  /** The session's id. A notification replaces any earlier notification that has the same tag. */
  tag: string;
  /** The session's `changedAt`. */
  time: string;
  /**
   * The sessions whose notifications were still current when this was sent. The device closes those of other sessions,
   * which is the only way to withdraw one from Safari while the app is closed.
   */
  current?: { tags: string[]; time: string };
}
