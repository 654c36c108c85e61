import { RoamError, type Wording } from '@roam/protocol/errors';
import type { NewTicket, Ticket } from '@roam/protocol/teams';
import type { Authority } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { Teams } from '../../teams/teams.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Api } from '../api.ts';

interface TicketRouteDeps {
  tickets: Tickets;
  teams: Teams;
  agents: AgentRegistry;
  authority: Authority;
}

const badRequest = (cause: string, remedy: Wording) => new RoamError('bad-request', cause, remedy);

function requireStatus({ id, status }: Ticket, allowed: Ticket['status'][], remedy: string): void {
  if (!allowed.includes(status)) throw new RoamError('not-ready', `${id} is ${status}.`, remedy);
}

export function ticketRoutes(api: Api, { tickets, teams, agents, authority }: TicketRouteDeps): void {
  const sessionOf = (principal: Principal) =>
    principal.kind === 'agent' ? agents.find(principal.sessionId).session : undefined;

  function readable(principal: Principal): Ticket[] {
    const own = sessionOf(principal);
    return tickets.all().filter(({ group }) => !own || group === own.record.group);
  }

  /** With `role`, an agent must be the ticket's author or assignee to do the action. A person may always do it. */
  function find(principal: Principal, reference: string, role?: 'author' | 'assignee', action = ''): Ticket {
    const ticket = readable(principal).find(({ id }) => id === reference.replace(/^[t#]?/i, 'T'));
    if (!ticket)
      throw new RoamError('unknown-ticket', `There is no ticket "${reference}".`, {
        cli: '`roam ticket ls` lists them.',
        web: 'Reload the page to see the current tickets.',
      });
    if (role && principal.kind === 'agent' && ticket[role]?.id !== principal.sessionId)
      throw new RoamError(
        'refused',
        `Only its ${role} or a person can ${action} ${ticket.id}.`,
        `Send the ${role} a message.`,
      );
    return ticket;
  }

  function findAgent(principal: Principal, reference: string): ManagedSession {
    const session = authority.find(principal, 'read', reference);
    if (session.isArchived) throw sessionArchivedError(session.name);
    if (!agents.get(session.id)?.record)
      throw badRequest(`"${session.name}" is not an agent that roam has dispatched.`, {
        cli: 'Give the ticket to one that `roam run` started.',
        web: 'Choose an agent that was dispatched from a dashboard.',
      });
    return session;
  }

  function assigneeIn(group: string, { id, name, record }: ManagedSession): Ticket['assignee'] {
    if (record.group !== group)
      throw badRequest(`"${name}" is not in the group "${group}".`, 'Choose one of its members.');
    return { id, name };
  }

  function groupFor(principal: Principal, { group }: NewTicket, assignee: ManagedSession | undefined): string {
    const own = sessionOf(principal);
    if (own && group !== undefined && group !== own.record.group)
      throw ownerOnlyError('Make a ticket in another group');
    if (group !== undefined && !teams.groupExists(group))
      throw badRequest(`No session is in the group "${group}".`, '`roam run --group` starts one there.');
    if (group !== undefined) return group;
    const member = own ?? assignee;
    if (!member) throw badRequest('A ticket belongs to a group.', 'Name the group, or an assignee.');
    return teams.ensureGroup(member);
  }

  api.route('POST /tickets', ({ body, principal }) => {
    const agent = body.assignee === undefined ? undefined : findAgent(principal, body.assignee);
    const group = groupFor(principal, body, agent);
    const { title, text = '' } = body;
    return tickets.create(
      { group, title, text, assignee: agent ? assigneeIn(group, agent) : null },
      actorOf(principal),
    );
  });
  api.route('GET /tickets', ({ query, principal }) =>
    readable(principal).filter(
      ({ group, status }) => group === (query.group ?? group) && status === (query.status ?? status),
    ),
  );
  api.route('GET /tickets/:id', ({ params, principal }) => find(principal, params.id));
  api.route('POST /tickets/:id/assign', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'author', 'reassign');
    requireStatus(ticket, ['open', 'reported'], 'Reopen it first.');
    const assignee = assigneeIn(ticket.group, findAgent(principal, body.assignee));
    return tickets.addEvent({ ...ticket, assignee }, actorOf(principal), 'assigned', assignee?.name);
  });
  api.route('POST /tickets/:id/report', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'assignee', 'report');
    requireStatus(ticket, ['open', 'reported'], 'Nothing more is needed.');
    return tickets.addEvent(ticket, actorOf(principal), 'reported', body.evidence);
  });
  api.route('POST /tickets/:id/verify', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'author', 'verify');
    requireStatus(ticket, ['open', 'reported'], 'Nothing more is needed.');
    if (principal.kind === 'agent' && body.note === undefined)
      requireStatus(
        ticket,
        ['reported'],
        'A ticket is verified once its assignee has reported it. To close one that is no longer wanted, say why in a note.',
      );
    return tickets.addEvent(ticket, actorOf(principal), 'verified', body.note);
  });
  api.route('POST /tickets/:id/reopen', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'author', 'reopen');
    requireStatus(ticket, ['reported', 'closed'], 'Send the assignee a message.');
    return tickets.addEvent(ticket, actorOf(principal), 'reopened', body.reason);
  });
}
