import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Sessions } from './sessions.ts';

/** The answer to a repeat of the request that started this session. */
export function startedEarlier(sessions: Sessions, id: string): Session {
  const session = sessions.all().find((one) => one.id === id);
  if (session) return session.describe();
  throw new RoamError(
    'already-done',
    'That session was started, and has been removed since.',
    'Send the request anew if you want another.',
  );
}
