// The API operations that read a session's screen, history and conversation.

import * as z from 'zod';
import * as conversation from './conversation.ts';
import * as history from './history.ts';
import { idParams, type Operation } from './operation.ts';
import { queryFlag } from './schemas.ts';

export const historyOperations = {
  'GET /sessions/:id/screen': {
    summary: 'Read the screen',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: z.object({
      ansi: queryFlag,
      dim: queryFlag.describe('Instead of `ansi`: put dim text between <dim> and </dim>'),
      spans: queryFlag.describe('Instead of `ansi`: also return each row as spans of text with their colours'),
    }),
    response: z.object({
      lines: z.array(z.string()),
      spans: z.array(z.array(history.spanSchema)).optional(),
      cols: z.int(),
      rows: z.int(),
      cursor: z.object({ x: z.int(), y: z.int() }),
      draft: z.string().nullable().describe("The text in an agent's input box, or null if the box is not on screen"),
    }),
  },
  'GET /sessions/:id/password-prompt': {
    summary: 'Tell whether the program is waiting for a password, by its prompt or because it has turned echo off',
    guests: 'drive',
    params: idParams,
    response: z.object({ isOpen: z.boolean() }),
  },
  'GET /sessions/:id/logs': {
    summary: 'Read history and then the screen, as lines',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: history.linesQuery,
    response: { stream: 'text/plain' },
  },
  'GET /sessions/:id/lines': {
    summary: 'Read history and then the screen in chunks; a client can resume after any chunk',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: history.linesQuery,
    response: { lines: history.linesSchema },
  },
  'GET /sessions/:id/extent': {
    summary: 'Get the range of row numbers, and which rows are new',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: history.extentQuery,
    response: history.extentSchema,
  },
  'GET /sessions/:id/rows': {
    summary: 'Read rows of history and of the normal screen by number, with their colours',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: history.rowsQuery,
    response: history.rowsSchema,
  },
  'GET /sessions/:id/export': {
    summary: 'Export all output as an asciicast, version 2',
    guests: 'view',
    agents: 'read',
    params: idParams,
    response: { stream: 'application/x-asciicast' },
  },
  'GET /sessions/:id/timeline': {
    summary: "Get the times of a session's output, input, starts and exits",
    guests: 'view',
    agents: 'read',
    params: idParams,
    response: history.timelineSchema,
  },
  'GET /sessions/:id/recording': {
    summary: 'Read one part of the recording',
    guests: 'view',
    agents: 'read',
    params: idParams,
    query: history.recordingQuery,
    response: history.recordingSchema,
  },
  'GET /search': {
    summary: 'Search the history of one session or of all sessions',
    guests: 'view',
    agents: 'any',
    query: history.searchQuery,
    response: { lines: history.searchResultSchema },
  },
  'GET /sessions/:id/conversation': {
    summary: "Read a page of an agent's conversation, by default the last",
    guests: 'view',
    params: idParams,
    query: conversation.conversationQuery,
    response: conversation.conversationSchema,
  },
  'GET /sessions/:id/conversation/changes': {
    summary: 'Get what has changed in a conversation since an earlier response, and the entries after it',
    guests: 'view',
    params: idParams,
    query: conversation.conversationUpdateQuery,
    response: conversation.conversationUpdateSchema,
  },
  'GET /sessions/:id/conversation/stream': {
    summary: 'Read a whole conversation in chunks, and follow it; a client can resume after any chunk',
    guests: 'view',
    params: idParams,
    query: conversation.conversationStreamQuery,
    response: { lines: conversation.conversationUpdateSchema },
  },
  'GET /sessions/:id/recap': {
    summary: 'Summarize what an agent has done since a person last detached',
    params: idParams,
    response: conversation.recapSchema,
  },
} as const satisfies Record<string, Operation>;
