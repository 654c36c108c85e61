// The API operations on the server as a whole.

import * as z from 'zod';
import { parseDuration } from './duration.ts';
import { emptyResponse, type Operation } from './operation.ts';
import { cleanUpSchema } from './repos.ts';
import { onField, queryFlag, sessionNameSchema } from './schemas.ts';

const pruneRequestSchema = z.object({
  olderThan: z
    .string()
    .refine(parseDuration, 'must be a time with a unit, such as "30d" or "12h"')
    .optional()
    .describe('Remove the sessions that ended at least this long ago'),
  maxSizeMb: z
    .int()
    .nonnegative()
    .optional()
    .describe('Remove the oldest ended sessions until the files of all sessions fit in this size'),
  archived: z
    .boolean()
    .optional()
    .describe(
      'Apply these limits to the archived sessions, and to no others. Their age counts from when they were archived',
    ),
  dryRun: z.boolean().optional(),
  on: onField,
});

const pruneResultSchema = z.object({
  removed: z.array(z.object({ ...sessionNameSchema.shape, bytes: z.int(), cleanUp: cleanUpSchema.nullable() })),
  kept: z.array(z.object({ ...sessionNameSchema.shape, reason: z.string() })),
  overSize: z
    .string()
    .optional()
    .describe('Set if the size cannot be reached, and says why. No session was then removed for the sake of size'),
});

export type PruneRequest = z.infer<typeof pruneRequestSchema>;
export type PruneResult = z.infer<typeof pruneResultSchema>;

export const serverOperations = {
  'GET /health': {
    summary: 'Check that the server is up',
    scope: 'here',
    isPublic: true,
    query: z.object({ time: queryFlag.describe("Also return the server's clock") }),
    response: z.object({
      ok: z.literal(true),
      time: z.int().optional().describe("The server's clock, in milliseconds since 1970"),
    }),
  },
  'GET /server': {
    summary: 'Describe the server',
    scope: 'here',
    agents: 'any',
    response: z.object({
      pid: z.int(),
      url: z.string().describe('The base of every link: the public URL, if there is one'),
      version: z.string(),
      host: z.string(),
      port: z.int(),
      niceness: z.int(),
      alerts: z.array(z.string()).describe("The server's current problems, such as a full disk"),
    }),
  },
  'POST /server/stop': {
    summary: 'Stop the server',
    scope: 'here',
    body: z.object({ stopSessions: z.boolean().optional(), restart: z.boolean().optional() }),
    response: emptyResponse,
  },
  'GET /metrics': {
    summary: 'Read Prometheus metrics; `metrics_token` from config.toml also works as the credential',
    scope: 'here',
    response: { stream: 'text/plain' },
  },
  'POST /prune': {
    summary: 'Remove old ended sessions',
    scope: 'machine',
    body: pruneRequestSchema,
    response: pruneResultSchema,
  },
} as const satisfies Record<string, Operation>;
