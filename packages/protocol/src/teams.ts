// Tickets and go-ahead questions, as the API carries them.

import * as z from 'zod';
import { MAX_ASK_LENGTH, MAX_TICKET_LENGTH } from './limits.ts';
import { actorSchema, label, sessionNameSchema, timestamp } from './schemas.ts';
import { TICKET_STATUSES } from './states.ts';

const prose = (most: number) =>
  z.string().trim().min(1, 'must not be empty').max(most, `must be at most ${most} characters`);

export const ticketText = prose(MAX_TICKET_LENGTH);

export const newTicketSchema = z.object({
  title: label.describe('One line'),
  text: ticketText.optional().describe('What to do, and how its author will check it'),
  assignee: z.string().optional().describe("An agent's id or name"),
  group: label.optional().describe("The author's or the assignee's by default"),
});

const ticketEventSchema = z.object({
  time: timestamp,
  actor: actorSchema,
  action: z.enum(['created', 'assigned', 'reported', 'verified', 'reopened']),
  text: z.string().describe("The evidence, the reason, a note, or the assignee's name"),
});

export const ticketSchema = z
  .object({
    id: z.string(),
    group: z.string(),
    title: z.string(),
    text: z.string(),
    status: z.enum(TICKET_STATUSES).describe('`reported` means said to be done, and not yet verified'),
    author: actorSchema,
    assignee: sessionNameSchema.nullable(),
    history: z.array(ticketEventSchema),
    createdAt: timestamp,
  })
  .meta({ id: 'Ticket' });

export const newAskSchema = z.object({
  text: prose(MAX_ASK_LENGTH).describe('What you want to do, with all that a person needs to decide'),
});

export const verdictSchema = z.object({
  approve: z.boolean(),
  note: prose(MAX_ASK_LENGTH).optional().describe('It goes to the asker with the verdict'),
});

export const askSchema = z
  .object({
    id: z.string(),
    session: sessionNameSchema,
    asker: actorSchema.describe('roam itself asks when it has paused an agent'),
    text: z.string(),
    status: z.enum(['open', 'approved', 'denied']),
    note: z.string().nullable(),
    answeredBy: actorSchema.nullable(),
    createdAt: timestamp,
    answeredAt: timestamp.nullable(),
  })
  .meta({ id: 'Ask' });

export type NewTicket = z.infer<typeof newTicketSchema>;
export type Ticket = z.infer<typeof ticketSchema>;
export type TicketEvent = z.infer<typeof ticketEventSchema>;
export type Ask = z.infer<typeof askSchema>;
export type AskVerdict = z.infer<typeof verdictSchema>;
