import { appUrl, keyFor } from '../../api/client.ts';
import { connection } from '../../api/live-sessions.ts';

/** If a reload did not bring the new build, as on a link that hangs, the next waits this long. */
const AGAIN_MS = 30_000;
const BUSY_MS = 1000;

/** Its name changes with any part of the build. */
const scriptOf = (page: string) => /assets\/index-[\w-]+\.js/.exec(page)?.[0];

/** Drafts outlast a reload. A dialog's fields and an upload do not. */
const isBusy = () => document.querySelector('.backdrop, .attachments .spinning') !== null;

const keyOf = (script?: string) => keyFor(`reloaded for ${script}`);
const wasJustTried = (script?: string) => Date.now() - Number(sessionStorage.getItem(keyOf(script))) < AGAIN_MS;

/** A browser never tries again for code that it once failed to load. */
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

/** Loads the page anew when some of its code did not arrive, or a reconnect finds another build on the server. */
export function followUpgrades(): void {
  const look = () => reloadIfStale().catch(() => {});
  connection.listen(() => connection.get().state === 'live' && look());
  addEventListener('vite:preloadError', () => {
    // Code that a reload did not bring is blocked, and another would not help.
    lacksCode ||= !wasJustTried(scriptOf(document.head.innerHTML));
    look();
  });
}
