// The API operations that move agents between machines.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { machineParams } from './machine-operations.ts';
import { moveSteps } from './move-steps.ts';
import { emptyResponse, idParams, type Operation } from './operation.ts';
import { queryFlag, sessionNameSchema, sessionSchema } from './schemas.ts';

const now = z.boolean().optional().describe('Interrupt a turn, instead of waiting for its end');

const drainedSchema = z.object({
  moved: z.array(sessionNameSchema.extend({ to: z.string() })),
  kept: z.array(sessionNameSchema.extend({ reason: z.string() })),
});
export type Drained = z.infer<typeof drainedSchema>;

export const moveOperations = {
  'POST /sessions/:id/move': {
    summary: 'Move an agent to another machine, and answer when it runs there',
    scope: 'here',
    allowsArchived: true,
    params: idParams,
    body: z.object({ to: z.string().describe("A machine's name, or `local`"), now }),
    response: sessionSchema.extend({
      notes: z.array(z.string()).describe('What did not move, such as background processes'),
    }),
  },
  'DELETE /sessions/:id/move': {
    summary: 'Cancel a move, unless the agent has arrived',
    scope: 'here',
    allowsArchived: true,
    params: idParams,
    query: z.object({
      force: queryFlag.describe('On the machine that the agent was leaving: take it back without its hub'),
    }),
    response: emptyResponse,
  },
  'POST /machines/:name/drain': {
    summary: "Move a machine's agents to other machines, and give it no new ones",
    scope: 'here',
    params: machineParams,
    body: z.object({
      now,
      within: z
        .string()
        .refine(parseDuration, DURATION_RULE)
        .optional()
        .describe('Wait this long for turns to end, and then interrupt them'),
    }),
    response: drainedSchema,
  },
  'DELETE /machines/:name/drain': {
    summary: 'Let a drained machine take agents again',
    scope: 'here',
    params: machineParams,
    response: emptyResponse,
  },
  'POST /hub/drained': {
    summary: 'Tell a machine that is shutting down what its hub has done with its agents',
    scope: 'here',
    isForHub: true,
    body: z.object({ result: drainedSchema.nullable().describe('Null if the machine is not in the pool') }),
    response: emptyResponse,
  },
  ...moveSteps,
} as const satisfies Record<string, Operation>;
