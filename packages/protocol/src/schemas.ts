import * as z from 'zod';
import { MAX_COLS, MAX_NAME_LENGTH, MAX_ROWS, MIN_COLS, MIN_ROWS } from './limits.ts';
import { ROLES } from './roles.ts';
import { STATES } from './states.ts';
import { workSchema } from './work.ts';

export const timestamp = z.iso.datetime();
const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'must look like #rrggbb');

/** A yes or no in a query string. */
export const flag = z.stringbool().optional();

/** Text that the kernel can carry in a path, an argument or a variable. */
export const systemText = z.string().regex(/^[^\0]*$/, 'must not contain a NUL character');

/** A name that is safe to print in a terminal and to use as one segment of a URL. */
export const label = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(MAX_NAME_LENGTH, `must be at most ${MAX_NAME_LENGTH} characters`)
  .regex(/^[^\x00-\x1f\x7f-\x9f]*$/, 'must not contain control characters')
  .refine((name) => name !== '.' && name !== '..', 'must not be "." or ".."');

const between = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int(error).min(least, error).max(most, error);
};

export const sizeSchema = z.object({ cols: between(MIN_COLS, MAX_COLS), rows: between(MIN_ROWS, MAX_ROWS) });

export const paletteSchema = z.object({
  foreground: colour,
  background: colour,
  ansi: z.array(colour).length(16).optional(),
});

export const clientKindSchema = z.enum(['browser', 'phone', 'cli']);

/** Who sent or did something. */
export const actorSchema = z.object({
  kind: z.enum(['owner', 'agent', 'roam', 'guest']),
  id: z.string().nullable().describe("An agent's session, or a guest's own id"),
  name: z.string(),
});

export const sessionNameSchema = z.object({ id: z.string(), name: z.string() });

const personSchema = z.object({
  id: z.string(),
  name: z.string().describe("A device's, an agent's, or the one that a guest gave"),
  role: z.enum(['owner', 'agent', ...ROLES]),
  typing: z.boolean(),
});

const attachedClientSchema = z.object({
  id: z.string(),
  name: z.string().describe('The name of its device, agent or guest'),
  person: z.string().describe('Its entry in `present`'),
  kind: clientKindSchema,
  readOnly: z.boolean(),
  ownsSize: z.boolean(),
});

const dialogSchema = z
  .object({
    id: z.string().describe('Names this one dialog; the next has another'),
    kind: z.enum(['permission', 'question', 'setup']),
    text: z.string(),
    options: z.array(z.string()).describe('Option 1 is first'),
    details: z.array(z.string()).optional().describe("Each option's description, or an empty string"),
    textOption: z.int().optional().describe('The option that is only a field, and so is answered with text'),
    tool: z
      .string()
      .optional()
      .describe("The tool call as the agent's hook gave it, where `text` does not have all of it"),
    ask: z.literal(true).optional().describe("It is a go-ahead question, with this id, and not on the agent's screen"),
  })
  .meta({ id: 'Dialog' });

export const holdSchema = z.object({
  reason: z.enum(['turn', 'starting', 'dialog', 'draft', 'no-input-box', 'usage-limit', 'not-running', 'paused']),
  text: z.string().describe('The same, for a person, with the remedy'),
});

const scheduleSchema = z.object({
  every: z.string().nullable(),
  cron: z.string().nullable(),
  runs: z.int().describe('How many runs have begun'),
  nextRunAt: timestamp.nullable().describe('Null while the session is stopped'),
});

export const sessionSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    url: z.string(),
    command: z.array(z.string()),
    cwd: z.string(),
    group: z.string().nullable(),
    state: z.enum(STATES),
    process: z.enum(['alive', 'exited', 'sleeping']),
    pid: z.int().nullable().describe("The program's, while it is alive"),
    exitCode: z.int().nullable().describe('Null until the program ends, and if its end went unseen'),
    cols: z.int(),
    rows: z.int(),
    clients: z.int().describe('How many clients are attached'),
    attached: z.array(attachedClientSchema),
    present: z.array(personSchema).describe('Whoever is attached, or has another view of it open'),
    shares: z.int().describe('How many links to it are in force'),
    proposals: z.int().describe("How many of its guests' proposals await the owner"),
    muted: z.boolean().describe('It raises no notifications'),
    run: z.int().describe('1, and one more after each respawn; 0 until a queued agent starts'),
    createdAt: timestamp,
    endedAt: timestamp.nullable(),
    changedAt: timestamp.describe('When its state last changed'),
    unseen: z.boolean().describe('It has asked, finished or failed, and no person has looked since'),
    pinned: z.boolean(),
    position: z.number().describe('Dashboards list the lowest first'),
    dormant: z
      .enum(['idle', 'queued', 'reboot'])
      .nullable()
      .describe('Why roam itself keeps the agent from running: it was idle, or awaits its turn to start'),
    agent: z.string().nullable().describe('The name of its profile'),
    summary: z.string().nullable().describe('One line on what it is doing, needs or produced'),
    suggestion: z.string().nullable().describe('The reply that the agent itself suggests in its input box'),
    prompt: dialogSchema.nullable().describe('The open dialog'),
    conversation: z.string().nullable().describe("The agent's own id for its conversation"),
    startedBy: z.string().nullable().describe('The id of the agent that dispatched it'),
    coordinator: z.string().nullable().describe('The id of the agent that is told when it finishes or needs help'),
    processes: z.int().describe('How many of its background processes are running'),
    inbox: z.object({ waiting: z.int().describe('Messages not yet delivered'), held: holdSchema.nullable() }),
    schedule: scheduleSchema.nullable(),
    resetsAt: timestamp.nullable().describe('When the usage limit that it waits on ends'),
    warnings: z.array(z.string()),
    ...workSchema.shape,
  })
  .meta({ id: 'Session' });

export const newSessionSchema = z.object({
  command: z.array(systemText).min(1).optional().describe('The program and its arguments; the login shell by default'),
  shellLine: systemText.optional().describe("In place of a command: a line for the user's shell to run"),
  name: label.optional(),
  cwd: systemText.optional().describe('Absolute, or within the home folder, which is the default'),
  group: label.optional(),
  size: sizeSchema.optional(),
  palette: paletteSchema.optional(),
  env: z.record(systemText, systemText).optional().describe("The whole environment; the login shell's by default"),
  umask: z.int().min(0).max(0o777).optional().describe("As a number, so 18 for 022; the login shell's by default"),
});

export const deviceSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: timestamp,
    lastSeenAt: timestamp,
    pairedBy: z.string().nullable().describe('The id of the device that let it in, if that was a device'),
  })
  .meta({ id: 'Device' });

export const revokedDeviceSchema = z.object({
  ...deviceSchema.shape,
  cancelledCodes: z.int().describe('How many of its pairing codes were still unused'),
  cancelledMessages: z.int().describe('How many of its messages were still queued'),
  revokedLinks: z.int().describe('How many of its share links were still in force'),
  pairedDevices: z.array(deviceSchema).describe('Those that it let in, directly or not. They stay paired'),
  scheduled: z.array(sessionNameSchema).describe('The agents that it gave a schedule. They keep it'),
});

export const pairingSchema = z.object({
  url: z.string(),
  code: z.string(),
  expiresAt: timestamp,
  reachable: z.boolean().describe('False when only this machine can open the URL'),
});

export const errorSchema = z
  .object({
    error: z.object({
      code: z.string(),
      message: z.string(),
      details: z.array(z.string()).optional().describe('Lines that go with the message, such as a list of files'),
      remedy: z.string(),
    }),
  })
  .meta({ id: 'Error' });

export type Session = z.infer<typeof sessionSchema>;
export type State = Session['state'];
export type Dialog = z.infer<typeof dialogSchema>;
export type Hold = z.infer<typeof holdSchema>;
export type NewSession = z.infer<typeof newSessionSchema>;
export type Actor = z.infer<typeof actorSchema>;
export type Person = z.infer<typeof personSchema>;
export type AttachedClient = z.infer<typeof attachedClientSchema>;
export type ClientKind = z.infer<typeof clientKindSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type RevokedDevice = z.infer<typeof revokedDeviceSchema>;
export type Pairing = z.infer<typeof pairingSchema>;

/** Names each field that is wrong, and why, in one line. */
export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  return issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('; ');
}
