import type { Notice } from '@roam/protocol/notifications';

declare const self: ServiceWorkerGlobalScope;

const { registration } = self;

/** A browser looks for a notification just after each push, and shows one of its own if there is none. */
const CLEARED_MS = 1500;

export async function showNotice(notice: Notice): Promise<void> {
  const { event, title, text, tag } = notice;
  const isClearing = event === 'cleared';
  const look = { icon: 'icon-180.png', badge: 'badge.png', silent: isClearing, renotify: !isClearing };
  await registration.showNotification(title, { body: text, tag, data: notice, ...look });
  if (!isClearing) return;
  setTimeout(async () => {
    for (const shown of await registration.getNotifications({ tag })) if (shown.data.event === 'cleared') shown.close();
  }, CLEARED_MS);
}

/** A window that is open goes there by itself, which is quicker than loading and loses nothing. */
export async function openNotice(notification: Notification): Promise<unknown> {
  const { path }: Notice = notification.data;
  const { scope } = registration;
  notification.close();
  const windows = await self.clients.matchAll({ type: 'window' });
  const owners = windows.find(({ url }) => !url.startsWith(`${scope}g/`));
  if (!owners) return self.clients.openWindow(scope + path.slice(1));
  owners.postMessage({ type: 'open', path });
  return owners.focus();
}
