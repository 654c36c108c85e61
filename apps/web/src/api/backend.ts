// Builds the `Backend` that the shared dashboard hooks use in the browser.

import { IdleDetector } from '@roam/client/idle-detector';
import { type Backend, roleAllows } from '@roam/dashboard/backend';
import { DEFAULT_VIEW } from '@roam/dashboard/layout';
import { draftsSchema, viewSchema } from '@roam/dashboard/persisted-state';
import * as is from '@roam/dashboard/schema';
import { type Draft, Unsent } from '@roam/dashboard/unsent';
import { putTextBack } from '@roam/dashboard/use-draft';
import { ROLES, type Role } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
import { persistedJson } from '../ui/persisted-state.ts';
import { restoreFiles } from './attached-files.ts';
import { api, apiWithoutRetries, onReconnect, storageKey, transport } from './client.ts';
import { setNextOptions } from './dispatch-options.ts';
import { connection, live } from './live-sessions.ts';
import { restoreComments } from './review-comments.ts';
import { unsentStorage } from './unsent-storage.ts';

const guestSchema = is.object<Guest>({ id: is.string, name: is.string, sessionId: is.string, role: is.oneOf(ROLES) });

/** The guest's identity, if this page was opened through a share link. */
export const guestIdentity = persistedJson<Guest | undefined>(storageKey('guest'), guestSchema, undefined);

function putBack(box: string, { text, files = [], options, comments = [] }: Draft): void {
  putTextBack(backend.drafts, box, text);
  restoreFiles(box, files);
  restoreComments(box, comments);
  if (options) setNextOptions(options);
}

export const backend: Backend = {
  api,
  transport,
  live,
  idleDetector: new IdleDetector(),
  get guest() {
    return guestIdentity.get();
  },
  view: persistedJson(storageKey('view'), viewSchema, DEFAULT_VIEW),
  drafts: persistedJson(storageKey('drafts'), draftsSchema, {}),
  unsent: new Unsent({ api: apiWithoutRetries, storage: unsentStorage, onWake: onReconnect, putBack }),
};

export const hasRole = (needed: Role) => roleAllows(backend, needed);

/** False for the guests of a conversation link. */
export const seesTerminal = () => backend.guest?.shows !== 'conversation';

backend.unsent.resume();
// After a reconnect, pick up the requests of any tab that was closed while the connection was down.
connection.listen(({ state }) => {
  if (state === 'live') backend.unsent.resume();
});

const { markActive, markAway } = backend.idleDetector;
for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel', 'input'])
  addEventListener(type, markActive, { capture: true, passive: true });
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) markActive();
});
addEventListener('focus', markActive);
addEventListener('blur', markAway);
