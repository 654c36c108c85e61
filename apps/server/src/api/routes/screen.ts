import { limitsOf, type Principal } from '../../access/principal.ts';
import type { Screen, ScreenLook } from '../../history/jobs.ts';
import type { Supervised } from '../../sessions/managed-session.ts';

/** The screen as this principal may see it. */
export function screenFor(principal: Principal, session: Supervised, look: ScreenLook): Promise<Screen> {
  return (limitsOf(principal) ?? session).screen(look);
}
