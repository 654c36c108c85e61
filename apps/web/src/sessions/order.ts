import type { Session } from '@roam/protocol/schemas';

/** Living sessions, then ended ones; the newest first within each. */
export function inListOrder(sessions: Session[]): Session[] {
  return sessions.toReversed().sort((a, b) => Number(a.process === 'exited') - Number(b.process === 'exited'));
}
