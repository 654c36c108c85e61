// API schemas for sessions, devices and errors, and the basic field types that the other schemas share.

import * as z from 'zod';
import { MAX_COLS, MAX_NAME_LENGTH, MAX_ROWS, MIN_COLS, MIN_ROWS } from './limits.ts';
import { ROLES } from './roles.ts';
import { STATES } from './states.ts';
import { workSchema } from './work.ts';

export const timestamp = z.iso.datetime();
const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'must look like #rrggbb');

/** A boolean in a query string. */
export const queryFlag = z.stringbool().optional();

/** Text that can be used as a path, an argument or an environment variable, none of which may contain NUL. */
export const systemText = z.string().regex(/^[^\0]*$/, 'must not contain a NUL character');

/** A name that is safe to print in a terminal and to use as one segment of a URL. */
export const displayName = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(MAX_NAME_LENGTH, `must be at most ${MAX_NAME_LENGTH} characters`)
  .regex(/^[^\x00-\x1f\x7f-\x9f]*$/, 'must not contain control characters')
  .refine((name) => name !== '.' && name !== '..', 'must not be "." or ".."');

/** The machine that an item is on. A server always calls itself `local`, and its hub puts in the name that it knows. */
export const machineField = z.string().describe('The machine that it is on. `local` is the server that answers');

export const onField = z
  .string()
  .optional()
  .describe('The machine to do it on. The default is the server that answers');

/** A hub gives this to what it sends, so that sending it again, even to another machine, cannot make a second one. */
export const idFromHub = z
  .string()
  .regex(/^[a-z\d]{10}$/)
  .optional()
  .describe('Only for a hub: the id that it has chosen');

/** A client sends this with `on`, or when the server is on another machine than the client. */
const callerFolderSchema = z
  .object({
    cwd: systemText.describe("The folder's path on the caller's machine"),
    checkout: z
      .object({
        url: systemText.max(4096).describe("The remote's URL, without any password"),
        folder: systemText.describe('The folder, relative to the root of the checkout'),
        base: systemText.max(200).describe("The remote's branch that the checkout follows, or else its commit"),
        unpushed: z.int().nonnegative().describe('How many of its commits the remote does not have'),
      })
      .optional()
      .describe('Set if the folder is in a git repository that has a remote'),
  })
  .describe("The caller's folder. Without `cwd` and `repo`, the session starts in the same repository");

const between = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int(error).min(min, error).max(max, error);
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
  id: z.string().nullable().describe('The session id of an agent, or the id of a guest'),
  name: z.string(),
});

export const sessionNameSchema = z.object({ id: z.string(), name: z.string() });

const personSchema = z.object({
  id: z.string(),
  name: z.string().describe('The name of the device or the agent, or the name that a guest chose'),
  role: z.enum(['owner', 'agent', ...ROLES]),
  typing: z.boolean(),
});

const attachedClientSchema = z.object({
  id: z.string(),
  name: z.string().describe("The name of the client's device, agent or guest"),
  person: z.string().describe('The id of the matching entry in `present`'),
  kind: clientKindSchema,
  readOnly: z.boolean(),
  ownsSize: z.boolean(),
});

const dialogSchema = z
  .object({
    id: z.string().describe('Identifies this dialog; the next dialog gets a new id'),
    kind: z.enum(['permission', 'question', 'setup']),
    text: z
      .string()
      .describe('What is being asked or approved. For a plan or a file edit, this has the plan or the diff'),
    format: z
      .enum(['markdown', 'diff'])
      .optional()
      .describe('`text` is a plan in Markdown, or has a unified diff. Otherwise it is plain text'),
    options: z.array(z.string()).describe('The options in order; the first is option 1'),
    details: z.array(z.string()).optional().describe("Each option's description, or an empty string"),
    textOption: z
      .int()
      .optional()
      .describe('The number of the option that is a text field, and so must be answered with text'),
    ticked: z
      .array(z.int())
      .optional()
      .describe('Set if several options can be chosen together: the numbers of the options that are ticked now'),
    step: z
      .object({ number: z.int(), count: z.int() })
      .optional()
      .describe('Set if the dialog is one of several questions in a form. Answering it opens the next question'),
    needsKeys: z
      .literal(true)
      .optional()
      .describe('roam does not understand the dialog. Show the screen, and answer with keys'),
    takesMessage: z
      .literal(true)
      .optional()
      .describe("The dialog is roam's own notice, and the agent's input box is free. Send text as a message"),
    tool: z
      .string()
      .optional()
      .describe("The tool call as the agent's hook reported it, if `text` does not show all of it"),
    ask: z
      .literal(true)
      .optional()
      .describe("The dialog is the go-ahead question with this id, and is not on the agent's screen"),
  })
  .meta({ id: 'Dialog' });

/** Why a queued message cannot be delivered yet. */
export const holdSchema = z.object({
  reason: z.enum([
    'turn',
    'starting',
    'dialog',
    'draft',
    'no-input-box',
    'usage-limit',
    'not-running',
    'paused',
    'moving',
    'machine',
  ]),
  text: z.string().describe('The reason in words, with the remedy'),
});

const scheduleSchema = z.object({
  every: z.string().nullable(),
  cron: z.string().nullable(),
  timeZone: z.string().nullable().describe('The time zone in which `cron` is read'),
  runs: z.int().describe('How many runs have begun'),
  nextRunAt: timestamp
    .nullable()
    .describe('Null while the schedule is paused, which lasts from a stop until a respawn'),
});

const shellSchema = z.object({
  command: z.array(z.string()).nullable().describe('What the shell runs in the foreground, or null at its prompt'),
  cwd: z.string().describe("The shell's present folder"),
});

export const sessionSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    url: z.string(),
    machine: machineField,
    reachable: z
      .boolean()
      .describe('False while the hub cannot reach the machine. The other fields are then from `lastSeenAt`'),
    lastSeenAt: timestamp.nullable().describe('While the machine is unreachable: when the hub last heard from it'),
    move: z
      .object({
        to: z.string().describe("The target machine's name"),
        step: z.enum(['waiting', 'copying', 'starting']).describe('`waiting` lasts until the turn ends'),
      })
      .nullable()
      .describe('Set while the agent moves to another machine'),
    command: z.array(z.string()),
    cwd: z.string(),
    shell: shellSchema.nullable().describe('Set while the session runs an interactive shell. Always null for a guest'),
    group: z.string().nullable(),
    state: z.enum(STATES),
    process: z.enum(['alive', 'exited', 'sleeping']),
    pid: z.int().nullable().describe("The program's pid, while it is running"),
    exitCode: z.int().nullable().describe('Null until the program ends, and also if roam did not see it end'),
    cols: z.int(),
    rows: z.int(),
    clients: z.int().describe('How many clients are attached'),
    attached: z.array(attachedClientSchema),
    present: z.array(personSchema).describe('Everyone who is attached, or has another view of the session open'),
    shares: z.int().describe('How many share links to the session are active'),
    proposals: z.int().describe('How many proposals from guests are waiting for the owner'),
    muted: z.boolean().describe('The session sends no notifications'),
    run: z.int().describe('1 for the first launch, plus 1 for each respawn; 0 until a queued agent starts'),
    createdAt: timestamp,
    endedAt: timestamp.nullable(),
    archivedAt: timestamp.nullable().describe('When the session was archived. An archived session can only be read'),
    changedAt: timestamp.describe('When the state last changed'),
    unseen: z
      .boolean()
      .describe('The session has asked for input, finished or failed, and nobody has looked at it since'),
    pinned: z.boolean(),
    position: z.number().describe('The sort key in dashboards, lowest first'),
    dormant: z
      .enum(['idle', 'queued', 'reboot'])
      .nullable()
      .describe(
        'Why roam has paused the agent: it was idle, it is queued for a free slot, or it is waiting to resume after a reboot',
      ),
    agent: z.string().nullable().describe("The name of the agent's profile"),
    summary: z.string().nullable().describe('One line on what the session is doing, needs, or has produced'),
    suggestion: z.string().nullable().describe('The reply that the agent itself suggests in its input box'),
    prompt: dialogSchema.nullable().describe('The open dialog'),
    conversation: z.string().nullable().describe("The agent's own id for its conversation"),
    startedBy: z.string().nullable().describe('The id of the agent that dispatched this session'),
    coordinator: z
      .string()
      .nullable()
      .describe('The id of the agent that is told when this session finishes or needs help'),
    isCoordinator: z.boolean().describe('The agent was dispatched to lead its group'),
    processes: z.int().describe("How many of the session's background processes are running"),
    inbox: z.object({ waiting: z.int().describe('Messages not yet delivered'), held: holdSchema.nullable() }),
    schedule: scheduleSchema.nullable(),
    resetsAt: timestamp.nullable().describe('When the usage limit that blocks the agent resets'),
    warnings: z.array(z.string()),
    ...workSchema.shape,
  })
  .meta({ id: 'Session' });

export const newSessionSchema = z.object({
  command: z.array(systemText).min(1).optional().describe('The program and its arguments; the login shell by default'),
  shellLine: systemText.optional().describe("A command line for the user's shell to run, instead of `command`"),
  name: displayName.optional(),
  cwd: systemText
    .optional()
    .describe('The folder to run in: absolute, or relative to the home folder. Defaults to the home folder'),
  group: displayName.optional(),
  size: sizeSchema.optional(),
  palette: paletteSchema.optional(),
  env: z
    .record(systemText, systemText)
    .optional()
    .describe("The whole environment. Defaults to the login shell's environment"),
  umask: z
    .int()
    .min(0)
    .max(0o777)
    .optional()
    .describe("The umask as a number, such as 18 for octal 022. Defaults to the login shell's umask"),
  on: onField,
  from: callerFolderSchema.optional(),
});

export const deviceSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: timestamp,
    lastSeenAt: timestamp,
    pairedBy: z.string().nullable().describe('The id of the device that paired this device, if a device did'),
    isHub: z.boolean().describe('The device is another roam server, which lists this one among its machines'),
  })
  .meta({ id: 'Device' });

export const revokedDeviceSchema = z.object({
  ...deviceSchema.shape,
  cancelledCodes: z.int().describe('How many unused pairing codes were cancelled'),
  cancelledMessages: z.int().describe('How many queued messages were cancelled'),
  revokedLinks: z.int().describe('How many active share links were revoked'),
  pairedDevices: z
    .array(deviceSchema)
    .describe('The devices that this device paired, directly or indirectly. They stay paired'),
  scheduled: z
    .array(sessionNameSchema)
    .describe('The agents that this device gave a schedule. Their schedules continue'),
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
      web: z
        .object({ message: z.string().optional(), remedy: z.string().optional() })
        .optional()
        .describe('Texts that name no command, flag or field, for a client with forms and buttons to show instead'),
    }),
  })
  .meta({ id: 'Error' });

export type Session = z.infer<typeof sessionSchema>;
export type State = Session['state'];
export type Shell = z.infer<typeof shellSchema>;
export type Dialog = z.infer<typeof dialogSchema>;
export type Hold = z.infer<typeof holdSchema>;
export type CallerFolder = z.infer<typeof callerFolderSchema>;
export type NewSession = z.infer<typeof newSessionSchema>;
export type Actor = z.infer<typeof actorSchema>;
export type Person = z.infer<typeof personSchema>;
export type AttachedClient = z.infer<typeof attachedClientSchema>;
export type ClientKind = z.infer<typeof clientKindSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type RevokedDevice = z.infer<typeof revokedDeviceSchema>;
export type Pairing = z.infer<typeof pairingSchema>;

/** Formats zod's issues as one line that names each invalid field and says what is wrong with it. */
export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  return issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('; ');
}
