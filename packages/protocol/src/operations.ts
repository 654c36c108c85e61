// Every HTTP operation is defined once, here or in a `*-operations.ts` file. The server's routes, the typed client and
// the OpenAPI document are all derived from these definitions.

import * as z from 'zod';
import { accessOperations } from './access-operations.ts';
import * as agents from './agents.ts';
import { archiveOperations } from './archive-operations.ts';
import { savedConversationsQuery, savedConversationsSchema } from './conversation.ts';
import { historyOperations } from './history-operations.ts';
import { machineOperations } from './machine-operations.ts';
import { moveOperations } from './move-operations.ts';
import { emptyResponse, idParams, type Operation } from './operation.ts';
import { displayName, newSessionSchema, onField, queryFlag, sessionSchema } from './schemas.ts';
import { serverOperations } from './server-operations.ts';
import { sharingOperations } from './sharing-operations.ts';
import { teamOperations } from './team-operations.ts';
import { turnOperations } from './turn-operations.ts';
import { workOperations } from './work-operations.ts';

const messageParams = z.object({ id: z.string().describe("A message's id") });

export const operations = {
  ...serverOperations,
  ...accessOperations,
  ...sharingOperations,

  'GET /sessions': {
    summary: 'List sessions, oldest first',
    scope: 'all',
    guests: 'view',
    agents: 'any',
    query: z.object({ filter: z.string().optional() }),
    response: z.array(sessionSchema),
  },
  'POST /sessions': { summary: 'Start a session', scope: 'machine', body: newSessionSchema, response: sessionSchema },
  'GET /sessions/:id': {
    summary: 'Show a session',
    scope: 'session',
    guests: 'view',
    agents: 'read',
    params: idParams,
    response: sessionSchema,
  },
  'PATCH /sessions/:id': {
    summary: 'Rename a session, pin it, mute it, or mark it as seen',
    scope: 'session',
    allowsArchived: true,
    params: idParams,
    body: z.object({
      name: displayName.optional(),
      pinned: z.boolean().optional(),
      muted: z.boolean().optional(),
      unseen: z.boolean().optional(),
    }),
    response: sessionSchema,
  },
  'POST /order': {
    summary: 'Reorder these sessions among the positions that they now occupy; other sessions do not move',
    scope: 'all',
    body: z.object({ ids: z.array(z.string()).max(10_000) }),
    response: z.array(sessionSchema),
  },
  'POST /sessions/:id/shell': {
    summary: "Start a shell, or a command, in a session's folder",
    scope: 'session',
    params: idParams,
    body: newSessionSchema.omit({ cwd: true, on: true, from: true }),
    response: sessionSchema,
  },
  'POST /sessions/:id/stop': {
    summary: 'Stop a session and every process that it started',
    scope: 'session',
    agents: 'control',
    params: idParams,
    response: sessionSchema,
  },
  'POST /sessions/:id/respawn': {
    summary: 'Start an ended session again',
    scope: 'session',
    agents: 'control',
    params: idParams,
    query: z.object({
      fresh: queryFlag.describe("Start a new conversation instead of resuming the agent's last conversation"),
      force: queryFlag.describe('Stop the session first if it is running'),
    }),
    response: sessionSchema,
  },
  'POST /sessions/:id/keys': {
    summary: 'Type raw input',
    scope: 'session',
    guests: 'drive',
    params: idParams,
    body: z.object({
      keys: z.array(z.string()).optional().describe('Key names (Enter, C-c) or text'),
      bytes: z.base64().optional().describe('Raw bytes to type after the keys'),
    }),
    response: emptyResponse,
  },
  ...historyOperations,

  'GET /profiles': {
    summary: 'List the agents that can be dispatched',
    scope: 'machine',
    agents: 'any',
    query: agents.profilesQuery,
    response: z.array(agents.profileInfoSchema),
  },
  'POST /profiles/:name/install': {
    summary: 'Install the extension through which an agent runs hooks',
    scope: 'machine',
    params: z.object({ name: z.string() }),
    query: z.object({ on: onField }),
    response: z.object({ path: z.string() }),
  },
  'GET /offers': {
    summary: 'List the subagents and skills that agents would have in a folder',
    scope: 'machine',
    query: agents.dispatchSchema.pick({ repo: true, cwd: true, on: true }),
    response: z.array(agents.offerSchema),
  },
  // This changes nothing. It is a POST because an environment holds secrets, which do not belong in a URL.
  'POST /conversations/search': {
    summary: 'List the conversations that agents have saved and that no session has, which a dispatch can adopt',
    scope: 'machine',
    body: savedConversationsQuery.extend({ on: onField }),
    response: savedConversationsSchema,
  },
  'POST /uploads': {
    summary: 'Upload a file that a dispatch or a message can then refer to',
    scope: 'here',
    query: z.object({ name: z.string().max(1000) }),
    takesBytes: true,
    response: agents.uploadSchema,
  },
  'POST /agents': {
    summary: 'Dispatch an agent',
    scope: 'machine',
    agents: 'any',
    body: agents.dispatchSchema,
    response: sessionSchema,
  },
  'GET /sessions/:id/explanation': {
    summary: 'Show the evidence for the state, and why messages are held',
    scope: 'session',
    agents: 'read',
    params: idParams,
    response: agents.explanationSchema,
  },
  'POST /sessions/:id/answer': {
    summary: 'Answer one dialog, and check that it closed',
    scope: 'session',
    guests: 'approve',
    params: idParams,
    body: agents.answerSchema,
    response: sessionSchema,
  },
  'POST /sessions/:id/interrupt': {
    summary: "Interrupt the agent's current turn",
    scope: 'session',
    guests: 'drive',
    agents: 'control',
    params: idParams,
    response: sessionSchema,
  },
  'POST /sessions/:id/messages': {
    summary: 'Queue a message',
    scope: 'session',
    guests: 'drive',
    agents: 'read',
    params: idParams,
    body: agents.newMessageSchema,
    response: agents.messageSchema,
  },
  'GET /sessions/:id/messages': {
    summary: "List the messages in a session's inbox, oldest first",
    scope: 'session',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: agents.messagesQuery,
    response: z.array(agents.messageSchema),
  },
  'GET /messages/:id/receipts': {
    summary: "Stream a message's current status, and then each change until the message is done",
    scope: 'item',
    guests: 'view',
    agents: 'any',
    params: messageParams,
    response: { lines: agents.messageSchema },
  },
  'POST /messages/:id/cancel': {
    summary: 'Withdraw a queued message',
    scope: 'item',
    guests: 'drive',
    agents: 'any',
    params: messageParams,
    response: agents.messageSchema,
  },
  'POST /messages/:id/release': {
    summary: 'Deliver a held message in spite of a draft, a missing input box or a usage limit',
    scope: 'item',
    params: messageParams,
    response: agents.messageSchema,
  },

  ...teamOperations,
  ...workOperations,
  ...turnOperations,
  ...archiveOperations,
  ...machineOperations,
  ...moveOperations,
} as const satisfies Record<string, Operation>;

export type Operations = typeof operations;
export type OperationName = keyof Operations;

type Direction = 'input' | 'output';

type Part<Name extends OperationName, Key extends string, Which extends Direction> =
  Operations[Name] extends Record<Key, infer Schema extends z.ZodType>
    ? { [K in Key]: Which extends 'output' ? z.output<Schema> : WithOptionalDefaults<Schema> }
    : unknown;

/** A schema's parsed values, except that fields with a default stay optional. */
type WithOptionalDefaults<Schema extends z.ZodType> = {
  [Field in keyof z.input<Schema>]: z.output<Schema>[Field & keyof z.output<Schema>];
};

/** An operation's request, as a client passes it (`input`) or as the server's handler receives it (`output`). */
export type RequestOf<Name extends OperationName, Which extends Direction = 'output'> = Part<Name, 'params', Which> &
  Part<Name, 'query', Which> &
  Part<Name, 'body', Which> &
  (Operations[Name] extends { takesBytes: true } ? { body: Uint8Array<ArrayBuffer> } : unknown);

export type ResponseOf<Name extends OperationName, Chunk> = Operations[Name]['response'] extends infer Response
  ? Response extends z.ZodType
    ? z.output<Response>
    : AsyncIterable<Response extends { lines: infer Line extends z.ZodType } ? z.output<Line> : Chunk>
  : never;
