// Push subscriptions and what is pushed, as the API carries them.

import * as z from 'zod';
import { timestamp } from './schemas.ts';

const key = (bytes: number) =>
  z.string().regex(new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}=*$`), `must be ${bytes} bytes in base64url`);

/** As a browser's `PushSubscription` gives it. */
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
    device: z.string().nullable().describe('The id of the device that is pushed to'),
    name: z.string().describe("The device's name, or the webhook's host"),
    isOn: z.boolean().describe('False once the push service has ended the subscription'),
    failure: z.object({ time: timestamp, text: z.string() }).nullable().describe('Of the last try'),
  })
  .meta({ id: 'Channel' });

export type Subscription = z.infer<typeof subscriptionSchema>;
export type Channel = z.infer<typeof channelSchema>;

/** What a device's service worker gets. */
export interface Notice {
  /** `cleared` takes back the last notice of the session. */
  event: 'needs-input' | 'failed' | 'completed' | 'limit' | 'server' | 'test' | 'cleared';
  title: string;
  text: string;
  /** What a tap opens, within the app. */
  path: string;
  /** A notice replaces the one before it with the same tag, which is its session's id. */
  tag: string;
  /** The session's `changedAt`. */
  time: string;
}
