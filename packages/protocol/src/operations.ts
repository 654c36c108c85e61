// Each HTTP operation, defined once. The server's routes, the typed client and the OpenAPI document follow from it.

import * as z from 'zod';
import { accessOperations } from './access-operations.ts';
import * as agents from './agents.ts';
import { historyOperations } from './history-operations.ts';
import { done, type Operation, named as session } from './operation.ts';
import { flag, label, newSessionSchema, sessionSchema } from './schemas.ts';
import { serverOperations } from './server-operations.ts';
import { sharingOperations } from './sharing-operations.ts';
import { teamOperations } from './team-operations.ts';
import { workOperations } from './work-operations.ts';

const message = z.object({ id: z.string().describe("A message's id") });

export const operations = {
  ...serverOperations,
  ...accessOperations,
  ...sharingOperations,

  'GET /sessions': {
    summary: 'List sessions, oldest first',
    guests: 'view',
    agents: 'any',
    query: z.object({ filter: z.string().optional() }),
    response: z.array(sessionSchema),
  },
  'POST /sessions': { summary: 'Start a session', body: newSessionSchema, response: sessionSchema },
  'GET /sessions/:id': {
    summary: 'Show a session',
    guests: 'view',
    agents: 'read',
    params: session,
    response: sessionSchema,
  },
  'PATCH /sessions/:id': {
    summary: 'Rename a session, pin it, mute it, or mark it as seen',
    params: session,
    body: z.object({
      name: label.optional(),
      pinned: z.boolean().optional(),
      muted: z.boolean().optional(),
      unseen: z.boolean().optional(),
    }),
    response: sessionSchema,
  },
  'POST /order': {
    summary: 'Put sessions in this order, in the places that they now have among all others',
    body: z.object({ ids: z.array(z.string()).max(10_000) }),
    response: z.array(sessionSchema),
  },
  'POST /sessions/:id/shell': {
    summary: "Start a shell, or a command, in a session's folder",
    params: session,
    body: newSessionSchema.omit({ cwd: true }),
    response: sessionSchema,
  },
  'POST /sessions/:id/stop': {
    summary: 'End the whole process tree',
    agents: 'control',
    params: session,
    response: sessionSchema,
  },
  'POST /sessions/:id/respawn': {
    summary: 'Start an ended session again',
    agents: 'control',
    params: session,
    query: z.object({
      fresh: flag.describe("Begin a new conversation, in place of an agent's last"),
      force: flag.describe('Stop it first if it is alive'),
    }),
    response: sessionSchema,
  },
  'POST /sessions/:id/keys': {
    summary: 'Type raw input',
    guests: 'drive',
    params: session,
    body: z.object({
      keys: z.array(z.string()).optional().describe('Key names (Enter, C-c) or text'),
      bytes: z.base64().optional().describe('Typed after the keys'),
    }),
    response: done,
  },
  ...historyOperations,

  'GET /profiles': {
    summary: 'List the agents that can be dispatched',
    agents: 'any',
    response: z.array(agents.profileInfoSchema),
  },
  'POST /profiles/:name/install': {
    summary: 'Install the extension through which an agent runs hooks',
    params: z.object({ name: z.string() }),
    response: z.object({ path: z.string() }),
  },
  'GET /offers': {
    summary: 'List the subagents and skills that agents would have in a folder',
    query: agents.dispatchSchema.pick({ repo: true, cwd: true }),
    response: z.array(agents.offerSchema),
  },
  'POST /uploads': {
    summary: 'Store a file, for a dispatch or a message to name',
    query: z.object({ name: z.string().max(1000) }),
    takesBytes: true,
    response: agents.uploadSchema,
  },
  'POST /agents': { summary: 'Dispatch an agent', agents: 'any', body: agents.dispatchSchema, response: sessionSchema },
  'GET /sessions/:id/explanation': {
    summary: 'Show the evidence for the state, and why messages are held',
    agents: 'read',
    params: session,
    response: agents.explanationSchema,
  },
  'POST /sessions/:id/answer': {
    summary: 'Answer one dialog, and check that it closed',
    guests: 'approve',
    params: session,
    body: agents.answerSchema,
    response: sessionSchema,
  },
  'POST /sessions/:id/interrupt': {
    summary: 'End the present turn',
    guests: 'drive',
    agents: 'control',
    params: session,
    response: sessionSchema,
  },
  'POST /sessions/:id/messages': {
    summary: 'Queue a message',
    guests: 'drive',
    agents: 'read',
    params: session,
    body: agents.newMessageSchema,
    response: agents.messageSchema,
  },
  'GET /sessions/:id/messages': {
    summary: 'List an inbox, oldest first',
    guests: 'view',
    agents: 'read',
    params: session,
    response: z.array(agents.messageSchema),
  },
  'GET /messages/:id/receipts': {
    summary: 'Follow a message: as it is now, and at each change until it is done',
    guests: 'view',
    agents: 'any',
    params: message,
    response: { lines: agents.messageSchema },
  },
  'POST /messages/:id/cancel': {
    summary: 'Withdraw a queued message',
    guests: 'drive',
    agents: 'any',
    params: message,
    response: agents.messageSchema,
  },
  'POST /messages/:id/release': {
    summary: 'Deliver a held message in spite of a draft, a missing input box or a usage limit',
    params: message,
    response: agents.messageSchema,
  },

  ...teamOperations,
  ...workOperations,
} as const satisfies Record<string, Operation>;

export type Operations = typeof operations;
export type OperationName = keyof Operations;

type Side = 'input' | 'output';

type Part<Name extends OperationName, Key extends string, Of extends Side> =
  Operations[Name] extends Record<Key, infer Schema extends z.ZodType>
    ? { [K in Key]: Of extends 'output' ? z.output<Schema> : Defaulted<Schema> }
    : unknown;

/** Typed values, with those that have a default left optional. */
type Defaulted<Schema extends z.ZodType> = {
  [Field in keyof z.input<Schema>]: z.output<Schema>[Field & keyof z.output<Schema>];
};

/** A request as a client gives it (`input`), or as its handler gets it. */
export type RequestOf<Name extends OperationName, Of extends Side = 'output'> = Part<Name, 'params', Of> &
  Part<Name, 'query', Of> &
  Part<Name, 'body', Of> &
  (Operations[Name] extends { takesBytes: true } ? { body: Uint8Array<ArrayBuffer> } : unknown);

export type ResponseOf<Name extends OperationName, Chunk> = Operations[Name]['response'] extends infer Response
  ? Response extends z.ZodType
    ? z.output<Response>
    : AsyncIterable<Response extends { lines: infer Line extends z.ZodType } ? z.output<Line> : Chunk>
  : never;
