import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';

declare const self: ServiceWorkerGlobalScope;

const { registration } = self;

/**
 * How long a "cleared" notification stays. After each push, a browser checks that a notification is showing. Chromium
 * does so at once, and shows a generic one if not. Firefox does so after 3 s, and ends the subscription after at most 16
 * misses between two visits.
 */
const CLEARED_MS = 5000;

/** Safari ignores the closing of a notification that is less than 30 s old, so it is tried again after this long. */
const CLOSE_AGAIN_MS = 31_000;

const STATE_EVENTS: NotificationMessage['event'][] = ['needs-input', 'failed', 'completed'];

/**
 * Chromium forgets a notification if the list of notifications is read while that notification is being shown, and a tap
 * on it then does nothing. So only this worker shows or reads notifications, and it does one of those at a time.
 */
const withLock = <Result>(action: () => Promise<Result>) => navigator.locks.request('roam-notifications', action);

/** Returns whether there was anything to close. */
async function closeWhere(shouldClose: (notice: NotificationMessage) => boolean): Promise<boolean> {
  const all = await withLock(() => registration.getNotifications());
  // The generic notification that Chromium sometimes shows has no data.
  const closing = all.filter(({ data }) => data && shouldClose(data));
  for (const shown of closing) shown.close();
  return closing.length > 0;
}

async function ownerWindows(): Promise<WindowClient[]> {
  const windows = await self.clients.matchAll({ type: 'window' });
  return windows.filter(({ url }) => !url.startsWith(`${registration.scope}g/`));
}

/** Whether a push makes a notification obsolete. Safari does not replace one that has the same tag by itself. */
function supersedes({ tag, current }: NotificationMessage, shown: NotificationMessage): boolean {
  // Pushes can overtake each other, and one knows nothing of those that were sent after it.
  if (current && shown.current && shown.current.time >= current.time) return false;
  return shown.tag === tag || (STATE_EVENTS.includes(shown.event) && current?.tags.includes(shown.tag) === false);
}

export async function showNotification(notice: NotificationMessage): Promise<void> {
  const { event, title, text, tag, time } = notice;
  const closeSuperseded = () => closeWhere((shown) => supersedes(notice, shown));
  if (await closeSuperseded().catch(() => false)) setTimeout(closeSuperseded, CLOSE_AGAIN_MS);

  const windows = await ownerWindows();
  const isClearing = event === 'cleared';
  // While the app is on the screen, browsers do not mind a push that shows nothing.
  if (isClearing && windows.some(({ visibilityState }) => visibilityState === 'visible')) return;
  const appearance = { icon: 'icon-180.png', badge: 'badge.png', silent: isClearing, renotify: !isClearing };
  await withLock(() => registration.showNotification(title, { body: text, tag, data: notice, ...appearance }));
  if (isClearing) setTimeout(() => closeWhere((shown) => shown.event === event && shown.time === time), CLEARED_MS);
  // A push service can deliver late, and an open app knows whether this is still news.
  for (const window of windows) window.postMessage({ type: 'report-sessions' });
}

/** Closes a notification if its session is gone, has changed state since, or was seen and has no open dialog. */
export async function closeOutdated(
  sessions: Pick<Session, 'id' | 'changedAt' | 'unseen' | 'prompt'>[],
): Promise<void> {
  const hasClosed = await closeWhere(({ event, time, tag }) => {
    if (event === 'test') return false;
    const session = sessions.find(({ id }) => id === tag);
    return !session || session.changedAt > time || (session.changedAt === time && !session.unseen && !session.prompt);
  });
  // The page keeps the time, because a browser stops an idle worker sooner than this.
  const again = { type: 'report-sessions', afterMs: CLOSE_AGAIN_MS };
  if (hasClosed) for (const window of await ownerWindows()) window.postMessage(again);
}

/**
 * Handles a tap on a notification. If the owner has a window open, that window navigates by itself, which is faster
 * than a page load and loses no state.
 */
export async function openNotification(notification: Notification): Promise<unknown> {
  const { path }: NotificationMessage = notification.data;
  const { scope } = registration;
  notification.close();
  const [ownerWindow] = await ownerWindows();
  if (!ownerWindow) return self.clients.openWindow(scope + path.slice(1));
  ownerWindow.postMessage({ type: 'open', path });
  return ownerWindow.focus();
}
