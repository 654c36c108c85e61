import { appUrl } from '../../api/client.ts';
import { sessions } from '../../api/live-sessions.ts';

/** Browsers offer service workers only over HTTPS, and only the production build includes the worker. */
export const supportsServiceWorker = 'serviceWorker' in navigator && import.meta.env.PROD;

/**
 * Registers the service worker, calls `open` when the user taps a notification, and sends the worker the sessions'
 * states, so that it can close notifications that have been dealt with.
 */
export async function startServiceWorker(open: (path: string) => void): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data }) => data.type === 'open' && open(data.path);
  await serviceWorker.register(new URL('service-worker.js', appUrl));
  const registration = await serviceWorker.ready;
  const reportSessions = () => {
    if (globalThis.Notification?.permission !== 'granted') return;
    const all = sessions.get()?.map(({ id, changedAt, unseen, prompt }) => ({ id, changedAt, unseen, prompt }));
    if (all) registration.active?.postMessage({ type: 'sessions', sessions: all });
  };
  sessions.listen(reportSessions);
  reportSessions();
}
