import { EventEmitter } from 'node:events';
import { inQuotes, quoted, whoIs } from '@roam/agents/message-text';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Ticket, TicketEvent } from '@roam/protocol/teams';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Database } from '../platform/database/database.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Teams } from './teams.ts';

/** Of a group, and in one ticket's history. */
const MAX_TICKETS = 1000;
const MAX_EVENTS = 200;

const STATUS_AFTER = {
  created: 'open',
  assigned: 'open',
  reported: 'reported',
  verified: 'closed',
  reopened: 'open',
} as const;

const HOW_TO_REPORT = 'When it is done, call ticket_report with your evidence.';

/** The agent whose move it now is, and what that is told. */
function newsOf(ticket: Ticket, { actor, action, text }: TicketEvent): [to: string | null | undefined, news: string] {
  const { id, title, author, assignee } = ticket;
  const name = `ticket ${id}, ${inQuotes(title)},`;
  const say = (lead: string, words: string, next: string) =>
    [lead, words && quoted(words), next].filter(Boolean).join('\n');
  if (action === 'verified') return [undefined, ''];
  if (action === 'reported')
    return [
      author.id,
      say(
        `Your ${name} was reported done by ${whoIs(actor)}. The evidence:`,
        text,
        'Check it, and then call ticket_verify or ticket_reopen.',
      ),
    ];
  if (action === 'reopened')
    return [assignee?.id, say(`Your ${name} was reopened by ${whoIs(actor)}.`, text, HOW_TO_REPORT)];
  return [assignee?.id, say(`The ${name} was given to you by ${whoIs(actor)}.`, ticket.text, HOW_TO_REPORT)];
}

interface TicketParts {
  database: Database;
  sessions: Sessions;
  occupants: Occupants;
  inbox: Inbox;
  teams: Teams;
}

/** Every ticket. A group's go when its last session does. */
export class Tickets extends EventEmitter<{ changed: [] }> {
  private readonly byId: Map<string, Ticket>;
  private readonly table: KeyedTable<Ticket>;
  private readonly parts: TicketParts;

  constructor(parts: TicketParts) {
    super();
    this.parts = parts;
    this.table = keyedTable(parts.database, 'tickets');
    this.byId = new Map(this.table.all().map((ticket) => [ticket.id, ticket]));
    parts.sessions.on('removed', () => this.forgetDisbanded());
    this.forgetDisbanded();
  }

  /** Oldest first, with each assignee as it is called now. */
  all(): Ticket[] {
    return [...this.byId.values()].map((ticket) => {
      const session = this.parts.occupants.get(ticket.assignee?.id ?? '')?.session;
      return session ? { ...ticket, assignee: { id: session.id, name: session.name } } : ticket;
    });
  }

  /** Those that this agent has been given, and that are not closed. */
  heldBy(sessionId: string): Ticket[] {
    return this.all().filter(({ assignee, status }) => assignee?.id === sessionId && status !== 'closed');
  }

  create(fields: Pick<Ticket, 'group' | 'title' | 'text' | 'assignee'>, author: Actor): Ticket {
    const all = this.all();
    if (all.filter(({ group }) => group === fields.group).length >= MAX_TICKETS)
      throw new RoamError('limit-reached', `The group has ${MAX_TICKETS} tickets already.`, 'Go on in a new group.');
    const id = `T${Number(all.at(-1)?.id.slice(1) ?? 0) + 1}`;
    const ticket: Ticket = { id, ...fields, status: 'open', author, history: [], createdAt: new Date().toISOString() };
    return this.move(ticket, author, 'created');
  }

  /** Adds to its history, and tells whoever has the next move. */
  move(before: Ticket, actor: Actor, action: TicketEvent['action'], text = ''): Ticket {
    if (before.history.length >= MAX_EVENTS && actor.kind === 'agent')
      throw new RoamError('limit-reached', `${before.id} has changed hands ${MAX_EVENTS} times.`, 'Make a new ticket.');
    const event = { time: new Date().toISOString(), actor, action, text };
    const ticket = { ...before, status: STATUS_AFTER[action], history: [...before.history, event] };
    const [to, news] = newsOf(ticket, event);
    const reader = to && to !== actor.id ? this.parts.occupants.get(to) : undefined;
    const store = () => this.table.set(ticket.id, ticket);
    if (reader) this.parts.inbox.tell(reader, news, store);
    else store();
    if (reader) this.parts.inbox.rouse(reader, actor);
    this.byId.set(ticket.id, ticket);
    this.emit('changed');
    return ticket;
  }

  private forgetDisbanded(): void {
    const groups = new Set(this.all().map(({ group }) => group));
    const gone = [...groups].filter((group) => !this.parts.teams.exists(group));
    for (const { id } of this.all().filter(({ group }) => gone.includes(group))) {
      this.table.delete(id);
      this.byId.delete(id);
    }
    if (gone.length > 0) this.emit('changed');
  }
}
