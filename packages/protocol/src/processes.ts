// Background processes, as the API carries them.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_OUTPUT_BYTES } from './limits.ts';
import { STREAMS } from './runner.ts';
import { label, sessionNameSchema, systemText, timestamp } from './schemas.ts';

export const newProcessSchema = z.object({
  command: z.array(systemText).min(1).optional().describe('The program and its arguments'),
  shellLine: systemText
    .regex(/\S/, 'must not be empty')
    .optional()
    .describe('In place of a command: a line for a shell'),
  name: label.optional().describe('What to call it; its command by default'),
  session: z.string().optional().describe('Its owner, whom its end wakes. An agent owns what it starts'),
  cwd: systemText.optional().describe("Its folder; the owner's by default"),
  env: z.record(systemText, systemText).optional().describe("The whole environment; the owner's by default"),
  umask: z.int().min(0).max(0o777).optional().describe("As a number, so 18 for 022; the owner's by default"),
  service: z.boolean().optional().describe('It is meant to keep running, as a dev server is, so nobody waits for it'),
  timeout: z.string().refine(parseDuration, DURATION_RULE).optional().describe('Kill it after this long, such as 30m'),
});

export const processSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    command: z.array(z.string()),
    cwd: z.string(),
    owner: sessionNameSchema.nullable(),
    service: z.boolean(),
    status: z
      .enum(['running', 'completed', 'failed', 'killed', 'timed-out', 'lost'])
      .describe('`lost` means that its end went unseen, as in a reboot'),
    pid: z.int().nullable().describe('While it runs'),
    ports: z.array(z.int()).describe('The TCP ports that it or its descendants listen on'),
    exitCode: z.int().nullable(),
    signal: z.string().nullable().describe('Such as SIGKILL, if one ended it'),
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
  from: bytes.optional().describe("An offset in all that it has printed, such as an earlier answer's `next`"),
  limit: bytes
    .min(16)
    .max(MAX_OUTPUT_BYTES)
    .default(MAX_OUTPUT_BYTES)
    .describe('At most so many bytes. Without `from`, they are the last'),
});

export const outputSchema = z.object({
  text: z.string(),
  from: z.int().describe('The offset of its start. If that is past the one asked for, the rest was dropped'),
  next: z.int(),
  dropped: z.int().describe('How many bytes from the start are no longer in the file'),
  more: z.boolean().describe('The file has more already'),
  ended: z.boolean().describe('The process had ended before this was read'),
});

export type NewProcess = z.infer<typeof newProcessSchema>;
export type Process = z.infer<typeof processSchema>;
export type OutputQuery = z.infer<typeof outputQuery>;
export type Output = z.infer<typeof outputSchema>;
