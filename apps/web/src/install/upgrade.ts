import { appUrl, keyFor } from '../server/api.ts';
import { connection } from '../server/live-sessions.ts';

/** If a reload did not bring the new build, as on a link that hangs, the next waits this long. */
const AGAIN_MS = 30_000;
const BUSY_MS = 1000;

/** Its name changes with any part of the build. */
const scriptOf = (page: string) => /assets\/index-[\w-]+\.js/.exec(page)?.[0];

/** Drafts outlast a reload. A dialog's fields and an upload do not. */
const isBusy = () => document.querySelector('.backdrop, .attachments .spinning') !== null;

async function reloadIfStale(): Promise<void> {
  const served = scriptOf(await (await fetch(appUrl, { cache: 'no-store' })).text());
  if (!served || served === scriptOf(document.head.innerHTML)) return;
  const key = keyFor(`reloaded for ${served}`);
  const timer = setInterval(() => {
    if (isBusy() || connection.value.state !== 'live' || Date.now() - Number(sessionStorage.getItem(key)) < AGAIN_MS)
      return;
    clearInterval(timer);
    sessionStorage.setItem(key, `${Date.now()}`);
    location.reload();
  }, BUSY_MS);
}

/** Loads the page anew when the server has another build: it is looked for at each reconnect, and when code is missing. */
export function followUpgrades(): void {
  const look = () => reloadIfStale().catch(() => {});
  connection.subscribe(() => connection.value.state === 'live' && look());
  addEventListener('vite:preloadError', look);
}
