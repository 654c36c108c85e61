// The API operations on an agent's turns.

import { idParams, type Operation } from './operation.ts';
import * as turns from './turns.ts';

export const turnOperations = {
  'GET /sessions/:id/turns': {
    summary: "List an agent's turns, with the files that each changed",
    scope: 'session',
    agents: 'read',
    params: idParams,
    query: turns.turnsQuery,
    response: turns.turnsSchema,
  },
  'POST /sessions/:id/look': {
    summary: "Record that you are looking at a session's changes, and get the checkpoint of your last look",
    scope: 'session',
    params: idParams,
    response: turns.lookSchema,
  },
  'GET /sessions/:id/rewind': {
    summary: 'Show what a rewind would change',
    scope: 'session',
    params: idParams,
    query: turns.rewindQuery,
    response: turns.rewindPreviewSchema,
  },
  'POST /sessions/:id/rewind': {
    summary: "Put an agent's files and conversation back to the end of a turn",
    scope: 'session',
    params: idParams,
    body: turns.rewindSchema,
    response: turns.rewoundSchema,
  },
  'POST /sessions/:id/fork': {
    summary: 'Start another agent from a turn, in a worktree of its own',
    scope: 'session',
    allowsArchived: true,
    params: idParams,
    body: turns.forkSchema,
    response: turns.forkedSchema,
  },
} as const satisfies Record<string, Operation>;
