// Tells a coordinator when one of its members finishes, fails, needs input, or is stopped, archived or removed.

import { inQuotes, quoted } from '@roam/agents/message-text';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { OnError } from '../platform/log.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Teams } from '../teams/teams.ts';
import type { Tickets } from '../teams/tickets.ts';
import type { Directory } from '../view/directory.ts';
import type { ResolvedState } from '../view/session-state.ts';
import { currentState, type StateSources } from '../view/state-facts.ts';
import type { UnreadState } from '../view/unread-state.ts';

/** The notice waits this long. A turn's last words come a moment after its end, and so does the next turn if a message waits. */
const DELAY_MS = 1000;
const MAX_QUOTE_LENGTH = 3000;

export const yourMember = ({ id, name }: ManagedSession) => `Your member ${inQuotes(name)} (${id})`;

function withQuote(introduction: string, words: string | null | undefined): string {
  if (!words) return '';
  return ` ${introduction}\n${quoted(words.length > MAX_QUOTE_LENGTH ? `${words.slice(0, MAX_QUOTE_LENGTH)}…` : words)}`;
}

/** Completes the sentence "Your member …". Returns undefined if the coordinator does not need to know of this state. */
function describeState(
  { state, prompt, summary }: ResolvedState,
  member: SessionAgent,
  coordinator: SessionAgent,
): string | undefined {
  const { turn } = member.tracker.signals;
  if (state === 'completed') return `has finished its turn.${withQuote('It said:', turn?.reply ?? summary)}`;
  if (state === 'failed') return `has failed.${withQuote('The cause:', summary)}`;
  if (state === 'needs-input')
    return `needs input. Only a person can answer, and the owner has been told.${withQuote('It asks:', prompt?.text)}`;
  if (state === 'stopped' && member.stoppedBy === 'person')
    return 'was stopped by a person, and only a person can start it again.';
  const wasInterrupted = state === 'idle' && turn?.outcome === 'interrupted';
  return wasInterrupted && member.interruptedBy !== coordinator.session.id
    ? 'was interrupted or denied, and is idle.'
    : undefined;
}

interface CoordinatorNewsDeps extends StateSources {
  agents: AgentRegistry;
  directory: Directory;
  unread: UnreadState;
  teams: Teams;
  tickets: Tickets;
  clock: Clock;
  onError: OnError;
}

/** Call this once the agents' states are known. It also reports what happened while no server ran. */
export function keepCoordinatorsInformed(deps: CoordinatorNewsDeps): void {
  const { agents, directory, unread, teams, tickets, inbox, clock, onError } = deps;
  const pending = new WeakMap<SessionAgent, { changedAt: string; timer: Timer }>();

  const ticketLines = ({ session }: SessionAgent) =>
    tickets
      .assignedTo(session.id)
      .map((ticket) => `\nIts ticket ${ticket.id} is ${ticket.status}.`)
      .join('');

  function reportState(member: SessionAgent): void {
    pending.delete(member);
    const coordinator = teams.coordinatorOf(member);
    if (!coordinator) return;
    const news = describeState(currentState(deps, member), member, coordinator);
    // This is stored in the notice's transaction, so that the next server does not report the same state again.
    const markHandled = () => member.updateBestEffort({ handled: unread.of(member.session).changedAt });
    try {
      if (news)
        inbox.sendNotice(coordinator, `${yourMember(member.session)} ${news}${ticketLines(member)}`, markHandled);
      else markHandled();
    } catch (error) {
      onError(error);
    }
  }

  function scheduleReport(member: SessionAgent): void {
    const coordinator = teams.coordinatorOf(member);
    if (!coordinator) return;
    const { changedAt } = unread.of(member.session);
    const isAlreadyHandled = changedAt === member.record?.handled || changedAt < coordinator.session.record.createdAt;
    if (isAlreadyHandled || changedAt === pending.get(member)?.changedAt) return;
    pending.get(member)?.timer.cancel();
    pending.set(member, { changedAt, timer: clock.after(DELAY_MS, () => reportState(member), member.session.removed) });
  }

  /** Removing or archiving a member whose work is done does not wake its coordinator. */
  function reportRemoval(member: SessionAgent): void {
    const coordinator = teams.coordinatorOf(member);
    const openTickets = ticketLines(member);
    const lastState = member.record?.last?.state;
    if (!coordinator || !(openTickets || lastState === 'working' || lastState === 'needs-input')) return;
    const fate = member.session.isArchived ? 'archived' : 'removed';
    try {
      inbox.sendNotice(coordinator, `${yourMember(member.session)} was ${fate} by a person.${openTickets}`);
    } catch (error) {
      onError(error);
    }
  }

  for (const agent of agents.all()) scheduleReport(agent);
  directory.on('changed', (session) => scheduleReport(agents.of(session)));
  agents.on('unlisted', reportRemoval);
}
