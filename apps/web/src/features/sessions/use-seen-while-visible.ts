import { useMarkSeen } from '@roam/dashboard/use-session-data';
import type { Session } from '@roam/protocol/schemas';
import { useSyncExternalStore } from 'react';

function subscribe(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Marks a session as seen only while this browser tab is visible. */
export function useSeenWhileVisible(session: Session): void {
  useMarkSeen(session, !useSyncExternalStore(subscribe, () => document.hidden));
}
