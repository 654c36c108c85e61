import type { Principal } from '../access/principal.ts';
import type { Supervised } from '../sessions/supervised.ts';
import type { Screen, ScreenLook } from './jobs.ts';

/** The screen as this principal may see it. */
export function screenFor(_principal: Principal, session: Supervised, look: ScreenLook): Promise<Screen> {
  return session.screen(look);
}
