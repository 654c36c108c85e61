// API schemas for an agent's conversation: prompts, replies and tool calls.

import * as z from 'zod';
import { messageSchema } from './agents.ts';
import { MAX_ENTRIES, MAX_SAVED_CONVERSATIONS } from './limits.ts';
import { newSessionSchema, timestamp } from './schemas.ts';

const idAndTime = { id: z.string(), time: timestamp };

const entrySchema = z
  .discriminatedUnion('type', [
    z.object({
      type: z.literal('prompt'),
      ...idAndTime,
      text: z.string(),
      sender: messageSchema.shape.sender
        .nullable()
        .describe("Null if the prompt was typed directly in the agent's terminal"),
    }),
    z.object({ type: z.literal('reply'), ...idAndTime, text: z.string().describe('Markdown, as the model wrote it') }),
    z.object({ type: z.literal('notice'), ...idAndTime, text: z.string().describe('An error or an interruption') }),
    z.object({
      type: z.literal('tool'),
      ...idAndTime,
      name: z.string(),
      target: z.string().describe('The command, file or URL that the tool acts on, if any'),
      input: z.string(),
      output: z
        .string()
        .nullable()
        .describe('Null until the call ends, and always null if the agent keeps no transcript'),
      failed: z.boolean(),
    }),
  ])
  .meta({ id: 'Entry' });

export const conversationQuery = z.object({
  limit: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(MAX_ENTRIES)
    .default(200)
    .describe('Return only this many entries, from the end'),
});

export const conversationSchema = z.object({
  entries: z.array(entrySchema).describe('Oldest first'),
  hasEarlier: z.boolean(),
  source: z
    .enum(['transcript', 'hooks', 'inbox'])
    .describe('Where the entries come from; roam uses the most complete source available'),
});

export const recapSchema = z.object({
  since: timestamp.describe('When the last client that could type detached, or else when the session was created'),
  text: z
    .string()
    .nullable()
    .describe('One line on what the agent needs and what it has done since then, or null if nothing has happened'),
});

export const savedConversationsQuery = z.object({
  agent: z.string().optional().describe("List only this profile's conversations"),
  env: newSessionSchema.shape.env.describe(
    "The environment that the dispatch will have, which can say where agents save conversations. Defaults to the login shell's",
  ),
});

const savedConversationSchema = z
  .object({
    id: z.string().describe("The value for a dispatch's `resume`"),
    agent: z.string().describe('The profile that can resume it'),
    cwd: z.string().describe('The folder that the agent worked in'),
    title: z.string().describe('The start of the first prompt, as one line'),
    updatedAt: timestamp,
    inRepository: z.boolean().describe('Whether the folder is in a git repository, which `copyChanges` needs'),
    openElsewhere: z
      .enum(['yes', 'maybe', 'no'])
      .describe('Whether another process has it open. Unless this is `no`, a dispatch that resumes it needs `force`'),
  })
  .meta({ id: 'SavedConversation' });

export const savedConversationsSchema = z.object({
  conversations: z
    .array(savedConversationSchema)
    .describe(`Newest first, and at most ${MAX_SAVED_CONVERSATIONS} for each profile`),
  warnings: z.array(z.string()).describe("Why some agents' conversations could not be read"),
});

export type SavedConversationsQuery = z.infer<typeof savedConversationsQuery>;
export type SavedConversation = z.infer<typeof savedConversationSchema>;
export type SavedConversations = z.infer<typeof savedConversationsSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Conversation = z.infer<typeof conversationSchema>;
