// API schemas for tickets and go-ahead questions.

import * as z from 'zod';
import { MAX_ASK_LENGTH, MAX_TICKET_LENGTH } from './limits.ts';
import { actorSchema, displayName, sessionNameSchema, timestamp } from './schemas.ts';
import { TICKET_STATUSES } from './states.ts';

const textUpTo = (maxLength: number) =>
  z.string().trim().min(1, 'must not be empty').max(maxLength, `must be at most ${maxLength} characters`);

export const ticketText = textUpTo(MAX_TICKET_LENGTH);

export const newTicketSchema = z.object({
  title: displayName.describe('A one-line title'),
  text: ticketText.optional().describe("What to do, and how the ticket's author will check the result"),
  assignee: z.string().optional().describe("An agent's id or name"),
  group: displayName.optional().describe("The ticket's group. Defaults to the author's or the assignee's group"),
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
    status: z
      .enum(TICKET_STATUSES)
      .describe('`reported` means that the assignee says the work is done, and the author has not verified it yet'),
    author: actorSchema,
    assignee: sessionNameSchema.nullable(),
    history: z.array(ticketEventSchema),
    createdAt: timestamp,
  })
  .meta({ id: 'Ticket' });

export const newAskSchema = z.object({
  text: textUpTo(MAX_ASK_LENGTH).describe('What you want to do, with all that a person needs to decide'),
});

export const askAnswerSchema = z.object({
  approve: z.boolean(),
  note: textUpTo(MAX_ASK_LENGTH).optional().describe('A note that the asking agent receives with the answer'),
});

export const askSchema = z
  .object({
    id: z.string(),
    session: sessionNameSchema,
    asker: actorSchema.describe('Who asked. This is roam itself when it has paused an agent'),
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
export type AskAnswer = z.infer<typeof askAnswerSchema>;
