import { inQuotes, quoted, whoIs } from '@roam/agents/message-text';
import { ownersAlone } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import type { Inbox } from '../../agents/inbox/inbox.ts';
import type { Occupant } from '../../agents/session-agent.ts';
import type { Audit } from '../../sessions/audit.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Api } from '../api.ts';

interface LifecycleRouteParts {
  sessions: Sessions;
  occupants: Occupants;
  inbox: Inbox;
  tickets: Tickets;
  audit: Audit;
}

export function lifecycleRoutes(api: Api, { sessions, occupants, inbox, tickets, audit }: LifecycleRouteParts): void {
  async function stop(occupant: Occupant, principal: Principal): Promise<void> {
    const { session } = occupant;
    if (session.isAlive || session.record.dormant) audit.record(session.id, principal, 'stopped');
    await occupant.stop(principal.kind === 'agent' ? 'agent' : 'person');
  }

  /** A member that is started again would otherwise sit idle, and one with a new conversation would not know its task. */
  function prime(occupant: Occupant, principal: Principal): void {
    const [first] = occupant.record?.conversation.isStarted ? [] : inbox.list(occupant);
    const open = tickets.heldBy(occupant.session.id).filter(({ status }) => status === 'open');
    const lines = [
      `You were restarted by ${whoIs(actorOf(principal))}. Go on with your work.`,
      ...(first?.done ? [`Your first message, from ${whoIs(first.sender)}:`, quoted(first.text)] : []),
      ...open.map(({ id, title }) => `Your ticket ${id}, ${inQuotes(title)}, is open; ticket_show has it whole.`),
    ];
    inbox.tell(occupant, lines.join('\n'));
  }

  api.route('POST /sessions/:id/stop', async ({ params, principal }) => {
    const occupant = occupants.find(params.id);
    await stop(occupant, principal);
    return occupant.session.describe();
  });
  api.route('POST /sessions/:id/respawn', async ({ params, query, principal }) => {
    const occupant = occupants.find(params.id);
    const { session } = occupant;
    const isByAgent = principal.kind === 'agent';
    const checkStopper = () => {
      if (isByAgent && occupant.stoppedBy === 'person') throw ownersAlone('Start an agent that a person stopped');
    };
    checkStopper();
    if (query.force && session.isAlive) await stop(occupant, principal);
    // A person may have stopped it meanwhile.
    checkStopper();
    if (!session.isAlive && !session.record.dormant) sessions.checkRoom();
    await session.respawn(query);
    audit.record(session.id, principal, 'respawned');
    if (isByAgent && query.force) prime(occupant, principal);
    return session.describe();
  });
}
