// Reloads the page when the server has a newer build of the app.

import { appUrl, keyFor } from '../../api/client.ts';
import { connection } from '../../api/live-sessions.ts';

/**
 * If a reload did not bring the new build, for example on a hanging connection, wait this long before the next reload.
 */
const AGAIN_MS = 30_000;
const BUSY_MS = 1000;

/** Returns the name of a page's main script. The name identifies the build, because it changes with any part of it. */
const scriptOf = (page: string) => /assets\/index-[\w-]+\.js/.exec(page)?.[0];

/** Returns true while a reload would lose something: an open dialog or a running upload. Drafts survive a reload. */
const isBusy = () => document.querySelector('.backdrop, .attachments .spinning') !== null;

const keyOf = (script?: string) => keyFor(`reloaded for ${script}`);
const wasJustTried = (script?: string) => Date.now() - Number(sessionStorage.getItem(keyOf(script))) < AGAIN_MS;

/** Set when a chunk failed to load. A browser never retries a failed import, so only a reload can fix that. */
let lacksCode = false;

async function reloadIfStale(): Promise<void> {
  const served = scriptOf(await (await fetch(appUrl, { cache: 'no-store' })).text());
  if (!served || (served === scriptOf(document.head.innerHTML) && !lacksCode)) return;
  const timer = setInterval(() => {
    if (isBusy() || connection.get().state !== 'live' || wasJustTried(served)) return;
    clearInterval(timer);
    sessionStorage.setItem(keyOf(served), `${Date.now()}`);
    location.reload();
  }, BUSY_MS);
}

/** Reloads the page when a chunk fails to load, or when a reconnect finds a different build on the server. */
export function followUpgrades(): void {
  const look = () => reloadIfStale().catch(() => {});
  connection.listen(({ state }) => {
    if (state === 'live') look();
  });
  addEventListener('vite:preloadError', () => {
    // If the chunk fails again just after a reload, something is blocking it, and another reload would not help.
    lacksCode ||= !wasJustTried(scriptOf(document.head.innerHTML));
    look();
  });
}
