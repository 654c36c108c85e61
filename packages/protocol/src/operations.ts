// Each HTTP operation, defined once. The server's routes, the typed client and the OpenAPI document follow from it.

import * as z from 'zod';
import { accessOperations } from './access-operations.ts';
import * as agents from './agents.ts';
import * as conversation from './conversation.ts';
import * as history from './history.ts';
import { done, type Operation, named as session } from './operation.ts';
import * as repos from './repos.ts';
import { flag, label, newSessionSchema, sessionSchema } from './schemas.ts';
import { serverOperations } from './server-operations.ts';
import { teamOperations } from './team-operations.ts';
import { pullRequestSchema } from './work.ts';

const message = z.object({ id: z.string().describe("A message's id") });

export const operations = {
  ...serverOperations,
  ...accessOperations,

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
  'DELETE /sessions/:id': {
    summary: 'Remove a session, its history, and its worktree if no work would be lost',
    params: session,
    query: z.object({
      force: flag.describe('Stop it first if it is alive, and put unsaved work under a rescue ref'),
      keepWorktree: flag,
    }),
    response: repos.removedSchema,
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
  'GET /sessions/:id/screen': {
    summary: 'Read the screen',
    guests: 'view',
    agents: 'read',
    params: session,
    query: z.object({ ansi: flag, dim: flag.describe('In place of `ansi`: put dim text between <dim> and </dim>') }),
    response: z.object({
      lines: z.array(z.string()),
      cols: z.int(),
      rows: z.int(),
      cursor: z.object({ x: z.int(), y: z.int() }),
      draft: z.string().nullable().describe("What is typed in an agent's input box, if that is on screen"),
    }),
  },
  'GET /sessions/:id/logs': {
    summary: 'Read history and then the screen, as lines',
    guests: 'view',
    agents: 'read',
    params: session,
    query: history.linesQuery,
    response: { stream: 'text/plain' },
  },
  'GET /sessions/:id/lines': {
    summary: 'Read the same in pieces, after any of which a reader can resume',
    guests: 'view',
    agents: 'read',
    params: session,
    query: history.linesQuery,
    response: { lines: history.linesSchema },
  },
  'GET /sessions/:id/extent': {
    summary: 'Learn which rows there are, and which are new',
    guests: 'view',
    agents: 'read',
    params: session,
    query: history.extentQuery,
    response: history.extentSchema,
  },
  'GET /sessions/:id/rows': {
    summary: 'Read rows of history and of the normal screen by number, with their colours',
    guests: 'view',
    agents: 'read',
    params: session,
    query: history.rowsQuery,
    response: history.rowsSchema,
  },
  'GET /sessions/:id/export': {
    summary: 'Export all output as an asciicast, version 2',
    guests: 'view',
    agents: 'read',
    params: session,
    response: { stream: 'application/x-asciicast' },
  },
  'GET /sessions/:id/timeline': {
    summary: 'Learn when things happened',
    guests: 'view',
    agents: 'read',
    params: session,
    response: history.timelineSchema,
  },
  'GET /sessions/:id/recording': {
    summary: 'Read one part of the recording',
    guests: 'view',
    agents: 'read',
    params: session,
    query: history.recordingQuery,
    response: history.recordingSchema,
  },
  'GET /search': {
    summary: "Search one session's history, or all",
    guests: 'view',
    agents: 'any',
    query: history.searchQuery,
    response: { lines: history.findingSchema },
  },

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
  'GET /sessions/:id/conversation': {
    summary: "Read the end of an agent's conversation",
    guests: 'view',
    params: session,
    query: conversation.conversationQuery,
    response: conversation.conversationSchema,
  },
  'GET /sessions/:id/recap': {
    summary: 'Learn what an agent has done since a person last left it',
    params: session,
    response: conversation.recapSchema,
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

  'GET /repos': { summary: 'List repositories', agents: 'any', response: z.array(repos.repoSchema) },
  'POST /repos': {
    summary: 'Clone a URL, or register a folder',
    body: repos.newRepoSchema,
    response: { lines: repos.addingSchema },
  },
  'DELETE /repos/:name': {
    summary: 'Forget a repository and leave its files, or give up cloning it',
    params: z.object({ name: z.string() }),
    response: repos.repoSchema,
  },
  'GET /worktrees': { summary: 'List the worktrees that roam made', response: z.array(repos.worktreeSchema) },
  'POST /worktrees/prune': {
    summary: 'Remove the worktrees that have no session and no unsaved work',
    body: repos.pruneSchema,
    response: z.array(repos.cleanUpSchema),
  },
  'POST /worktrees/clear-merged': {
    summary: 'Remove the sessions whose work is merged, with their worktrees',
    response: repos.clearedSchema,
  },
  'GET /sessions/:id/work': {
    summary: 'Show a session, with its changes counted afresh',
    guests: 'view',
    agents: 'read',
    params: session,
    response: sessionSchema,
  },
  'GET /sessions/:id/changes': {
    summary: 'List the files and commits by which a worktree differs from its base',
    agents: 'read',
    params: session,
    query: repos.pathsQuery,
    response: repos.changesSchema,
  },
  'GET /sessions/:id/diff': {
    summary: 'Read the same as a patch',
    agents: 'read',
    params: session,
    query: repos.pathsQuery.extend({ binary: flag.describe('With the contents of binary files, for `git apply`') }),
    response: { stream: 'text/plain' },
  },
  'GET /sessions/:id/unsaved': {
    summary: 'List the work that keeps a session from being removed',
    params: session,
    response: repos.unsavedSchema,
  },
  'POST /sessions/:id/commit': {
    summary: 'Commit all changes',
    params: session,
    body: repos.commitSchema,
    response: repos.landedSchema,
  },
  'POST /sessions/:id/push': {
    summary: 'Push the branch',
    params: session,
    body: repos.pushSchema,
    response: repos.landedSchema,
  },
  'POST /sessions/:id/pull-request': {
    summary: 'Push the branch and open a pull request, unless one is open',
    params: session,
    body: repos.newPullRequestSchema,
    response: repos.landedSchema.extend({ pullRequest: pullRequestSchema }),
  },
  'POST /sessions/:id/merge': {
    summary: 'Merge the work, through its pull request or locally',
    params: session,
    body: repos.mergeSchema,
    response: repos.landedSchema,
  },
  'POST /sessions/:id/fix': {
    summary: 'Send conflicts and failing checks back to the agent',
    params: session,
    body: repos.landingSchema,
    response: agents.messageSchema,
  },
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
