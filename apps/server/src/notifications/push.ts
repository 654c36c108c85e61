import { ECDH } from 'node:crypto';
import { RoamError } from '@roam/protocol/errors';
import type { Notice, Subscription } from '@roam/protocol/notifications';
import { generateRequestDetails, generateVAPIDKeys, type VapidKeys } from 'web-push';
import { hashOf } from '../access/authenticate.ts';
import type { Database } from '../platform/database/database.ts';
import { decodeRecord, encodeRecord } from '../platform/database/records/json-tables.ts';
import type { SubscriberRecord } from '../platform/database/records/notification.ts';
import type { Failure, Outlet } from './delivery.ts';
import { vapidSubject } from './vapid-subject.ts';

/** How long a push service keeps a notice for a phone that is off. */
const KEEP_SECONDS = 24 * 3600;

/** With these, a push service says that a subscription is over. */
const GONE = new Set([404, 410]);

/** Safari ends a subscription after a few pushes that leave nothing on screen, so there the app itself clears. */
const takesClearings = (endpoint: string) => !new URL(endpoint).hostname.endsWith('.push.apple.com');

/** Web Push, to each paired device that has subscribed. */
export class Push {
  private readonly database: Database;
  private readonly baseUrl: () => string;

  constructor(database: Database, baseUrl: () => string) {
    this.database = database;
    this.baseUrl = baseUrl;
  }

  keys(): VapidKeys {
    const stored = this.database.prepare<[], VapidKeys>('SELECT * FROM push_keys').get();
    if (stored) return stored;
    const made = generateVAPIDKeys();
    this.database.prepare('INSERT INTO push_keys VALUES (:publicKey, :privateKey)').run(made);
    return made;
  }

  subscribe(device: string, subscription: Subscription, origin: string | undefined): void {
    try {
      ECDH.convertKey(subscription.keys.p256dh, 'prime256v1', 'base64url');
    } catch {
      throw new RoamError('bad-request', 'keys.p256dh: is no point of the curve P-256.', 'Subscribe again.');
    }
    // The first notice may be that the disk is full.
    this.keys();
    const known = this.subscribers().find((one) => one.device === device && one.endpoint === subscription.endpoint);
    const subscriber: SubscriberRecord = { isOn: true, failure: null, ...known, ...subscription, device, origin };
    // A browser that was paired twice has one endpoint, and gets each notice once.
    this.database
      .prepare('INSERT OR REPLACE INTO push_subscriptions VALUES (?, ?, ?)')
      .run(device, subscription.endpoint, encodeRecord('push_subscriptions', subscriber));
  }

  unsubscribe(device: string): void {
    this.database.prepare('DELETE FROM push_subscriptions WHERE device_id = ?').run(device);
  }

  outlets(): Outlet[] {
    return this.subscribers().map(({ name, ...subscriber }) => ({
      channel: { kind: 'push', device: subscriber.device, name, isOn: subscriber.isOn, failure: subscriber.failure },
      requestFor: (notice) => this.requestFor(subscriber, notice),
      note: (failure) => this.note(subscriber, failure),
    }));
  }

  private subscribers(): (SubscriberRecord & { name: string })[] {
    return this.database
      .prepare<[], { value: string; name: string }>(
        'SELECT value, name FROM push_subscriptions JOIN devices ON id = device_id ORDER BY created_at',
      )
      .all()
      .map(({ value, name }) => ({ ...decodeRecord('push_subscriptions', value), name }));
  }

  private requestFor({ endpoint, keys, origin }: SubscriberRecord, notice: Notice): ReturnType<Outlet['requestFor']> {
    if (notice.event === 'cleared' && !takesClearings(endpoint)) return undefined;
    const { method, headers, body } = generateRequestDetails({ endpoint, keys }, JSON.stringify(notice), {
      vapidDetails: { ...this.keys(), subject: vapidSubject(this.baseUrl(), origin) },
      TTL: KEEP_SECONDS,
      urgency: notice.event === 'cleared' ? 'normal' : 'high',
      // A phone that was off gets only the last notice of each session.
      topic: hashOf(notice.tag).slice(0, 32),
    });
    return { url: endpoint, method, headers, body: new Uint8Array(body) };
  }

  private note(subscriber: SubscriberRecord, failure: Failure | undefined): void {
    if (!failure && !subscriber.failure) return;
    const noted: SubscriberRecord = {
      ...subscriber,
      isOn: !GONE.has(failure?.status ?? 0),
      failure: failure ? { time: new Date().toISOString(), text: failure.text } : null,
    };
    this.database
      .prepare('UPDATE push_subscriptions SET value = ? WHERE endpoint = ? AND device_id = ?')
      .run(encodeRecord('push_subscriptions', noted), subscriber.endpoint, subscriber.device);
  }
}
