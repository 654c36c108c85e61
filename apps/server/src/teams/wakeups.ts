import { ROAM_ITSELF } from '../access/principal.ts';
import type { Occupants } from '../agents/agent-registry.ts';
import { isFromPerson } from '../agents/inbox/hold.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Occupant } from '../agents/session-agent.ts';
import type { Settings } from '../platform/settings.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Asks } from './asks.ts';

const HOUR_MS = 3_600_000;

/** A loop whose turns are slow never fills a minute. */
const WINDOWS = [
  { key: 'wakeups_per_minute', span: 'a minute', ms: 60_000 },
  { key: 'wakeups_per_hour', span: 'an hour', ms: HOUR_MS },
] as const;

interface WakeupParts {
  occupants: Occupants;
  inbox: Inbox;
  asks: Asks;
  audit: Audit;
  settings: Settings;
  onFault(error: unknown): void;
}

/** Pauses an agent that others, or roam, wake too often, until a person has said whether that is a loop. */
export function limitWakeups({ occupants, inbox, asks, audit, settings, onFault }: WakeupParts): void {
  const times = new WeakMap<Occupant, number[]>();
  const within = (occupant: Occupant, ms: number) =>
    (times.get(occupant) ?? []).filter((time) => Date.now() - time < ms);
  const fullWindow = (occupant: Occupant) =>
    WINDOWS.find(({ key, ms }) => within(occupant, ms).length >= settings.config.teams[key]);
  const isAsked = (id: string) => asks.openOf(id).some(({ asker }) => asker.kind === 'roam');

  inbox.isPaused = (occupant) => isAsked(occupant.session.id) || fullWindow(occupant) !== undefined;

  inbox.on('typed', (message) => {
    const occupant = occupants.get(message.sessionId);
    if (occupant && !isFromPerson(message)) times.set(occupant, [...within(occupant, HOUR_MS), Date.now()]);
  });

  inbox.on('paused', (occupant) => {
    if (isAsked(occupant.session.id)) return;
    const { key, span, ms } = fullWindow(occupant) ?? WINDOWS[0];
    const text = `Paused: agents or its processes woke it ${within(occupant, ms).length} times in ${span}, which may be a loop. Approve to let it go on, or deny to stop it. Its messages are kept either way. The limit is \`${key}\` under [teams].`;
    try {
      asks.add(occupant.session, ROAM_ITSELF, text);
    } catch (error) {
      onFault(error);
    }
  });

  asks.on('answered', ({ asker, sessionId, status, answeredBy }) => {
    if (asker.kind !== 'roam') return;
    const occupant = occupants.find(sessionId);
    if (status === 'denied') {
      audit.add(sessionId, answeredBy ?? ROAM_ITSELF, 'stopped', '');
      occupant.stop('person').catch(onFault);
    }
    times.delete(occupant);
    inbox.nudge(occupant);
  });
}
