import { inQuotes, quoted } from '@roam/agents/message-text';
import type { Session } from '@roam/protocol/schemas';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Occupant } from '../agents/session-agent.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Teams } from '../teams/teams.ts';
import type { Tickets } from '../teams/tickets.ts';

/** A turn's last words come a moment after its end, and so does the next turn if mail is waiting. */
const SETTLE_MS = 1000;
const MAX_QUOTE_LENGTH = 3000;

export const yourMember = ({ id, name }: { id: string; name: string }) => `Your member ${inQuotes(name)} (${id})`;

const quote = (lead: string, words: string | null | undefined) =>
  words ? ` ${lead}\n${quoted(words.length > MAX_QUOTE_LENGTH ? `${words.slice(0, MAX_QUOTE_LENGTH)}…` : words)}` : '';

/** Completes "Your member …", if the coordinator has any need to know. */
function newsOf({ state, prompt, summary }: Session, member: Occupant, coordinator: Occupant): string | undefined {
  const { turn } = member.observer.evidence;
  if (state === 'completed') return `has finished its turn.${quote('It said:', turn?.reply ?? summary)}`;
  if (state === 'failed') return `has failed.${quote('The cause:', summary)}`;
  if (state === 'needs-input')
    return `needs input. Only a person can answer, and the owner has been told.${quote('It asks:', prompt?.text)}`;
  if (state === 'stopped' && member.stoppedBy === 'person')
    return 'was stopped by a person, and only a person can start it again.';
  const isCutShort =
    state === 'idle' && turn?.outcome === 'interrupted' && member.interrupter !== coordinator.session.id;
  return isCutShort ? 'was interrupted or denied, and is idle.' : undefined;
}

export interface NewsParts {
  sessions: Sessions;
  occupants: Occupants;
  teams: Teams;
  tickets: Tickets;
  inbox: Inbox;
  onFault(error: unknown): void;
}

/** Tells each coordinator, once, when a member comes to rest. Call once states are known: it also tells what was missed. */
export function tellCoordinators({ sessions, occupants, teams, tickets, inbox, onFault }: NewsParts): void {
  const due = new Map<string, { changedAt: string; timer: NodeJS.Timeout }>();
  const ticketLines = (id: string) =>
    tickets
      .heldBy(id)
      .map((ticket) => `\nIts ticket ${ticket.id} is ${ticket.status}.`)
      .join('');

  /** Clearing away a member whose work is done wakes nobody. */
  function tellOfRemoval(member: Occupant): void {
    const coordinator = teams.coordinatorOf(member);
    const left = ticketLines(member.session.id);
    const state = member.record?.last?.state;
    if (!coordinator || !(left || state === 'working' || state === 'needs-input')) return;
    try {
      inbox.tell(coordinator, `${yourMember(member.session)} was removed by a person.${left}`);
    } catch (error) {
      onFault(error);
    }
  }

  function tell(id: string): void {
    due.delete(id);
    const member = occupants.get(id);
    const coordinator = member && teams.coordinatorOf(member);
    if (!member || !coordinator) return;
    const session = member.session.describe();
    const news = newsOf(session, member, coordinator);
    const note = () => member.note({ handled: session.changedAt });
    try {
      if (news) inbox.tell(coordinator, `${yourMember(session)} ${news}${ticketLines(id)}`, note);
      else note();
    } catch (error) {
      onFault(error);
    }
  }

  function consider({ id }: { id: string }): void {
    const member = occupants.get(id);
    const coordinator = member && teams.coordinatorOf(member);
    if (!member || !coordinator) return;
    const { changedAt } = member.session.describe();
    const isKnown = changedAt === member.record?.handled || changedAt < coordinator.session.record.createdAt;
    if (isKnown || changedAt === due.get(id)?.changedAt) return;
    clearTimeout(due.get(id)?.timer);
    due.set(id, { changedAt, timer: setTimeout(tell, SETTLE_MS, id) });
  }

  for (const session of sessions.all()) consider(session);
  sessions.on('changed', consider);
  sessions.onEach((session) => {
    const member = occupants.find(session.id);
    session.on('removed', () => tellOfRemoval(member));
  });
}
