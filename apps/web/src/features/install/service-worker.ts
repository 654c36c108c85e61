import type { Notice } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';
import { appUrl } from '../../api/client.ts';
import { sessions } from '../../api/live-sessions.ts';

/** Browsers have none without HTTPS. */
export const hasWorker = 'serviceWorker' in navigator && import.meta.env.PROD;

function isOver({ event, time }: Notice, session: Session | undefined): boolean {
  if (event === 'test') return false;
  return !session || session.changedAt > time || (session.changedAt === time && !session.unseen && !session.prompt);
}

/** Starts the service worker, follows its taps, and takes down its notifications once they are dealt with. */
export async function startWorker(open: (path: string) => void): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data }) => data.type === 'open' && open(data.path);
  await serviceWorker.register(new URL('service-worker.js', appUrl));
  const registration = await serviceWorker.ready;
  const tidy = async () => {
    if (globalThis.Notification?.permission !== 'granted') return;
    for (const shown of await registration.getNotifications()) {
      const all = sessions.get();
      if (
        all &&
        isOver(
          shown.data,
          all.find(({ id }) => id === shown.tag),
        )
      )
        shown.close();
    }
  };
  sessions.listen(tidy);
  await tidy();
}
