// Turns Web Push on and off for this browser, and keeps the server's copy of the subscription current.

import { messageOf, RoamError } from '@roam/protocol/errors';
import type { Channel, Subscription } from '@roam/protocol/notifications';
import { atom } from 'nanostores';
import { api } from '../../api/client.ts';
import { hasWorker } from '../install/service-worker.ts';

/** This device's push channel. The value is null if push is off, and undefined until that is known. */
export const ownChannel = atom<Channel | null | undefined>(undefined);

const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Returns the reason why this browser cannot use push notifications, or undefined if it can. */
export function pushObstacle(): RoamError | undefined {
  const off = (cause: string, remedy: string) => new RoamError('refused', `Push is off: ${cause}.`, remedy);
  if (!isSecureContext) {
    return off(
      'browsers allow it only over HTTPS, and this page is plain HTTP',
      'On the server, run `tailscale serve --bg PORT`, or put an HTTPS proxy in front. Then run `roam restart --public-url https://…`, and pair again at that address. A webhook needs none of this.',
    );
  }
  if (!hasWorker || !('PushManager' in window)) {
    return isApple
      ? off(
          'an iPhone or iPad has it only for apps on the home screen',
          'Tap Share, and then Add to Home Screen. That app has storage of its own, so pair it with a code from Devices here.',
        )
      : off('this browser or window does not have it', 'Use an ordinary window of another browser, or a webhook.');
  }
  if (Notification.permission !== 'denied') return undefined;
  return off('notifications from this site are blocked', "Allow them in the browser's or the system's settings.");
}

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

async function currentSubscription(): Promise<PushSubscription | null> {
  if (pushObstacle()) return null;
  const manager = await pushManager();
  return manager.getSubscription();
}

async function tell(subscription: PushSubscription | null): Promise<void> {
  ownChannel.set(subscription && (await api('PUT /push', { body: subscription.toJSON() as Subscription })));
}

/**
 * Sends the current subscription to the server again, because a browser may change it at any time. The response says
 * whether the last notification was delivered.
 */
export async function renewPush(): Promise<void> {
  await tell(await currentSubscription());
}

export async function turnPushOn(): Promise<void> {
  // This must come before any other await, because Safari shows its prompt only straight after a tap.
  if ((await Notification.requestPermission()) !== 'granted')
    throw new RoamError(
      'refused',
      'The browser was not given leave to show notifications.',
      'Allow them when it asks.',
    );
  const { publicKey } = await api('POST /push/key');
  await forgetSubscription();
  const options = { userVisibleOnly: true, applicationServerKey: publicKey };
  const subscription = await (await pushManager()).subscribe(options).catch((error) => {
    const cause = `The browser could not subscribe to its push service (${messageOf(error)}).`;
    throw new RoamError('unreachable', cause, 'Try again, outside a private window; or use a webhook.');
  });
  await tell(subscription);
}

export async function turnPushOff(): Promise<void> {
  await api('DELETE /push');
  await forgetSubscription();
}

export async function forgetSubscription(): Promise<void> {
  const subscription = await currentSubscription();
  await subscription?.unsubscribe();
  ownChannel.set(null);
}
