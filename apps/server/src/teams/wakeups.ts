import { ROAM_ITSELF } from '../access/principal.ts';
import type { Occupant } from '../agents/occupant.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Settings } from '../agents/settings.ts';
import type { Asks } from '../asks/asks.ts';
import { isFromPerson } from '../inbox/hold.ts';
import type { Inbox } from '../inbox/inbox.ts';

const MINUTE_MS = 60_000;

interface WakeupParts {
  occupants: Occupants;
  inbox: Inbox;
  asks: Asks;
  settings: Settings;
  onFault(error: unknown): void;
}

/** Pauses an agent that others, or roam, wake too often, until a person has said whether that is a loop. */
export function limitWakeups({ occupants, inbox, asks, settings, onFault }: WakeupParts): void {
  const times = new WeakMap<Occupant, number[]>();
  const recent = (occupant: Occupant) => (times.get(occupant) ?? []).filter((time) => Date.now() - time < MINUTE_MS);
  const isAsked = (id: string) => asks.openOf(id).some(({ asker }) => asker.kind === 'roam');

  inbox.isPaused = (occupant) =>
    isAsked(occupant.session.id) || recent(occupant).length >= settings.config.teams.wakeups_per_minute;

  inbox.on('typed', (message) => {
    const occupant = occupants.get(message.sessionId);
    if (occupant && !isFromPerson(message)) times.set(occupant, [...recent(occupant), Date.now()]);
  });

  inbox.on('paused', (occupant) => {
    if (isAsked(occupant.session.id)) return;
    const text = `Paused: agents or its processes woke it ${recent(occupant).length} times in a minute, which may be a loop. Approve to deliver the messages that wait, or deny to drop them. The limit is \`wakeups_per_minute\` under [teams].`;
    try {
      asks.add(occupant.session, ROAM_ITSELF, text);
    } catch (error) {
      onFault(error);
    }
  });

  asks.on('answered', ({ asker, sessionId, status }) => {
    if (asker.kind !== 'roam') return;
    const occupant = occupants.find(sessionId);
    times.delete(occupant);
    const waiting = inbox.open(occupant).filter((message) => message.status === 'queued' && !isFromPerson(message));
    for (const { id } of status === 'denied' ? waiting : []) inbox.cancel(id);
    inbox.nudge(occupant);
  });
}
