import type { NotificationMessage } from '@roam/protocol/notifications';

declare const self: ServiceWorkerGlobalScope;

const { registration } = self;

/**
 * How long a "cleared" notification stays. Just after each push, a browser checks that a notification is showing, and
 * shows a generic one if not.
 */
const CLEARED_MS = 1500;

export async function showNotification(notice: NotificationMessage): Promise<void> {
  const { event, title, text, tag } = notice;
  const isClearing = event === 'cleared';
  const appearance = { icon: 'icon-180.png', badge: 'badge.png', silent: isClearing, renotify: !isClearing };
  await registration.showNotification(title, { body: text, tag, data: notice, ...appearance });
  if (!isClearing) return;
  setTimeout(async () => {
    for (const shown of await registration.getNotifications({ tag })) if (shown.data.event === 'cleared') shown.close();
  }, CLEARED_MS);
}

/**
 * Handles a tap on a notification. If the owner has a window open, that window navigates by itself, which is faster
 * than a page load and loses no state.
 */
export async function openNotification(notification: Notification): Promise<unknown> {
  const { path }: NotificationMessage = notification.data;
  const { scope } = registration;
  notification.close();
  const windows = await self.clients.matchAll({ type: 'window' });
  const ownerWindow = windows.find(({ url }) => !url.startsWith(`${scope}g/`));
  if (!ownerWindow) return self.clients.openWindow(scope + path.slice(1));
  ownerWindow.postMessage({ type: 'open', path });
  return ownerWindow.focus();
}
