import { ECDH } from 'node:crypto';
import { RoamError } from '@roam/protocol/errors';
import type { NotificationMessage, Subscription } from '@roam/protocol/notifications';
import { generateRequestDetails, generateVAPIDKeys, type VapidKeys } from 'web-push';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { decodeRecord, encodeRecord } from '../platform/database/records/json-tables.ts';
import { pushKeysRecord, type SubscriberRecord } from '../platform/database/records/notification.ts';
import { hashSecret } from '../platform/secrets.ts';
import type { NotificationChannel, SendFailure } from './sender.ts';
import { vapidSubject } from './vapid-subject.ts';

/** How long a push service keeps a notification for a phone that is switched off. */
const KEEP_SECONDS = 24 * 3600;

/** With these HTTP statuses, a push service says that the subscription has ended. */
const GONE_STATUSES = new Set([404, 410]);

/**
 * Safari ends a subscription after a few pushes that display nothing, as a clearing does not. So Apple's devices get no
 * clearings. They remove old notifications at the next push, or when the app is opened.
 */
const acceptsClearings = (endpoint: string) => !new URL(endpoint).hostname.endsWith('.push.apple.com');

interface PushDeps {
  database: Database;
  clock: Clock;
  baseUrl(): string;
}

/** Web Push, to each paired device that has subscribed. */
export class Push {
  private readonly deps: PushDeps;

  constructor(deps: PushDeps) {
    this.deps = deps;
  }

  /** The key pair with which this server identifies itself to push services. It is made on first use. */
  keys(): VapidKeys {
    const { database } = this.deps;
    const stored = database.prepare('SELECT * FROM push_keys').get();
    if (stored) return pushKeysRecord.parse(stored);
    const generated = generateVAPIDKeys();
    database.prepare('INSERT INTO push_keys VALUES (:publicKey, :privateKey)').run(generated);
    return generated;
  }

  subscribe(device: string, subscription: Subscription, origin: string | undefined): void {
    try {
      ECDH.convertKey(subscription.keys.p256dh, 'prime256v1', 'base64url');
    } catch {
      throw new RoamError('bad-request', 'keys.p256dh: is not a point on the curve P-256.', 'Subscribe again.');
    }
    // Store the keys now. The first notification may be that the disk is full, and it would be too late by then.
    this.keys();
    const known = this.subscribers().find(
      (other) => other.device === device && other.endpoint === subscription.endpoint,
    );
    const subscriber: SubscriberRecord = { isOn: true, failure: null, ...known, ...subscription, device, origin };
    // Endpoints are unique. If one browser was paired twice, this replaces its older row, so it is notified only once.
    this.deps.database
      .prepare('INSERT OR REPLACE INTO push_subscriptions VALUES (?, ?, ?)')
      .run(device, subscription.endpoint, encodeRecord('push_subscriptions', subscriber));
  }

  unsubscribe(device: string): void {
    this.deps.database.prepare('DELETE FROM push_subscriptions WHERE device_id = ?').run(device);
  }

  channels(): NotificationChannel[] {
    return this.subscribers().map(({ name, ...subscriber }) => ({
      info: { kind: 'push', device: subscriber.device, name, isOn: subscriber.isOn, failure: subscriber.failure },
      requestFor: (notification) => this.requestFor(subscriber, notification),
      recordResult: (failure) => this.recordResult(subscriber, failure),
    }));
  }

  private subscribers(): (SubscriberRecord & { name: string })[] {
    return this.deps.database
      .prepare<[], { value: string; name: string }>(
        'SELECT value, name FROM push_subscriptions JOIN devices ON id = device_id ORDER BY created_at',
      )
      .all()
      .map(({ value, name }) => ({ ...decodeRecord('push_subscriptions', value), name }));
  }

  private requestFor(
    { endpoint, keys, origin }: SubscriberRecord,
    notification: NotificationMessage,
  ): ReturnType<NotificationChannel['requestFor']> {
    if (notification.event === 'cleared' && !acceptsClearings(endpoint)) return undefined;
    const { method, headers, body } = generateRequestDetails({ endpoint, keys }, JSON.stringify(notification), {
      vapidDetails: { ...this.keys(), subject: vapidSubject(this.deps.baseUrl(), origin) },
      TTL: KEEP_SECONDS,
      urgency: notification.event === 'cleared' ? 'normal' : 'high',
      // A push service keeps only the latest message of a topic. So a phone that was off gets one for each session.
      topic: hashSecret(notification.tag).slice(0, 32),
    });
    return { url: endpoint, method, headers, body: new Uint8Array(body) };
  }

  private recordResult(subscriber: SubscriberRecord, failure: SendFailure | undefined): void {
    if (!failure && !subscriber.failure) return;
    const updated: SubscriberRecord = {
      ...subscriber,
      isOn: !GONE_STATUSES.has(failure?.status ?? 0),
      failure: failure ? { time: this.deps.clock.nowIso(), text: failure.text } : null,
    };
    this.deps.database
      .prepare('UPDATE push_subscriptions SET value = ? WHERE endpoint = ? AND device_id = ?')
      .run(encodeRecord('push_subscriptions', updated), subscriber.endpoint, subscriber.device);
  }
}
