import { Attentiveness } from '@roam/client/attentiveness';
import type { Backend } from '@roam/dashboard/backend';
import { keptDrafts, keptView } from '@roam/dashboard/kept';
import { putAllBack } from '@roam/dashboard/use-draft';
import { stored } from '../stored.ts';
import { api, appUrl } from './api.ts';
import { live } from './live-sessions.ts';

/** Two servers may share an origin, under paths of their own. */
export const keyFor = (name: string) => `roam.${name}:${appUrl.pathname}`;

export const backend: Backend = {
  api,
  live,
  attentiveness: new Attentiveness(),
  view: stored(keyFor('view'), keptView),
  drafts: stored(keyFor('drafts'), keptDrafts),
};

addEventListener('pagehide', () => putAllBack(backend.drafts));
