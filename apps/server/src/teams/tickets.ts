import { EventEmitter } from 'node:events';
import { inQuotes, quoted, whoIs } from '@roam/agents/message-text';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Ticket, TicketEvent } from '@roam/protocol/teams';
import type { Statement } from 'better-sqlite3';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { decodeRecord } from '../platform/database/records/json-tables.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import type { Teams } from './teams.ts';

const MAX_TICKETS_PER_GROUP = 1000;
const MAX_EVENTS_PER_TICKET = 200;

const STATUS_AFTER = {
  created: 'open',
  assigned: 'open',
  reported: 'reported',
  verified: 'closed',
  reopened: 'open',
} as const;

const HOW_TO_REPORT = 'When it is done, call ticket_report with your evidence.';
const HOW_TO_VERIFY = 'Check it, and then call ticket_verify or ticket_reopen.';

/** Who has to act after this event, and what they are told. */
function noticeAfter(
  ticket: Ticket,
  { actor, action, text }: TicketEvent,
): { to?: string | null; text: string } | undefined {
  const { id, title, author, assignee } = ticket;
  const name = `ticket ${id}, ${inQuotes(title)},`;
  const compose = (headline: string, quote: string, nextStep: string) =>
    [headline, quote && quoted(quote), nextStep].filter(Boolean).join('\n');
  switch (action) {
    case 'verified':
      return undefined;
    case 'reported':
      return {
        to: author.id,
        text: compose(`Your ${name} was reported done by ${whoIs(actor)}. The evidence:`, text, HOW_TO_VERIFY),
      };
    case 'reopened':
      return { to: assignee?.id, text: compose(`Your ${name} was reopened by ${whoIs(actor)}.`, text, HOW_TO_REPORT) };
    default:
      return {
        to: assignee?.id,
        text: compose(`The ${name} was given to you by ${whoIs(actor)}.`, ticket.text, HOW_TO_REPORT),
      };
  }
}

interface TicketsDeps {
  database: Database;
  agents: AgentRegistry;
  inbox: Inbox;
  teams: Teams;
  clock: Clock;
}

const numberOf = (id: string) => Number(id.slice(1));

/**
 * The tickets of all groups. A group's tickets are put aside while all of its sessions are archived, and are deleted when
 * its last session is removed.
 */
export class Tickets extends EventEmitter<{ changed: [] }> {
  private readonly byId = new Map<string, Ticket>();
  private readonly loadedGroups = new Set<string>();
  private readonly selectGroup: Statement<[string], string>;
  private readonly selectLastId: Statement<[], string>;
  private readonly table: KeyedTable<Ticket>;
  private readonly deps: TicketsDeps;

  constructor(deps: TicketsDeps) {
    super();
    this.deps = deps;
    this.table = keyedTable(deps.database, 'tickets');
    const { database, agents } = deps;
    const select = <Parameters extends unknown[]>(sql: string) => database.prepare<Parameters, string>(sql).pluck();
    this.selectGroup = select<[string]>(`SELECT value FROM tickets WHERE value ->> '$.group' = ?`);
    this.selectLastId = select<[]>('SELECT key FROM tickets ORDER BY rowid DESC LIMIT 1');
    agents.onEach(({ session }) => session.isArchived || this.load(session.record.group));
    agents.on('unlisted', ({ session }) => this.unloadIfEmpty(session.record.group));
    agents.on('removed', ({ session }) => this.deleteIfOrphaned(session.record.group));
    // A server may have been killed just after it removed a group's last session.
    for (const group of select<[]>(`SELECT DISTINCT value ->> '$.group' FROM tickets`).all())
      this.deleteIfOrphaned(group);
  }

  /** Oldest first. Each assignee has its current name. */
  all(): Ticket[] {
    const tickets = [...this.byId.values()].sort((a, b) => numberOf(a.id) - numberOf(b.id));
    return tickets.map((ticket) => {
      const session = this.deps.agents.get(ticket.assignee?.id ?? '')?.session;
      return session ? { ...ticket, assignee: { id: session.id, name: session.name } } : ticket;
    });
  }

  /** The tickets that are assigned to this session, and are not closed. */
  assignedTo(sessionId: string): Ticket[] {
    return this.all().filter(({ assignee, status }) => assignee?.id === sessionId && status !== 'closed');
  }

  create(fields: Pick<Ticket, 'group' | 'title' | 'text' | 'assignee'>, author: Actor): Ticket {
    if (!this.hasListedSession(fields.group))
      throw new RoamError(
        'bad-request',
        `All sessions of the group "${fields.group}" are archived.`,
        'Unarchive one first.',
      );
    this.load(fields.group);
    if (this.all().filter(({ group }) => group === fields.group).length >= MAX_TICKETS_PER_GROUP)
      throw new RoamError(
        'limit-reached',
        `The group has ${MAX_TICKETS_PER_GROUP} tickets already.`,
        'Use a new group for further tickets.',
      );
    const id = `T${numberOf(this.selectLastId.get() ?? 'T0') + 1}`;
    const ticket: Ticket = { id, ...fields, status: 'open', author, history: [], createdAt: this.deps.clock.nowIso() };
    return this.addEvent(ticket, author, 'created');
  }

  /** Adds an event to the ticket's history, sets its status, and tells the agent that has to act next. */
  addEvent(before: Ticket, actor: Actor, action: TicketEvent['action'], text = ''): Ticket {
    const { agents, inbox, clock } = this.deps;
    if (before.history.length >= MAX_EVENTS_PER_TICKET && actor.kind === 'agent')
      throw new RoamError(
        'limit-reached',
        `${before.id} has reached the limit of ${MAX_EVENTS_PER_TICKET} updates.`,
        'Make a new ticket.',
      );
    const event = { time: clock.nowIso(), actor, action, text };
    const ticket = { ...before, status: STATUS_AFTER[action], history: [...before.history, event] };
    const store = () => this.table.set(ticket.id, ticket);

    const notice = noticeAfter(ticket, event);
    const recipient = notice?.to && notice.to !== actor.id ? agents.get(notice.to) : undefined;
    if (notice && recipient) {
      inbox.sendNotice(recipient, notice.text, store);
      inbox.restartIfAllowed(recipient, actor);
    } else {
      store();
    }
    const former = this.byId.get(ticket.id)?.assignee;
    this.byId.set(ticket.id, ticket);
    this.emit('changed');
    if (former && former.id !== ticket.assignee?.id) this.tellFormerAssignee(former.id, ticket, actor);
    return ticket;
  }

  /** Otherwise two agents would do the same work. A stopped agent is not started for this, and reads it when it resumes. */
  private tellFormerAssignee(sessionId: string, { id, title, assignee }: Ticket, actor: Actor): void {
    const former = sessionId === actor.id ? undefined : this.deps.agents.get(sessionId);
    if (!former || !assignee) return;
    const news = `Your ticket ${id}, ${inQuotes(title)}, was given to ${inQuotes(assignee.name)} by ${whoIs(actor)}.`;
    this.deps.inbox.sendNotice(former, `${news}\nIt is no longer yours, so stop working on it.`);
  }

  private hasListedSession(group: string): boolean {
    return this.deps.agents.all().some(({ session }) => session.record.group === group);
  }

  private storedIn(group: string): Ticket[] {
    return this.selectGroup.all(group).map((json) => decodeRecord('tickets', json));
  }

  private load(group: string | null): void {
    if (group === null || this.loadedGroups.has(group)) return;
    this.loadedGroups.add(group);
    const tickets = this.storedIn(group);
    for (const ticket of tickets) this.byId.set(ticket.id, ticket);
    if (tickets.length > 0) this.emit('changed');
  }

  private unloadIfEmpty(group: string | null): void {
    if (group === null || this.hasListedSession(group)) return;
    this.loadedGroups.delete(group);
    const tickets = this.all().filter((ticket) => ticket.group === group);
    for (const { id } of tickets) this.byId.delete(id);
    if (tickets.length > 0) this.emit('changed');
  }

  private deleteIfOrphaned(group: string | null): void {
    if (group !== null && !this.deps.teams.groupExists(group))
      for (const { id } of this.storedIn(group)) this.table.delete(id);
  }
}
