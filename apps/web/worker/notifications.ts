import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';

declare const self: ServiceWorkerGlobalScope;

const { registration } = self;

/**
 * How long a "cleared" notification stays. Just after each push, a browser checks that a notification is showing, and
 * shows a generic one if not.
 */
const CLEARED_MS = 1500;

/**
 * Chromium forgets a notification if the list of notifications is read while that notification is being shown, and a tap
 * on it then does nothing. So only this worker shows or reads notifications, and it does one of those at a time.
 */
const withLock = <Result>(action: () => Promise<Result>) => navigator.locks.request('roam-notifications', action);

async function closeWhere(shouldClose: (notice: NotificationMessage) => boolean): Promise<void> {
  for (const shown of await withLock(() => registration.getNotifications())) if (shouldClose(shown.data)) shown.close();
}

export async function showNotification(notice: NotificationMessage): Promise<void> {
  const { event, title, text, tag } = notice;
  const isClearing = event === 'cleared';
  const appearance = { icon: 'icon-180.png', badge: 'badge.png', silent: isClearing, renotify: !isClearing };
  await withLock(() => registration.showNotification(title, { body: text, tag, data: notice, ...appearance }));
  if (isClearing) setTimeout(() => closeWhere((shown) => shown.tag === tag && shown.event === 'cleared'), CLEARED_MS);
}

/** Closes a notification if its session is gone, has changed state since, or was seen and has no open dialog. */
export function closeOutdated(sessions: Pick<Session, 'id' | 'changedAt' | 'unseen' | 'prompt'>[]): Promise<void> {
  return closeWhere(({ event, time, tag }) => {
    if (event === 'test') return false;
    const session = sessions.find(({ id }) => id === tag);
    return !session || session.changedAt > time || (session.changedAt === time && !session.unseen && !session.prompt);
  });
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
