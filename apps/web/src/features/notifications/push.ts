import { messageOf, RoamError } from '@roam/protocol/errors';
import type { Channel, Subscription } from '@roam/protocol/notifications';
import { atom } from 'nanostores';
import { api } from '../../api/client.ts';
import { hasWorker } from '../install/service-worker.ts';

/** This device's push: null while it is off, and nothing until that is known. */
export const ownChannel = atom<Channel | null | undefined>(undefined);

const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Why this browser cannot have push. */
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

async function tell(subscription: PushSubscription | null): Promise<void> {
  ownChannel.set(subscription && (await api('PUT /push', { body: subscription.toJSON() as Subscription })));
}

/** A browser may change its subscription at any time, and the answer says how the last push went. */
export async function renewPush(): Promise<void> {
  await tell(pushObstacle() ? null : await (await pushManager()).getSubscription());
}

export async function turnPushOn(): Promise<void> {
  // First, as Safari asks only straight after a tap.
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
  if (!pushObstacle()) await (await (await pushManager()).getSubscription())?.unsubscribe();
  ownChannel.set(null);
}
