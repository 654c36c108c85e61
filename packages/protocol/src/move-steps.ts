// The steps of a move, which a hub has its two machines take. In their paths, `:id` is the id of the move. Every step can
// be repeated. A step that takes long answers `pending` after a few seconds, and the hub then asks again.

import * as z from 'zod';
import { emptyResponse, type Operation } from './operation.ts';
import { ROLES } from './roles.ts';
import { actorSchema, displayName, timestamp } from './schemas.ts';

export const commitId = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/);
const plainId = z.string().regex(/^\w{1,40}$/);
const text = z.string().max(4000);
const notes = z.array(text).max(200);
const pending = z.object({ status: z.literal('pending') });
const commits = z.array(commitId).max(500);
const offset = z.object({ offset: z.coerce.number().int().nonnegative() });

/** What a target must know to decide whether it can take an agent. */
const planSchema = z.object({
  sessionId: plainId,
  name: displayName,
  agent: z.string().max(200),
  isRunning: z.boolean().describe('The agent will be started on the target'),
  conversation: z.string().max(200).nullable(),
  remoteUrl: z.string().max(2000),
  base: text.nullable(),
  branch: text.nullable(),
  needsSameBranch: z.boolean().describe('The branch is published, so it must keep its name'),
  commits: commits.describe("Samples of the branch's history. The package leaves out what the target has of them"),
});
export type MovePlan = z.infer<typeof planSchema>;

/** A share link that the hub knows of. The target takes no other link from a package. */
const linkSchema = z.object({
  id: z.string(),
  role: z.enum(ROLES),
  secretHash: z.string(),
  expiresAt: timestamp,
  madeBy: z.string().optional(),
});
export type KnownLink = z.infer<typeof linkSchema>;

const step = { scope: 'here', isForHub: true, params: z.object({ id: plainId }) } as const;

export const moveSteps = {
  'POST /departures/:id/plan': {
    ...step,
    summary: 'Check that an agent could leave this machine',
    body: z.object({ sessionId: plainId }),
    response: planSchema,
  },
  'POST /departures/:id/hold': {
    ...step,
    summary: "Hold an agent's messages for a while, and wait a few seconds for its turn to end",
    body: z.object({ sessionId: plainId, to: text, now: z.boolean() }),
    response: z.object({ isReady: z.boolean() }),
  },
  'POST /departures/:id/renew': {
    ...step,
    summary: 'Keep a move from being given up while the hub waits for its target',
    response: emptyResponse,
  },
  'POST /departures/:id/pack': {
    ...step,
    summary: 'Stop an agent, freeze its session, and write its package',
    body: z.object({ now: z.boolean(), commonCommits: commits }),
    response: z.discriminatedUnion('status', [
      pending,
      z.object({ status: z.literal('in-turn') }),
      z.object({ status: z.literal('packed'), size: z.int().positive() }),
    ]),
  },
  'GET /departures/:id/package': {
    ...step,
    summary: "Read a piece of an agent's package",
    query: offset,
    response: z.object({ base64: z.string() }),
  },
  'POST /departures/:id/release': {
    ...step,
    summary: 'Promise not to start an agent again, unless the hub gives it back',
    response: emptyResponse,
  },
  'POST /departures/:id/end': {
    ...step,
    summary: 'End a move on its source',
    body: z.object({
      outcome: z
        .enum(['given-up', 'refused', 'unknown', 'arrived'])
        .describe(
          '`given-up` has no effect after a release. With `unknown`, the agent is taken back but stays stopped',
        ),
      sessionId: plainId,
    }),
    response: z.object({ status: z.enum(['pending', 'released', 'stayed', 'left']), notes }),
  },

  'POST /arrivals/:id/check': {
    ...step,
    summary: 'Check that this machine could take an agent, and clone its repository if need be',
    body: planSchema,
    response: z.discriminatedUnion('status', [
      pending,
      z.object({ status: z.literal('ready'), commonCommits: commits }),
    ]),
  },
  'POST /arrivals/:id/package': {
    ...step,
    summary: "Write a piece of an agent's package",
    query: offset,
    takesBytes: true,
    response: emptyResponse,
  },
  'POST /arrivals/:id/prepare': {
    ...step,
    summary: "Unpack an agent's worktree and conversation, without listing or starting it",
    response: z.object({ status: z.enum(['pending', 'prepared']) }),
  },
  'POST /arrivals/:id/start': {
    ...step,
    summary: 'Start an agent that its source has released, or else refuse it for good',
    body: z.object({
      sessionId: plainId,
      from: text,
      to: text,
      actor: actorSchema,
      links: z.array(linkSchema),
      notified: timestamp.optional().describe("The session's `changedAt` when the hub last decided whether to notify"),
      giveUp: z.boolean().describe('Refuse the agent, unless it has arrived already'),
    }),
    response: z.discriminatedUnion('status', [
      pending,
      z.object({ status: z.literal('arrived'), notes }),
      z.object({ status: z.literal('refused'), reason: text, details: notes }),
    ]),
  },
  'DELETE /arrivals/:id': {
    ...step,
    summary: 'End a move on its target, and delete what it has prepared for an agent that has not arrived',
    response: emptyResponse,
  },
} as const satisfies Record<string, Operation>;

export type MoveStep = keyof typeof moveSteps;
