import { Attentiveness } from '@roam/client/attentiveness';
import { type Backend, roleAllows } from '@roam/dashboard/backend';
import { keptAs, keptDrafts, keptView } from '@roam/dashboard/persisted-state';
import { type Draft, Unsent } from '@roam/dashboard/unsent';
import { putTextBack } from '@roam/dashboard/use-draft';
import { ROLES, type Role } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
import { putFilesBack } from '../compose/uploads.ts';
import { setNextOptions } from '../dashboard/options.ts';
import { stored } from '../stored.ts';
import { api, keyFor, onLinkBack, plainApi } from './api.ts';
import { connection, live } from './live-sessions.ts';
import { unsentStorage } from './unsent-storage.ts';

/** Who this page is, if it was opened by a share link. */
export const joinedAs = stored(
  keyFor('guest'),
  keptAs<Guest | undefined>(undefined, (guest) => ROLES.some((role) => role === guest?.role)),
);

function putBack(box: string, { text, files = [], options }: Draft): void {
  putTextBack(backend.drafts, box, text);
  putFilesBack(box, files);
  if (options) setNextOptions(options);
}

export const backend: Backend = {
  api,
  live,
  attentiveness: new Attentiveness(),
  get guest() {
    return joinedAs.value;
  },
  view: stored(keyFor('view'), keptView),
  drafts: stored(keyFor('drafts'), keptDrafts),
  unsent: new Unsent({ api: plainApi, storage: unsentStorage, onWake: onLinkBack, putBack }),
};

export const may = (needed: Role) => roleAllows(backend, needed);

backend.unsent.resume();
// Another tab may have been closed while the link was down.
connection.subscribe(() => connection.value.state === 'live' && backend.unsent.resume());

const { stir, leave } = backend.attentiveness;
for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel', 'input'])
  addEventListener(type, stir, { capture: true, passive: true });
document.addEventListener('visibilitychange', () => document.hidden || stir());
addEventListener('focus', stir);
addEventListener('blur', leave);
