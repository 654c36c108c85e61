import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Sessions } from './session-registry.ts';

/** The answer to a repeat of the request that stored this session. With `mayStart`, it finishes a launch that was cut off. */
export async function startedEarlier(sessions: Sessions, id: string, { mayStart = true } = {}): Promise<Session> {
  const session = sessions.all().find((one) => one.id === id);
  if (mayStart) await session?.startIfNeverRun();
  if (session) return session.describe();
  throw new RoamError(
    'already-done',
    'That session was started, and has been removed since.',
    'Send the request anew if you want another.',
  );
}
