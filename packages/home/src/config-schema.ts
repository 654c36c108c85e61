// Every setting of config.toml. docs/configuration.md is made from the descriptions here.

import { definitionSchema } from '@roam/agents/profile/schema';
import { BUILT_IN } from '@roam/agents/profiles';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { systemText } from '@roam/protocol/schemas';
import { STARTING_TOOLS } from '@roam/protocol/tool-names';
import * as z from 'zod';

export const PORT_RULE = 'must be a whole number from 0 to 65535';
const URL_RULE = 'must be an http:// or https:// URL with no query, such as "https://roam.example.com"';
const KEY_RULE = 'must be Ctrl and a letter or one of \\ ] ^ _, such as "C-]"; Ctrl with H, I, J or M is another key';
const COUNT_RULE = 'must be a whole number, 1 or more';
const LIMIT_RULE = 'must be a whole number of megabytes, 1 or more';

export const host = z
  .string('must be text in quotes')
  .regex(/^[\w.:%-]+$/, 'must be a host name or an address, such as "0.0.0.0"');
export const port = z.int(PORT_RULE).min(0, PORT_RULE).max(65535, PORT_RULE);
export const publicUrl = z
  .string(URL_RULE)
  .refine((url) => url === '' || (/^https?:\/\/[^?#@\s]+$/i.test(url) && URL.canParse(url)), URL_RULE)
  .transform((url) => url && new URL(url).href.replace(/\/+$/, ''));

const duration = z.string(DURATION_RULE).transform(parseDuration).pipe(z.number(DURATION_RULE));

const profiles = z.record(z.string(), definitionSchema).superRefine((all, context) => {
  for (const [name, definition] of Object.entries(all)) {
    const refuse = (message: string) => context.addIssue({ code: 'custom', path: [name], message });
    if (!/^[a-z\d][\w.-]{0,39}$/i.test(name)) refuse('must be named with up to 40 letters, digits and hyphens');
    if (!definition.command && !BUILT_IN.has(definition.extends ?? name)) refuse('needs `command` or `extends`');
  }
});

const summaries = z.strictObject({
  provider: z.enum(['anthropic', 'openai']).describe('Whose API it speaks'),
  model: z.string('must name a model').describe('The model'),
  base_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("Where it is, if not at the provider's"),
  api_key: z.string().optional().describe('Its key'),
  api_key_env: z.string().optional().describe("The variable of the agent's that holds its key"),
});

const WEBHOOK_RULE = 'must be an http:// or https:// URL in quotes; a password goes in `headers`';

const webhook = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: WEBHOOK_RULE })
    .regex(/^[^/]+\/\/[^/@]+(\/|$)/, WEBHOOK_RULE)
    .describe('What is posted to'),
  format: z.enum(['json', 'ntfy']).default('json').describe('The form of each post'),
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'must be one line of ASCII'))
    .refine((all) => Object.keys(all).every((name) => /^[\w-]+$/.test(name)), 'must be named with letters and hyphens')
    .transform((all) => Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value])))
    .default({})
    .describe('A table of further headers, such as `authorization`'),
});

const count = z.int(COUNT_RULE).min(1, COUNT_RULE);
const megabytes = z.int(LIMIT_RULE).min(1, LIMIT_RULE);

const durationOrNever = z.union(
  [z.literal('never').transform(() => Number.POSITIVE_INFINITY), duration],
  `${DURATION_RULE}, or "never"`,
);

const teams = z.strictObject({
  max_members: count.default(12).describe('How many agents may start in one group, until you remove them'),
  max_depth: count.default(2).describe('At 2, a member may start members, and those may not'),
  wakeups_per_minute: count.default(12).describe('Of one agent, by other agents or by roam'),
  wakeups_per_hour: count.default(120).describe('The same, for a slow loop'),
  stall_after: durationOrNever
    .prefault('10m')
    .describe('When a member that shows no progress has stalled, or `"never"`'),
});

const prune = z.strictObject({
  older_than: duration.optional().describe('Sessions that ended this long ago are removed'),
  max_size_mb: megabytes.optional().describe("The oldest ended ones are, while all sessions' files take more"),
});

const trash = z.strictObject({
  max_size_mb: megabytes.default(5120).describe('Over this size, its largest files are deleted early'),
});

const repo = z.strictObject({
  setup: z
    .string('must be a shell line in quotes, such as "npm ci"')
    .pipe(systemText)
    .optional()
    .describe('A shell line that [gets each new worktree ready](worktrees.md#getting-a-worktree-ready)'),
});

const TOKEN_RULE = 'must be 20 or more letters and digits, such as `openssl rand -hex 20` prints';

export const configSchema = z.strictObject({
  host: host.optional().describe('The address to listen on; `"127.0.0.1"` at first. Also `ROAM_HOST`'),
  port: port
    .optional()
    .describe('7626 at first; 0 picks a free one, and keeps it while it stays free. Also `ROAM_PORT`'),
  public_url: publicUrl
    .optional()
    .describe('The URL that other devices use, behind a proxy or tunnel. Also `ROAM_PUBLIC_URL`'),
  restart_after_upgrade: z
    .boolean()
    .default(true)
    .describe('The server [restarts itself](deploy.md#upgrading) into a newly installed version'),
  metrics_token: z
    .string(TOKEN_RULE)
    .regex(/^[\w+/=-]{20,}$/, TOKEN_RULE)
    .optional()
    .describe('A credential for [the metrics](deploy.md#logs-and-metrics), and for nothing else'),
  detach_key: z
    .string(KEY_RULE)
    .regex(/^(C-|Ctrl[+-])[a-gkln-z\\\]^_]$/i, KEY_RULE)
    .optional()
    .describe("Ends `roam attach` in place of `'C-\\'`: Ctrl and a letter, or one of `\\ ] ^ _`"),
  max_sessions: count.default(250).describe('How many sessions may be running or queued'),
  history_limit_mb: megabytes
    .default(1024)
    .describe('Output kept for each session, from its next launch; the oldest goes first'),
  process_log_limit_mb: megabytes.default(16).describe('The size of each [log of a process](processes.md#logs)'),
  default_agent: z.string().default('claude').describe('The profile that `roam run` uses'),
  default_model: z.string().optional().describe("That profile's model"),
  full_screen: z
    .boolean()
    .default(false)
    .describe('Leaves agents on the alternate screen, which adds nothing to history'),
  idle_stop: durationOrNever
    .prefault('1h')
    .describe('When an [idle agent](agents.md#lifecycle) is stopped, or `"never"`'),
  max_working: count.optional().describe('How many agents may work before dispatches queue'),
  continue_after_limit: z
    .boolean()
    .default(false)
    .describe('Tells agents that a usage limit cut off to go on after its reset'),
  limit_stagger: duration.prefault('15s').describe('The time between agents that go on after a reset'),
  pr_poll: duration
    .pipe(z.number().min(1000, 'must be a second or more'))
    .prefault('30s')
    .describe('The shortest pause between checks of a [pull request](worktrees.md#pull-requests)'),
  allow_tools: z
    .array(z.enum(STARTING_TOOLS), 'must be a list, such as ["proc_run"]')
    .default([])
    .describe('[Tools](teams.md#tools) that an agent may use without asking'),
  teams: teams.prefault({}).describe('What bounds a [team](teams.md#limits)'),
  prune: prune.prefault({}).describe('What is [pruned](backups.md#pruning) each hour'),
  trash: trash.prefault({}).describe('The [trash](worktrees.md#the-trash), for ignored files of removed worktrees'),
  summaries: summaries.optional().describe('A [model for summaries](agents.md#state)'),
  webhook: webhook.optional().describe('Where else [notifications](phone.md#webhook) go'),
  repos: z.record(z.string(), repo).default({}).describe('One table for each repository'),
  agents: profiles.default({}).describe('A profile, whose keys are under [Agents](agents.md#adding-a-profile)'),
});
