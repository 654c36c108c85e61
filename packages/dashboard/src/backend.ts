import type { Api } from '@roam/client/api';
import type { Attentiveness } from '@roam/client/idle-detector';
import { includesRole, type Role } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
import { QueryClient } from '@tanstack/react-query';
import type { WritableAtom } from 'nanostores';
import { createContext, use } from 'react';
import type { View } from './layout.ts';
import type { LiveSessions } from './live-sessions.ts';
import type { Unsent } from './unsent.ts';

/** What a dashboard's hooks need of the platform that they run on. */
export interface Backend {
  api: Api;
  live: LiveSessions;
  attentiveness: Attentiveness;
  /** Set when it was let in by a share link. */
  guest?: Guest;
  view: WritableAtom<View>;
  /** Text that was typed and not sent: replies by their session's id, and the next prompt. */
  drafts: WritableAtom<Record<string, string>>;
  /** Takes every message, dispatch, answer and landing step to the server. */
  unsent: Unsent;
  /** For what it starts; the login shell's by default. */
  env?: Record<string, string>;
}

export const BackendContext = createContext<Backend | undefined>(undefined);

export const useBackend = () => use(BackendContext) as Backend;

/** The owner has every role. */
export const roleAllows = ({ guest }: Backend, needed: Role) => !guest || includesRole(guest.role, needed);

/** A failure is shown at once, and the server may be on this machine even when the browser says it is offline. */
export const createQueryClient = () =>
  new QueryClient({
    defaultOptions: {
      queries: { retry: false, networkMode: 'always', gcTime: 30_000 },
      mutations: { networkMode: 'always' },
    },
  });
