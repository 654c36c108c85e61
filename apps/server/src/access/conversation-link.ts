// A conversation link may use only these operations. Everything else is refused, so that a new route cannot leak the
// terminal.

import type { SocketPath } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import type { Operation } from '@roam/protocol/operation';
import { type OperationName, operations } from '@roam/protocol/operations';

const OPERATIONS: OperationName[] = [
  'POST /devices/check-in',
  'GET /sessions',
  'GET /sessions/:id',
  'GET /sessions/:id/work',
  'GET /sessions/:id/conversation',
  'GET /sessions/:id/conversation/changes',
  'GET /sessions/:id/conversation/stream',
  'GET /search',
  'POST /sessions/:id/answer',
  'POST /sessions/:id/interrupt',
  'POST /sessions/:id/messages',
  'GET /sessions/:id/messages',
  'GET /messages/:id/receipts',
  'POST /messages/:id/cancel',
  'POST /sessions/:id/proposals',
  'GET /sessions/:id/proposals',
  'POST /proposals/:id/drop',
];

const SOCKETS: SocketPath[] = ['/events'];

const allowed = new Set<Operation | SocketPath>([...OPERATIONS.map((name) => operations[name]), ...SOCKETS]);

export const isOpenToConversationLinks = (target: Operation | SocketPath) => allowed.has(target);

export const noTerminalError = () =>
  new RoamError(
    'refused',
    "This link shows the agent's conversation, not the terminal.",
    'For the terminal, ask the owner for a link with history.',
  );
