import { useSeen } from '@roam/dashboard/use-session-data';
import type { Session } from '@roam/protocol/schemas';
import { useSyncExternalStore } from 'react';

function subscribe(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** A session that is open in a tab behind others has not been seen. */
export function useLooking(session: Session): void {
  useSeen(session, !useSyncExternalStore(subscribe, () => document.hidden));
}
