// What was said and done in an agent's conversation, as the API carries it.

import * as z from 'zod';
import { messageSchema } from './agents.ts';
import { MAX_ENTRIES } from './limits.ts';
import { timestamp } from './schemas.ts';

const stamp = { id: z.string(), time: timestamp };

const entrySchema = z
  .discriminatedUnion('type', [
    z.object({
      type: z.literal('prompt'),
      ...stamp,
      text: z.string(),
      sender: messageSchema.shape.sender.nullable().describe('Null for what was typed in its terminal'),
    }),
    z.object({ type: z.literal('reply'), ...stamp, text: z.string().describe('Markdown, as the model wrote it') }),
    z.object({ type: z.literal('notice'), ...stamp, text: z.string().describe('An error or an interruption') }),
    z.object({
      type: z.literal('tool'),
      ...stamp,
      name: z.string(),
      target: z.string().describe('Its command, file or address, if it has one'),
      input: z.string(),
      output: z.string().nullable().describe('Null until it ends, and where the agent keeps no transcript'),
      failed: z.boolean(),
    }),
  ])
  .meta({ id: 'Entry' });

export const conversationQuery = z.object({
  limit: z.coerce.number<number>().int().min(1).max(MAX_ENTRIES).default(200).describe('Only the last so many'),
});

export const conversationSchema = z.object({
  entries: z.array(entrySchema).describe('Oldest first'),
  hasEarlier: z.boolean(),
  source: z.enum(['transcript', 'hooks', 'inbox']).describe('The fullest that there is'),
});

export const recapSchema = z.object({
  since: timestamp.describe('When a client that could type last left, or else when the session was made'),
  text: z.string().nullable().describe('What has happened since, in a line; null if nothing has'),
});

export type Entry = z.infer<typeof entrySchema>;
export type Conversation = z.infer<typeof conversationSchema>;
