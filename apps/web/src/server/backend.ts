import { Attentiveness } from '@roam/client/attentiveness';
import { type Backend, roleAllows } from '@roam/dashboard/backend';
import { keptAs, keptDrafts, keptView } from '@roam/dashboard/kept';
import { putAllBack } from '@roam/dashboard/use-draft';
import { ROLES, type Role } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
import { stored } from '../stored.ts';
import { api, keyFor } from './api.ts';
import { live } from './live-sessions.ts';

/** Who this page is, if it was opened by a share link. */
export const joinedAs = stored(
  keyFor('guest'),
  keptAs<Guest | undefined>(undefined, (guest) => ROLES.some((role) => role === guest?.role)),
);

export const backend: Backend = {
  api,
  live,
  attentiveness: new Attentiveness(),
  get guest() {
    return joinedAs.value;
  },
  view: stored(keyFor('view'), keptView),
  drafts: stored(keyFor('drafts'), keptDrafts),
};

export const may = (needed: Role) => roleAllows(backend, needed);

addEventListener('pagehide', () => putAllBack(backend.drafts));

const { stir, leave } = backend.attentiveness;
for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel', 'input'])
  addEventListener(type, stir, { capture: true, passive: true });
document.addEventListener('visibilitychange', () => document.hidden || stir());
addEventListener('focus', stir);
addEventListener('blur', leave);
