import { RoamError } from '@roam/protocol/errors';
import type { NewTicket, Ticket } from '@roam/protocol/teams';
import { type Authority, ownersAlone } from '../../access/authority.ts';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Teams } from '../../teams/teams.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Api } from '../api.ts';

interface TicketRouteParts {
  tickets: Tickets;
  teams: Teams;
  occupants: Occupants;
}

const bad = (cause: string, remedy: string) => new RoamError('bad-request', cause, remedy);

function requireStatus({ id, status }: Ticket, allowed: Ticket['status'][], remedy: string): void {
  if (!allowed.includes(status)) throw new RoamError('not-ready', `${id} is ${status}.`, remedy);
}

export function ticketRoutes(api: Api, { tickets, teams, occupants }: TicketRouteParts, authority: Authority): void {
  const sessionOf = (principal: Principal) =>
    principal.kind === 'agent' ? occupants.find(principal.sessionId).session : undefined;

  function readable(principal: Principal): Ticket[] {
    const own = sessionOf(principal);
    return tickets.all().filter(({ group }) => !own || group === own.record.group);
  }

  /** With a part, an agent must have that part in the ticket. A person has every part. */
  function find(principal: Principal, reference: string, part?: 'author' | 'assignee', deed = ''): Ticket {
    const ticket = readable(principal).find(({ id }) => id === reference.replace(/^[t#]?/i, 'T'));
    if (!ticket)
      throw new RoamError('unknown-ticket', `There is no ticket "${reference}".`, '`roam ticket ls` lists them.');
    if (part && principal.kind === 'agent' && ticket[part]?.id !== principal.sessionId)
      throw new RoamError(
        'refused',
        `Only its ${part} or a person can ${deed} ${ticket.id}.`,
        `Send its ${part} a mail.`,
      );
    return ticket;
  }

  function findAgent(principal: Principal, reference: string): Supervised {
    const session = authority.find(principal, 'read', reference);
    if (!occupants.get(session.id)?.dispatched)
      throw bad(
        `"${session.name}" is no agent that roam has dispatched.`,
        'Give the ticket to one that `roam run` started.',
      );
    return session;
  }

  function assigneeIn(group: string, { id, name, record }: Supervised): Ticket['assignee'] {
    if (record.group !== group) throw bad(`"${name}" is not in the group "${group}".`, 'Choose one of its members.');
    return { id, name };
  }

  function groupFor(principal: Principal, { group }: NewTicket, assignee: Supervised | undefined): string {
    const own = sessionOf(principal);
    if (own && group !== undefined && group !== own.record.group) throw ownersAlone('Make a ticket in another group');
    if (group !== undefined && !teams.exists(group))
      throw bad(`No session is in the group "${group}".`, '`roam run --group` starts one there.');
    if (group !== undefined) return group;
    const member = own ?? assignee;
    if (!member) throw bad('A ticket belongs to a group.', 'Name the group, or an assignee.');
    return teams.groupOf(member);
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
    const ticket = find(principal, params.id, 'author', 'hand on');
    requireStatus(ticket, ['open', 'reported'], 'Reopen it first.');
    const assignee = assigneeIn(ticket.group, findAgent(principal, body.assignee));
    return tickets.move({ ...ticket, assignee }, actorOf(principal), 'assigned', assignee?.name);
  });
  api.route('POST /tickets/:id/report', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'assignee', 'report');
    requireStatus(ticket, ['open', 'reported'], 'Nothing more is needed.');
    return tickets.move(ticket, actorOf(principal), 'reported', body.evidence);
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
    return tickets.move(ticket, actorOf(principal), 'verified', body.note);
  });
  api.route('POST /tickets/:id/reopen', ({ params, body, principal }) => {
    const ticket = find(principal, params.id, 'author', 'reopen');
    requireStatus(ticket, ['reported', 'closed'], 'Send its assignee a mail.');
    return tickets.move(ticket, actorOf(principal), 'reopened', body.reason);
  });
}
