// The API operations on share links, their guests, and the audit trail.

import * as z from 'zod';
import { messageSchema, newMessageSchema } from './agents.ts';
import { idParams, type Operation } from './operation.ts';
import * as sharing from './sharing.ts';

const proposalParams = z.object({ id: z.string().describe("A proposal's id") });

export const sharingOperations = {
  'POST /sessions/:id/shares': {
    summary: 'Create a share link to a session',
    scope: 'session',
    params: idParams,
    body: sharing.newShareSchema,
    response: sharing.createdShareSchema,
  },
  'GET /sessions/:id/share-preview': {
    summary: 'Preview what a link without history would show if it were created now',
    scope: 'session',
    params: idParams,
    response: sharing.shareSchema.pick({ shows: true }),
  },
  'GET /shares': { summary: 'List the active share links', scope: 'all', response: z.array(sharing.shareSchema) },
  'DELETE /shares/:id': {
    summary: "Revoke a link and close its guests' sockets",
    scope: 'item',
    params: z.object({ id: z.string().describe('An id, or a unique prefix of an id') }),
    response: sharing.shareSchema,
  },
  'POST /guests': {
    summary: "Exchange a share link's secret and a name for a guest's token",
    scope: 'here',
    isPublic: true,
    body: sharing.joinSchema,
    response: z.object({ token: z.string(), guest: sharing.guestSchema }),
  },
  'POST /sessions/:id/proposals': {
    summary: 'Propose a message, for the owner to accept or drop',
    scope: 'session',
    guests: 'suggest',
    params: idParams,
    body: newMessageSchema.pick({ text: true }),
    response: sharing.proposalSchema,
  },
  'GET /sessions/:id/proposals': {
    summary: "List a session's proposals, oldest first; a guest gets only their own",
    scope: 'session',
    guests: 'suggest',
    params: idParams,
    response: z.array(sharing.proposalSchema),
  },
  'POST /proposals/:id/accept': {
    summary: 'Send a proposed message',
    scope: 'item',
    params: proposalParams,
    response: messageSchema,
  },
  'POST /proposals/:id/drop': {
    summary: 'Drop a proposal; a guest can drop only their own',
    scope: 'item',
    guests: 'suggest',
    params: proposalParams,
    response: sharing.proposalSchema,
  },
  'GET /sessions/:id/audit': {
    summary: 'Read who did what in a session, oldest first',
    scope: 'session',
    params: idParams,
    query: z.object({
      limit: z.coerce
        .number<number>()
        .int()
        .positive()
        .optional()
        .describe('Return only this many entries, from the end'),
    }),
    response: z.array(sharing.auditEntrySchema),
  },
} as const satisfies Record<string, Operation>;
