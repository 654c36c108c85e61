import type { CleanUp } from '@roam/protocol/repos';
import { Button } from 'react-aria-components';
import { Store, useStore } from '../store.ts';
import { Lines } from '../ui/lines.tsx';

/** The worktrees of sessions removed from this page that were rescued, or stay. */
export const cleanUps = new Store<CleanUp[]>([]);

export function CleanUpNotices() {
  const all = useStore(cleanUps);
  return all.map((cleanUp) => {
    const { path, reason, rescue } = cleanUp;
    return (
      <div className="banner" role="status" key={rescue?.ref ?? path}>
        <p>
          {rescue ? `The work is saved under ${rescue.ref}. To get it back:` : `The worktree ${path} stays: ${reason}`}
        </p>
        <Button className="button" onPress={() => cleanUps.set(all.filter((other) => other !== cleanUp))}>
          Dismiss
        </Button>
        {rescue && <Lines lines={rescue.commands} />}
      </div>
    );
  });
}
