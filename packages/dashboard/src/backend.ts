import type { Api } from '@roam/client/api';
import type { IdleDetector } from '@roam/client/idle-detector';
import type { Transport } from '@roam/client/transport';
import { includesRole, type Role } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
import { QueryClient } from '@tanstack/react-query';
import type { WritableAtom } from 'nanostores';
import { createContext, use } from 'react';
import { isPassingFailure, RETRY_MS } from './availability.ts';
import type { View } from './layout.ts';
import type { LiveSessions } from './live-sessions.ts';
import type { Unsent } from './unsent.ts';

/** Everything that the dashboard hooks need from the app that uses them, which is the web app or the CLI. */
export interface Backend {
  api: Api;
  transport: Transport;
  live: LiveSessions;
  idleDetector: IdleDetector;
  /** Set if the user joined through a share link. The owner has no `guest`. */
  guest?: Guest;
  view: WritableAtom<View>;
  /**
   * Text that was typed but not sent yet. A reply's key is its session's id, and the next prompt's is `DISPATCH_BOX`.
   */
  drafts: WritableAtom<Record<string, string>>;
  /** Sends every message, dispatch, answer and landing step, and retries until the server answers. */
  unsent: Unsent;
  /** The environment for the programs that this client starts. By default the server uses the login shell's. */
  env?: Record<string, string>;
}

export const BackendContext = createContext<Backend | undefined>(undefined);

export const useBackend = () => use(BackendContext) as Backend;

/** Returns true if the user may do what the role allows. The owner may do everything. */
export const roleAllows = ({ guest }: Backend, needed: Role) => !guest || includesRole(guest.role, needed);

/**
 * Queries are not retried, so that a failure shows at once. They also run while the browser reports that it is offline,
 * because the server may be on the same machine. One that failed because a hub could not reach a machine is repeated.
 */
export const createQueryClient = () =>
  new QueryClient({
    defaultOptions: {
      queries: {
        retry: false,
        networkMode: 'always',
        gcTime: 30_000,
        refetchInterval: ({ state }) => isPassingFailure(state.error) && RETRY_MS,
      },
      mutations: { networkMode: 'always' },
    },
  });
