// Reloads the page when the server has a newer build of the app.

import { storageKey } from '../../api/client.ts';
import { connection } from '../../api/live-sessions.ts';
import { appUrl } from '../../ui/address.ts';

/**
 * If a reload did not bring the new build, for example on a hanging connection, wait this long before the next reload.
 */
const RELOAD_AGAIN_MS = 30_000;
const BUSY_POLL_MS = 1000;

/** Returns the name of a page's main script. The name identifies the build, because it changes with any part of it. */
const mainScriptName = (page: string) => /assets\/index-[\w-]+\.js/.exec(page)?.[0];

/** Returns true while a reload would lose something: an open dialog or a running upload. Drafts survive a reload. */
const isBusy = () => document.querySelector('.backdrop, .attachments .spinning') !== null;

const reloadTimeKey = (script?: string) => storageKey(`reloaded for ${script}`);
const reloadedRecently = (script?: string) =>
  Date.now() - Number(sessionStorage.getItem(reloadTimeKey(script))) < RELOAD_AGAIN_MS;

/** Set when a chunk failed to load. A browser never retries a failed import, so only a reload can fix that. */
let hasFailedChunk = false;

async function reloadIfStale(): Promise<void> {
  const served = mainScriptName(await (await fetch(appUrl, { cache: 'no-store' })).text());
  if (!served || (served === mainScriptName(document.head.innerHTML) && !hasFailedChunk)) return;
  const timer = setInterval(() => {
    if (isBusy() || connection.get().state !== 'live' || reloadedRecently(served)) return;
    clearInterval(timer);
    sessionStorage.setItem(reloadTimeKey(served), `${Date.now()}`);
    location.reload();
  }, BUSY_POLL_MS);
}

/** Reloads the page when a chunk fails to load, or when a reconnect finds a different build on the server. */
export function reloadOnUpgrade(): void {
  const check = () => reloadIfStale().catch(() => {});
  connection.listen(({ state }) => {
    if (state === 'live') check();
  });
  addEventListener('vite:preloadError', () => {
    // If the chunk fails again just after a reload, something is blocking it, and another reload would not help.
    hasFailedChunk ||= !reloadedRecently(mainScriptName(document.head.innerHTML));
    check();
  });
}
