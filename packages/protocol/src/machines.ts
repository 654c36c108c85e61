// API schemas for the machines of a hub.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_MACHINES } from './limits.ts';
import { AUTO_MACHINE, LOCAL_MACHINE } from './machine-text.ts';
import { newSessionSchema, timestamp } from './schemas.ts';

/** `MACHINE:NAME` must not look like a filter such as `s:working`, so a name has at least two characters. */
export const machineName = z
  .string()
  .regex(/^[a-z\d][a-z\d._-]{1,62}$/, 'must be 2 to 63 lower-case letters, digits, dots and hyphens')
  .refine((name) => name !== LOCAL_MACHINE && name !== AUTO_MACHINE, 'must not be "local" or "auto"');

const loadSchema = z.object({
  cores: z.number().positive(),
  average: z.number().nonnegative().describe("The system's load average over the last minute"),
  freeMemoryMb: z.number().nonnegative(),
  working: z.int().nonnegative().describe('How many agents work, are about to, or are queued'),
  maxWorking: z.int().nullable().describe("The machine's `max_working` setting"),
});

export const machineSchema = z
  .object({
    name: z.string(),
    kind: z
      .enum(['local', 'ssh', 'url', 'joined'])
      .describe('How the hub reaches it. A machine that has `joined` dials the hub'),
    address: z.string().nullable(),
    reachable: z.boolean(),
    lastSeenAt: timestamp.nullable().describe('While it is unreachable: when the hub last heard from it'),
    problem: z.string().nullable().describe('Why it is unreachable, or what else is wrong with it'),
    version: z.string().nullable(),
    lacks: z.array(z.string()).describe('The features that its version of roam does not have'),
    draining: z.boolean().describe('It takes no new agents'),
    sessions: z.int(),
    load: loadSchema.nullable().describe('Null if it did not answer in time, and in the frames of the events socket'),
  })
  .meta({ id: 'Machine' });

/** What a machine tells its hub about itself. */
export const machineStatusSchema = z.object({
  id: z.string().max(100).describe('Identifies the server, whatever name or address it is reached by'),
  load: loadSchema,
  obstacle: z.string().max(1000).nullable().describe('Why it could not start the agent that was asked about now'),
});

export const newMachineSchema = z.object({
  name: machineName,
  address: z.string().max(2000).describe('`ssh://[USER@]HOST[:PORT]`, or a link from `roam pair` on that machine'),
  install: z
    .boolean()
    .optional()
    .describe(
      'Install this version of roam over SSH if the machine has none. Without it, that is a `needs-confirmation` error',
    ),
  env: newSessionSchema.shape.env.describe(
    "Where to find `ssh` and the SSH agent. Defaults to the login shell's environment",
  ),
});

export const newJoinTokenSchema = z.object({
  uses: z.int().min(1).max(MAX_MACHINES).default(1).describe('How many machines can join with the link'),
  expires: z.string().refine(parseDuration, DURATION_RULE).default('1h'),
});

export const joinTokenSchema = z.object({
  url: z.string(),
  uses: z.int(),
  expiresAt: timestamp,
  reachable: z.boolean().describe('False when only this machine can open the URL'),
});

export const joinedHubSchema = z.object({
  url: z.string(),
  name: z.string().describe("This machine's name on the hub"),
  connected: z.boolean(),
  problem: z.string().nullable(),
});

export type Machine = z.infer<typeof machineSchema>;
export type MachineLoad = z.infer<typeof loadSchema>;
export type NewMachine = z.infer<typeof newMachineSchema>;
export type JoinToken = z.infer<typeof joinTokenSchema>;
export type JoinedHub = z.infer<typeof joinedHubSchema>;

/** A machine whose part is missing from a merged result. */
export interface MissingMachine {
  machine: string;
  reason: string;
}
