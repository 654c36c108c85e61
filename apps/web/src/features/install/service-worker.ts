import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';
import { appUrl } from '../../api/client.ts';
import { sessions } from '../../api/live-sessions.ts';

/** Browsers offer service workers only over HTTPS, and only the production build includes the worker. */
export const supportsServiceWorker = 'serviceWorker' in navigator && import.meta.env.PROD;

/** Returns true if the session is gone, has changed state since the notification, or was seen and has no open dialog. */
function isOutdated({ event, time }: NotificationMessage, session: Session | undefined): boolean {
  if (event === 'test') return false;
  return !session || session.changedAt > time || (session.changedAt === time && !session.unseen && !session.prompt);
}

/**
 * Registers the service worker, calls `open` when the user taps a notification, and closes notifications that have been
 * dealt with.
 */
export async function startServiceWorker(open: (path: string) => void): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data }) => data.type === 'open' && open(data.path);
  await serviceWorker.register(new URL('service-worker.js', appUrl));
  const registration = await serviceWorker.ready;
  const closeOutdated = async () => {
    if (globalThis.Notification?.permission !== 'granted') return;
    const notifications = await registration.getNotifications();
    const all = sessions.get();
    if (!all) return;
    for (const notification of notifications) {
      const session = all.find(({ id }) => id === notification.tag);
      if (isOutdated(notification.data, session)) notification.close();
    }
  };
  sessions.listen(closeOutdated);
  await closeOutdated();
}
