import { RoamError } from '@roam/protocol/errors';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';

/** Answers a repeat of the request that stored this session. With `mayStart`, it finishes a launch that a restart cut off. */
export async function finishEarlierStart(
  sessions: SessionRegistry,
  id: string,
  { mayStart = true } = {},
): Promise<ManagedSession> {
  const session = sessions.get(id);
  if (!session) {
    throw new RoamError(
      'already-done',
      'That session was started, and has been removed since.',
      'Send a new request if you want another session.',
    );
  }
  if (mayStart) await session.startIfNeverRun();
  return session;
}
