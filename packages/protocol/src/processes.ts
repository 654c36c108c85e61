// API schemas for background processes.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_OUTPUT_BYTES } from './limits.ts';
import { STREAMS } from './runner.ts';
import { displayName, machineField, onField, sessionNameSchema, systemText, timestamp } from './schemas.ts';

export const newProcessSchema = z.object({
  command: z.array(systemText).min(1).optional().describe('The program and its arguments'),
  shellLine: systemText
    .regex(/\S/, 'must not be empty')
    .optional()
    .describe('A command line for a shell to run, instead of `command`'),
  name: displayName.optional().describe('A name for the process. Defaults to its command'),
  session: z
    .string()
    .optional()
    .describe(
      'The session that owns the process, and is woken when it ends. An agent owns the processes that it starts',
    ),
  on: onField,
  cwd: systemText.optional().describe("The folder to run in. Defaults to the owning session's folder"),
  env: z
    .record(systemText, systemText)
    .optional()
    .describe("The whole environment. Defaults to the owning session's environment"),
  umask: z
    .int()
    .min(0)
    .max(0o777)
    .optional()
    .describe("The umask as a number, such as 18 for octal 022. Defaults to the owning session's umask"),
  service: z
    .boolean()
    .optional()
    .describe('The process is meant to keep running, like a dev server, so nobody waits for it to end'),
  timeout: z
    .string()
    .refine(parseDuration, DURATION_RULE)
    .optional()
    .describe('Kill the process after this long, such as 30m'),
});

export const processSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    machine: machineField,
    command: z.array(z.string()),
    cwd: z.string(),
    owner: sessionNameSchema.nullable(),
    service: z.boolean(),
    status: z
      .enum(['running', 'completed', 'failed', 'killed', 'timed-out', 'lost'])
      .describe('`lost` means that roam did not see the process end, for example because of a reboot'),
    pid: z.int().nullable().describe('Null unless the process is running'),
    ports: z.array(z.int()).describe('The TCP ports that the process or its descendants listen on'),
    exitCode: z.int().nullable(),
    signal: z.string().nullable().describe('The signal that ended the process, such as SIGKILL'),
    timeout: z.string().nullable(),
    startedAt: timestamp,
    endedAt: timestamp.nullable(),
    stdoutPath: z.string(),
    stderrPath: z.string(),
  })
  .meta({ id: 'Process' });

const bytes = z.coerce.number<number>().int().nonnegative();

export const outputQuery = z.object({
  stream: z.enum(STREAMS).default('stdout'),
  from: bytes.optional().describe('The byte offset in the output to start at, such as `next` from an earlier response'),
  limit: bytes
    .min(16)
    .max(MAX_OUTPUT_BYTES)
    .default(MAX_OUTPUT_BYTES)
    .describe('The maximum number of bytes. Without `from`, they are taken from the end of the log'),
});

export const outputSchema = z.object({
  text: z.string(),
  from: z
    .int()
    .describe(
      'The offset at which `text` starts. If it is greater than the requested offset, the output in between was dropped',
    ),
  next: z.int(),
  dropped: z.int().describe('How many bytes of the oldest output were dropped from the log'),
  more: z.boolean().describe('The log already has more output after `next`'),
  ended: z.boolean().describe('The process had already ended when the log was read'),
});

export type NewProcess = z.infer<typeof newProcessSchema>;
export type Process = z.infer<typeof processSchema>;
export type OutputQuery = z.infer<typeof outputQuery>;
export type Output = z.infer<typeof outputSchema>;
