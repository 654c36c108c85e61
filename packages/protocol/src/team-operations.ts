// The operations on background processes, tickets and go-ahead questions.

import * as z from 'zod';
import { named, type Operation } from './operation.ts';
import * as processes from './processes.ts';
import { TICKET_STATUSES } from './states.ts';
import * as teams from './teams.ts';

const process = z.object({ id: z.string().describe("A process's id, or its name") });
const ticket = z.object({ id: z.string().describe("A ticket's id, such as T3") });
const ask = z.object({ id: z.string().describe("A question's id") });
const ofSession = z.object({ session: z.string().optional().describe('Only those of this session') });

const onTicket = { agents: 'any', params: ticket, response: teams.ticketSchema } as const;

export const teamOperations = {
  'POST /processes': {
    summary: 'Start a background process, whose end wakes its owner',
    agents: 'any',
    body: processes.newProcessSchema,
    response: processes.processSchema,
  },
  'GET /processes': {
    summary: 'List background processes, oldest first',
    agents: 'any',
    query: ofSession,
    response: z.array(processes.processSchema),
  },
  'GET /processes/:id': {
    summary: 'Show a process',
    agents: 'any',
    params: process,
    response: processes.processSchema,
  },
  'GET /processes/:id/output': {
    summary: "Read a part of one of a process's logs",
    agents: 'any',
    params: process,
    query: processes.outputQuery,
    response: processes.outputSchema,
  },
  'POST /processes/:id/kill': {
    summary: 'End a process and all that it started',
    agents: 'any',
    params: process,
    response: processes.processSchema,
  },

  'POST /tickets': {
    summary: 'Make a ticket, and tell its assignee',
    agents: 'any',
    body: teams.newTicketSchema,
    response: teams.ticketSchema,
  },
  'GET /tickets': {
    summary: 'List tickets, oldest first',
    agents: 'any',
    query: z.object({ group: z.string().optional(), status: z.enum(TICKET_STATUSES).optional() }),
    response: z.array(teams.ticketSchema),
  },
  'GET /tickets/:id': { summary: 'Show a ticket', ...onTicket },
  'POST /tickets/:id/assign': {
    summary: 'Hand a ticket to an agent',
    body: teams.newTicketSchema.pick({ assignee: true }).required(),
    ...onTicket,
  },
  'POST /tickets/:id/report': {
    summary: 'Report a ticket as done',
    body: z.object({
      evidence: teams.ticketText.describe('What shows it: commands and their results, files, commits'),
    }),
    ...onTicket,
  },
  'POST /tickets/:id/verify': {
    summary: 'Verify a ticket and close it',
    body: z.object({ note: teams.ticketText.optional().describe('How it was checked') }),
    ...onTicket,
  },
  'POST /tickets/:id/reopen': {
    summary: 'Reopen a ticket, and tell its assignee',
    body: z.object({ reason: teams.ticketText.optional().describe('What is still to do') }),
    ...onTicket,
  },

  'POST /sessions/:id/asks': {
    summary: 'Ask a person for a go-ahead',
    agents: 'self',
    params: named,
    body: teams.newAskSchema,
    response: teams.askSchema,
  },
  'GET /asks': {
    summary: 'List go-ahead questions, oldest first',
    agents: 'any',
    query: ofSession,
    response: z.array(teams.askSchema),
  },
  'GET /asks/:id': {
    summary: 'Look up a question and its verdict',
    agents: 'any',
    params: ask,
    response: teams.askSchema,
  },
  'POST /asks/:id/verdict': {
    summary: 'Give or refuse a go-ahead',
    params: ask,
    body: teams.verdictSchema,
    response: teams.askSchema,
  },
} as const satisfies Record<string, Operation>;
