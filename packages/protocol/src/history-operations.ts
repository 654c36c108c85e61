// The operations that read what a session has shown and said.

import * as z from 'zod';
import * as conversation from './conversation.ts';
import * as history from './history.ts';
import { type Operation, named as session } from './operation.ts';
import { flag } from './schemas.ts';

export const historyOperations = {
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
} as const satisfies Record<string, Operation>;
