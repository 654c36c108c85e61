import type { Api } from '@roam/client/api';
import type { Session } from '@roam/protocol/schemas';
import { archivedLines } from '@roam/protocol/work-text';
import type { Notice } from './use-notice.ts';

/** Says what archiving will do to the session. */
export function archivingEffects({ process, worktree }: Session): string {
  return [
    `This ${process === 'exited' ? '' : 'stops the program, and '}takes the session off the list.`,
    worktree && 'A worktree that roam made is removed, unless another session uses it.',
    'You can still read and search the session, and bring it back.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Stops and archives a session, and returns what to tell the user. With `force`, unsaved work is rescued. */
export async function archiveSession(api: Api, { id }: Session, force: boolean): Promise<Notice> {
  const query = { stop: true, force };
  const { name, cleanUp } = await api('POST /sessions/:id/archive', { params: { id }, query, mayTakeLong: true });
  const needsNoDetails = !cleanUp || (cleanUp.removed && !cleanUp.rescue && !cleanUp.trash && !cleanUp.reason);
  return { text: `Archived “${name}”.`, lines: needsNoDetails ? undefined : archivedLines(cleanUp) };
}
