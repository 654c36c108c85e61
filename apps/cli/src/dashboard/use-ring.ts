import { useBackend } from '@roam/dashboard/backend';
import { type RefObject, useEffect } from 'react';
import { NeedsYouWatcher, ringSequences } from '../terminal/needs-you.ts';

/** Rings when a session comes to need the user. While `roam attach` has the terminal, that command rings instead. */
export function useRing(isAttached: RefObject<boolean>): void {
  const { live } = useBackend();
  useEffect(() => {
    const watcher = new NeedsYouWatcher((sessions) => {
      if (!isAttached.current) process.stdout.write(ringSequences(sessions));
    });
    return live.sessions.subscribe((sessions) => sessions && watcher.update(sessions));
  }, [live, isAttached]);
}
