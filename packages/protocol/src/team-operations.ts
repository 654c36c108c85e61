// The API operations on background processes, tickets and go-ahead questions.

import * as z from 'zod';
import { idParams, type Operation } from './operation.ts';
import * as processes from './processes.ts';
import { TICKET_STATUSES } from './states.ts';
import * as teams from './teams.ts';

const processParams = z.object({ id: z.string().describe("A process's id, or its name") });
const ticketParams = z.object({ id: z.string().describe("A ticket's id, such as T3") });
const askParams = z.object({ id: z.string().describe("A question's id") });
const sessionFilter = z.object({ session: z.string().optional().describe('List only the items of this session') });

const ticketOperation = { agents: 'any', params: ticketParams, response: teams.ticketSchema } as const;

export const teamOperations = {
  'POST /processes': {
    summary: 'Start a background process; the session that owns it is woken when it ends',
    scope: 'machine',
    agents: 'any',
    body: processes.newProcessSchema,
    response: processes.processSchema,
  },
  'GET /processes': {
    summary: 'List background processes, oldest first',
    scope: 'all',
    agents: 'any',
    query: sessionFilter,
    response: z.array(processes.processSchema),
  },
  'GET /processes/:id': {
    summary: 'Show a process',
    scope: 'item',
    agents: 'any',
    params: processParams,
    response: processes.processSchema,
  },
  'GET /processes/:id/output': {
    summary: "Read part of a process's stdout or stderr log",
    scope: 'item',
    agents: 'any',
    params: processParams,
    query: processes.outputQuery,
    response: processes.outputSchema,
  },
  'POST /processes/:id/kill': {
    summary: 'Kill a process and everything that it started',
    scope: 'item',
    agents: 'any',
    params: processParams,
    response: processes.processSchema,
  },

  'POST /tickets': {
    summary: 'Create a ticket, and tell its assignee',
    scope: 'machine',
    agents: 'any',
    body: teams.newTicketSchema,
    response: teams.ticketSchema,
  },
  'GET /tickets': {
    summary: 'List tickets, oldest first',
    scope: 'all',
    agents: 'any',
    query: z.object({ group: z.string().optional(), status: z.enum(TICKET_STATUSES).optional() }),
    response: z.array(teams.ticketSchema),
  },
  'GET /tickets/:id': { summary: 'Show a ticket', scope: 'item', ...ticketOperation },
  'POST /tickets/:id/assign': {
    summary: 'Assign a ticket to an agent',
    scope: 'item',
    body: teams.newTicketSchema.pick({ assignee: true }).required(),
    ...ticketOperation,
  },
  'POST /tickets/:id/report': {
    summary: 'Report a ticket as done',
    scope: 'item',
    body: z.object({
      evidence: teams.ticketText.describe('Evidence that the work is done: commands and their results, files, commits'),
    }),
    ...ticketOperation,
  },
  'POST /tickets/:id/verify': {
    summary: 'Verify a ticket and close it',
    scope: 'item',
    body: z.object({ note: teams.ticketText.optional().describe('How the work was checked') }),
    ...ticketOperation,
  },
  'POST /tickets/:id/reopen': {
    summary: 'Reopen a ticket, and tell its assignee',
    scope: 'item',
    body: z.object({ reason: teams.ticketText.optional().describe('What remains to be done') }),
    ...ticketOperation,
  },

  'POST /sessions/:id/asks': {
    summary: 'Ask a person for a go-ahead',
    scope: 'session',
    agents: 'self',
    params: idParams,
    body: teams.newAskSchema,
    response: teams.askSchema,
  },
  'GET /asks': {
    summary: 'List go-ahead questions, oldest first',
    scope: 'all',
    agents: 'any',
    query: sessionFilter,
    response: z.array(teams.askSchema),
  },
  'GET /asks/:id': {
    summary: 'Show a go-ahead question and its answer',
    scope: 'item',
    agents: 'any',
    params: askParams,
    response: teams.askSchema,
  },
  'POST /asks/:id/verdict': {
    summary: 'Approve or deny a go-ahead question',
    scope: 'item',
    params: askParams,
    body: teams.askAnswerSchema,
    response: teams.askSchema,
  },
} as const satisfies Record<string, Operation>;
