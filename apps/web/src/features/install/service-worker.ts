import { connection, sessions } from '../../api/live-sessions.ts';
import { appUrl } from '../../ui/address.ts';

/** Browsers offer service workers only over HTTPS, and only the production build includes the worker. */
export const supportsServiceWorker = 'serviceWorker' in navigator && import.meta.env.PROD;

/**
 * Registers the service worker, calls `open` when the user taps a notification, and sends the worker the sessions'
 * states, so that it can close notifications that have been dealt with.
 */
export async function startServiceWorker(open: (path: string) => void): Promise<void> {
  const { serviceWorker } = navigator;
  const reportSessions = async () => {
    const { active } = await serviceWorker.ready;
    // An old list could lack a new session, whose notification would then be closed.
    if (globalThis.Notification?.permission !== 'granted' || connection.get().state !== 'live') return;
    const all = sessions.get()?.map(({ id, changedAt, unseen, prompt }) => ({ id, changedAt, unseen, prompt }));
    if (all) active?.postMessage({ type: 'sessions', sessions: all });
  };
  let reportTimer: number | undefined;
  serviceWorker.onmessage = ({ data }) => {
    if (data.type === 'open') open(data.path);
    if (data.type !== 'report-sessions') return;
    clearTimeout(reportTimer);
    // A hidden page may have been frozen, and so may not have heard the latest news.
    reportTimer = setTimeout(() => document.hidden || reportSessions(), data.afterMs);
  };
  await serviceWorker.register(new URL('service-worker.js', appUrl));
  sessions.subscribe(reportSessions);
}
