// Every setting of config.toml. docs/configuration.md is generated from the descriptions here.

import { BUILT_IN, definitionSchema } from '@roam/agents/profiles';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { systemText } from '@roam/protocol/schemas';
import { TOOLS_NEEDING_APPROVAL } from '@roam/protocol/tool-names';
import * as z from 'zod';
import { KEY_RULE } from './shortcut.ts';

export const PORT_RULE = 'must be a whole number from 0 to 65535';
const URL_RULE = 'must be an http:// or https:// URL with no query, such as "https://roam.example.com"';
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

/** `chooseShortcuts` checks the rest, since `roam attach` reads these settings without this schema. */
const shortcut = z.string(KEY_RULE);

const duration = z.string(DURATION_RULE).transform(parseDuration).pipe(z.number(DURATION_RULE));

const profiles = z.record(z.string(), definitionSchema).superRefine((all, context) => {
  for (const [name, definition] of Object.entries(all)) {
    const refuse = (message: string) => context.addIssue({ code: 'custom', path: [name], message });
    if (!/^[a-z\d][\w.-]{0,39}$/i.test(name)) refuse('must be named with up to 40 letters, digits and hyphens');
    if (!definition.command && !BUILT_IN.has(definition.extends ?? name)) refuse('needs `command` or `extends`');
  }
});

const summaries = z.strictObject({
  provider: z.enum(['anthropic', 'openai']).describe('Which API the model uses'),
  model: z.string('must name a model').describe('The name of the model'),
  base_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("The API's URL, if it is not the provider's usual URL"),
  api_key: z.string().optional().describe('The API key'),
  api_key_env: z.string().optional().describe("The variable in the agent's environment that holds the API key"),
});

const WEBHOOK_RULE = 'must be an http:// or https:// URL in quotes; a password goes in `headers`';

const webhook = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: WEBHOOK_RULE })
    .regex(/^[^/]+\/\/[^/@]+(\/|$)/, WEBHOOK_RULE)
    .describe('The URL that notifications are posted to'),
  format: z.enum(['json', 'ntfy']).default('json').describe('The format of each post'),
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'must be one line of ASCII'))
    .refine((all) => Object.keys(all).every((name) => /^[\w-]+$/.test(name)), 'must be named with letters and hyphens')
    .transform((all) => Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value])))
    .default({})
    .describe('A table of extra HTTP headers, such as `authorization`'),
});

const count = z.int(COUNT_RULE).min(1, COUNT_RULE);
const megabytes = z.int(LIMIT_RULE).min(1, LIMIT_RULE);

const durationOrNever = z.union(
  [z.literal('never').transform(() => Number.POSITIVE_INFINITY), duration],
  `${DURATION_RULE}, or "never"`,
);

const teams = z.strictObject({
  max_members: count
    .default(12)
    .describe('How many agents may be started in one group. An agent counts until you remove it'),
  max_depth: count
    .default(2)
    .describe('How deep a team may nest. At 2, a member may start its own members, but they may not start any'),
  wakeups_per_minute: count
    .default(12)
    .describe('How many times in a minute one agent may be woken by other agents or by roam'),
  wakeups_per_hour: count
    .default(120)
    .describe('How many times in an hour one agent may be woken. This catches slow loops'),
  stall_after: durationOrNever
    .prefault('10m')
    .describe('How long a member may show no progress before it counts as stalled, or `"never"`'),
});

const prune = z.strictObject({
  older_than: duration.optional().describe('Remove the sessions that ended at least this long ago'),
  max_size_mb: megabytes
    .optional()
    .describe('Remove the oldest ended sessions until the files of all sessions fit in this size'),
  archived_older_than: duration
    .optional()
    .describe('Remove the sessions that were archived at least this long ago. The other limits spare them'),
});

const trash = z.strictObject({
  max_size_mb: megabytes
    .default(5120)
    .describe('When the trash grows over this size, its largest files are deleted early'),
});

const repo = z.strictObject({
  setup: z
    .string('must be a shell line in quotes, such as "npm ci"')
    .pipe(systemText)
    .optional()
    .describe('A shell command that [gets each new worktree ready](worktrees.md#getting-a-worktree-ready)'),
});

const TOKEN_RULE = 'must be 20 or more letters and digits, such as `openssl rand -hex 20` prints';

export const configSchema = z.strictObject({
  host: host.optional().describe('The address to listen on, `"127.0.0.1"` on the first start. Also set by `ROAM_HOST`'),
  port: port
    .optional()
    .describe(
      'The port to listen on, 7626 on the first start. With 0, roam picks a free port and reuses it while it stays free. Also set by `ROAM_PORT`',
    ),
  public_url: publicUrl
    .optional()
    .describe('The URL that other devices use when roam is behind a proxy or tunnel. Also set by `ROAM_PUBLIC_URL`'),
  restart_after_upgrade: z
    .boolean()
    .default(true)
    .describe('Whether the server [restarts itself](deploy.md#upgrading) when a new version is installed'),
  metrics_token: z
    .string(TOKEN_RULE)
    .regex(/^[\w+/=-]{20,}$/, TOKEN_RULE)
    .optional()
    .describe('A token that can read [the metrics](deploy.md#logs-and-metrics) and nothing else'),
  join_token_file: systemText
    .optional()
    .describe(
      'A file with a secret of 20 or more characters, with which any number of [workers can join](machines.md#a-pool-of-workers)',
    ),
  detach_key: shortcut
    .optional()
    .describe("The [key](attach.md#choosing-the-keys) that detaches from `roam attach`, instead of `'C-\\'`"),
  switch_key: shortcut
    .optional()
    .describe('The [key](attach.md#choosing-the-keys) that opens the switcher in `roam attach`, instead of `"F8"`'),
  left_arrow_leaves: z
    .boolean()
    .default(true)
    .describe(
      "Whether ← in an agent's empty input box [returns to the dashboard](agents.md#the-left-arrow), or detaches",
    ),
  max_sessions: count.default(250).describe('How many sessions may be running or queued'),
  history_limit_mb: megabytes
    .default(1024)
    .describe(
      "How much output is kept for each session. The oldest output is dropped first. A change applies from a session's next launch",
    ),
  process_log_limit_mb: megabytes
    .default(16)
    .describe('The maximum size of each [log of a background process](processes.md#logs)'),
  default_agent: z.string().default('claude').describe('The profile that `roam run` uses without `--agent`'),
  default_model: z.string().optional().describe('The model for the default profile'),
  checkpoints: z
    .boolean()
    .default(true)
    .describe("Take a checkpoint before and after each of an agent's turns in a git repository"),
  full_screen: z
    .boolean()
    .default(false)
    .describe("Let agents use the terminal's alternate screen. What they show there is not added to history"),
  idle_stop: durationOrNever
    .prefault('1h')
    .describe('How long an [agent may be idle](agents.md#idle-agents) before roam stops it, or `"never"`'),
  max_working: count.optional().describe('How many agents may work at once. Further dispatches wait in a queue'),
  continue_after_limit: z
    .boolean()
    .default(false)
    .describe('When a usage limit resets, tell the agents that it interrupted to continue'),
  limit_stagger: duration
    .prefault('15s')
    .describe('The delay between one agent and the next when they continue after a usage limit resets'),
  pr_poll: duration
    .pipe(z.number().min(1000, 'must be at least one second'))
    .prefault('30s')
    .describe('The shortest time between two checks of a [pull request](worktrees.md#pull-requests)'),
  allow_tools: z
    .array(z.enum(TOOLS_NEEDING_APPROVAL), 'must be a list, such as ["proc_run"]')
    .default([])
    .describe('[Tools](teams.md#tools) that an agent may use without asking'),
  teams: teams.prefault({}).describe('The limits on a [team](teams.md#limits)'),
  prune: prune.prefault({}).describe('Which sessions are [pruned](backups.md#pruning) each hour'),
  trash: trash
    .prefault({})
    .describe('The [trash](worktrees.md#the-trash), which keeps the ignored files of removed worktrees'),
  summaries: summaries.optional().describe('A [model that writes session summaries](agents.md#summaries)'),
  webhook: webhook.optional().describe('A webhook that also receives [notifications](phone.md#webhook)'),
  repos: z.record(z.string(), repo).default({}).describe('One table for each repository'),
  agents: profiles.default({}).describe('One table for each profile. [Profiles](profiles.md) lists the keys'),
});
