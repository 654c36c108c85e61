// Turns Web Push on and off for this browser, and keeps the server's copy of the subscription current.

import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { Channel, Subscription } from '@roam/protocol/notifications';
import { atom } from 'nanostores';
import { api } from '../../api/client.ts';
import { ownId } from '../../api/live-sessions.ts';
import { supportsServiceWorker } from '../install/service-worker.ts';

/** This device's push channel. The value is null if push is off, and undefined until that is known. */
export const deviceChannel = atom<Channel | null | undefined>(undefined);

/** Another device whose subscription has ended. Its owner may not open the app there for days. */
export const stoppedChannel = atom<Channel | undefined>(undefined);

const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Returns the reason why this browser cannot use push notifications, or undefined if it can. */
export function pushUnavailableError(): RoamError | undefined {
  const pushOffError = (cause: string, remedy: string) =>
    new RoamError('refused', `Push is off: ${cause}.`, { cli: remedy, web: remedy });
  if (!isSecureContext) {
    return pushOffError(
      'browsers allow it only over HTTPS, and this page is plain HTTP',
      'On the server, run `tailscale serve --bg PORT`, or put an HTTPS proxy in front. Then run `roam restart --public-url https://…`, and pair again at that address. A webhook needs none of this.',
    );
  }
  if (!supportsServiceWorker || !('PushManager' in window)) {
    return isApple
      ? pushOffError(
          'an iPhone or iPad supports it only for apps on the home screen',
          'Tap Share, and then Add to Home Screen. That app has storage of its own, so pair it with a code from Devices here.',
        )
      : pushOffError(
          'this browser or window does not support it',
          'Use an ordinary window of another browser, or a webhook.',
        );
  }
  if (Notification.permission !== 'denied') return undefined;
  return pushOffError(
    'notifications from this site are blocked',
    "Allow them in the browser's or the system's settings.",
  );
}

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

async function currentSubscription(): Promise<PushSubscription | null> {
  if (pushUnavailableError()) return null;
  const manager = await pushManager();
  return manager.getSubscription();
}

const saveSubscription = (subscription: PushSubscription) =>
  api('PUT /push', { body: subscription.toJSON() as Subscription });

/** Replaces the browser's subscription, if it has one, with a new one. */
async function subscribeAfresh(): Promise<Channel> {
  const { publicKey } = await api('POST /push/key');
  await (await currentSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: publicKey };
  const subscription = await (await pushManager()).subscribe(options).catch((error) => {
    const cause = `The browser could not subscribe to its push service (${errorMessage(error)}).`;
    throw new RoamError('unreachable', cause, 'Try again, outside a private window; or use a webhook.');
  });
  return saveSubscription(subscription);
}

/** Subscribes again in place of a subscription that has ended. If that needs the user, the channel says so. */
async function replaceLostSubscription(channel: Channel): Promise<Channel> {
  const maySubscribe = !pushUnavailableError() && Notification.permission === 'granted';
  const renewed = maySubscribe ? await subscribeAfresh().catch(() => undefined) : undefined;
  // The time of the loss is unknown. With today's date, a banner that was dismissed returns tomorrow.
  const failure = channel.failure ?? {
    time: new Date().toDateString(),
    text: 'The browser has ended its subscription.',
  };
  return renewed ?? { ...channel, isOn: false, failure };
}

/**
 * Brings the browser's and the server's subscription into line. A browser may change or drop its subscription at any
 * time, and a push service may end it, and neither tells the other side.
 */
export async function renewPush(): Promise<void> {
  const subscription = await currentSubscription();
  const saved = subscription && (await saveSubscription(subscription));
  const channels = await api('GET /notifications');
  const own = saved ?? channels.find(({ device }) => device === ownId.get());
  stoppedChannel.set(channels.find(({ device, isOn }) => !isOn && device !== own?.device));
  deviceChannel.set(own && !saved?.isOn ? await replaceLostSubscription(own) : (own ?? null));
}

export async function turnPushOn(): Promise<void> {
  // This must come before any other await, because Safari shows its prompt only straight after a tap.
  if ((await Notification.requestPermission()) !== 'granted')
    throw new RoamError(
      'refused',
      'The browser was not given permission to show notifications.',
      'Allow them when it asks.',
    );
  deviceChannel.set(await subscribeAfresh());
}

export async function turnPushOff(): Promise<void> {
  await api('DELETE /push');
  await unsubscribeFromPush();
}

export async function unsubscribeFromPush(): Promise<void> {
  const subscription = await currentSubscription();
  await subscription?.unsubscribe();
  deviceChannel.set(null);
}
