// API schemas for an agent's conversation: prompts, replies and tool calls.

import * as z from 'zod';
import { messageSchema } from './agents.ts';
import { MAX_ENTRIES, MAX_SAVED_CONVERSATIONS } from './limits.ts';
import { newSessionSchema, queryFlag, timestamp } from './schemas.ts';

/** A prompt, a reply, and a tool call's input and output are each stored up to this many characters. */
export const MAX_STORED_TEXT = 1_000_000;

const idAndTime = { id: z.string(), time: timestamp };

const promptSchema = z.object({
  type: z.literal('prompt'),
  ...idAndTime,
  text: z.string(),
  sender: messageSchema.shape.sender
    .nullable()
    .describe("Null if the prompt was typed directly in the agent's terminal"),
});
const replySchema = z.object({
  type: z.literal('reply'),
  ...idAndTime,
  text: z.string().describe('Markdown, as the model wrote it'),
});
const noticeSchema = z.object({
  type: z.literal('notice'),
  ...idAndTime,
  text: z.string().describe('An error or an interruption'),
});
const toolSchema = z.object({
  type: z.literal('tool'),
  ...idAndTime,
  name: z.string(),
  target: z.string().describe('The command, file or URL that the tool acts on, if any'),
  input: z.string(),
  output: z.string().nullable().describe('Null until the call ends, and always null if the agent keeps no transcript'),
  failed: z.boolean(),
  isShortened: z.boolean().optional().describe('The middle of the input or output is left out. `whole` gives it'),
});

/** An entry before it has a place in a stored conversation. */
export const entryContentSchema = z.discriminatedUnion('type', [promptSchema, replySchema, noticeSchema, toolSchema]);

const placed = { position: z.int().describe("The entry's place in the conversation. Positions rise, with gaps") };

const entrySchema = z
  .discriminatedUnion('type', [
    promptSchema.extend(placed),
    replySchema.extend(placed),
    noticeSchema.extend(placed),
    toolSchema.extend(placed),
  ])
  .meta({ id: 'Entry' });

const count = z.coerce.number<number>().int().min(0);
const cursor = z.string().regex(/^\w+\.\d{1,15}\.\d{1,15}$/, 'must be the `cursor` of an earlier response');
const whole = queryFlag.describe("Do not shorten tool calls' input and output");

export const conversationQuery = z.object({
  limit: count.min(1).max(MAX_ENTRIES).default(200).describe('Return only this many entries, from the end'),
  before: count.optional().describe('Return the entries before this position'),
  around: count.optional().describe('Return the entries on both sides of this position'),
  whole,
});

export const conversationSchema = z.object({
  entries: z.array(entrySchema).describe('Oldest first'),
  hasEarlier: z.boolean(),
  hasLater: z.boolean(),
  isAroundUndone: z.boolean().optional().describe('The entry at `around` is left out, because a rewind has undone it'),
  source: z
    .enum(['transcript', 'hooks', 'inbox'])
    .describe('Where the latest entries come from; roam uses the most complete source available'),
  cursor: z.string().describe('Asks for what has changed since this response, and for the entries after it'),
});

export const conversationUpdateQuery = z.object({
  cursor,
  limit: count.max(MAX_ENTRIES).default(200).describe('Add at most this many later entries'),
});

export const conversationStreamQuery = z.object({
  cursor: cursor.optional().describe('Go on from an earlier response. Without it, the stream has every entry'),
  last: count.optional().describe('Without a cursor, begin with only this many entries, from the end'),
  follow: queryFlag.describe('Keep sending changes, until the session has ended'),
  whole,
});

export const conversationUpdateSchema = z
  .object({
    entries: z.array(entrySchema).describe('New and changed entries, in the order of their positions'),
    removed: z
      .array(z.int())
      .describe('The positions of entries that a rewind has undone, or that a fuller version of their turn replaces'),
    hasUndone: z.boolean().describe('A rewind is the reason for some of `removed`'),
    isReset: z.boolean().describe('The cursor was from another copy of the conversation, so drop all earlier entries'),
    hasMoreChanges: z.boolean().describe('More of the earlier entries have changed'),
    hasLater: z.boolean(),
    cursor: z.string(),
  })
  .meta({ id: 'ConversationUpdate' });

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
export type EntryContent = z.infer<typeof entryContentSchema>;
export type ConversationUpdate = z.infer<typeof conversationUpdateSchema>;
export type Entry = z.infer<typeof entrySchema>;
export type Conversation = z.infer<typeof conversationSchema>;
