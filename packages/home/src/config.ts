import { readFileSync } from 'node:fs';
import { definitionSchema } from '@roam/agents/profile';
import { BUILT_IN } from '@roam/agents/profiles';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { describeIssues, systemText } from '@roam/protocol/schemas';
import { STARTING_TOOLS } from '@roam/protocol/tool-names';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import type { Home } from './home.ts';
import type { AddressChoice } from './server-launch.ts';

const PORT_RULE = 'must be a whole number from 0 to 65535';
const URL_RULE = 'must be an http:// or https:// URL with no query, such as "https://roam.example.com"';
const KEY_RULE = 'must be Ctrl and a letter or one of \\ ] ^ _, such as "C-]"; Ctrl with H, I, J or M is another key';
const COUNT_RULE = 'must be a whole number, 1 or more';
const LIMIT_RULE = 'must be a whole number of megabytes, 1 or more';

const host = z
  .string('must be text in quotes')
  .regex(/^[\w.:%-]+$/, 'must be a host name or an address, such as "0.0.0.0"');
const port = z.int(PORT_RULE).min(0, PORT_RULE).max(65535, PORT_RULE);
const publicUrl = z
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
  provider: z.enum(['anthropic', 'openai']),
  model: z.string('must name a model'),
  base_url: z.url({ protocol: /^https?$/ }).optional(),
  api_key: z.string().optional(),
  api_key_env: z.string().optional(),
});

const WEBHOOK_RULE = 'must be an http:// or https:// URL in quotes; a password goes in `headers`';

const webhook = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: WEBHOOK_RULE }).regex(/^[^/]+\/\/[^/@]+(\/|$)/, WEBHOOK_RULE),
  format: z.enum(['json', 'ntfy']).default('json'),
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'must be one line of ASCII'))
    .refine((all) => Object.keys(all).every((name) => /^[\w-]+$/.test(name)), 'must be named with letters and hyphens')
    .transform((all) => Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value])))
    .default({}),
});

const count = z.int(COUNT_RULE).min(1, COUNT_RULE);

const durationOrNever = z.union(
  [z.literal('never').transform(() => Number.POSITIVE_INFINITY), duration],
  `${DURATION_RULE}, or "never"`,
);

const teams = z.strictObject({
  max_members: count.default(12),
  max_depth: count.default(2),
  wakeups_per_minute: count.default(12),
  wakeups_per_hour: count.default(120),
  stall_after: durationOrNever.prefault('10m'),
});

const repo = z.strictObject({
  setup: z.string('must be a shell line in quotes, such as "npm ci"').pipe(systemText).optional(),
});

const configSchema = z.strictObject({
  host: host.optional(),
  port: port.optional(),
  public_url: publicUrl.optional(),
  detach_key: z
    .string(KEY_RULE)
    .regex(/^(C-|Ctrl[+-])[a-gkln-z\\\]^_]$/i, KEY_RULE)
    .optional(),
  history_limit_mb: z.int(LIMIT_RULE).min(1, LIMIT_RULE).default(1024),
  default_agent: z.string().default('claude'),
  default_model: z.string().optional(),
  full_screen: z.boolean().default(false),
  idle_stop: durationOrNever.prefault('1h'),
  max_working: count.default(Number.POSITIVE_INFINITY),
  continue_after_limit: z.boolean().default(false),
  limit_stagger: duration.prefault('15s'),
  pr_poll: duration.pipe(z.number().min(1000, 'must be a second or more')).prefault('30s'),
  process_log_limit_mb: z.int(LIMIT_RULE).min(1, LIMIT_RULE).default(16),
  allow_tools: z.array(z.enum(STARTING_TOOLS), 'must be a list, such as ["proc_run"]').default([]),
  teams: teams.prefault({}),
  summaries: summaries.optional(),
  webhook: webhook.optional(),
  agents: profiles.default({}),
  repos: z.record(z.string(), repo).default({}),
});

const choiceSchema = z.object({
  host: host.optional(),
  port: z.string().regex(/^\d+$/, PORT_RULE).transform(Number).pipe(port).optional(),
  publicUrl: publicUrl.optional(),
});

export type Config = z.output<typeof configSchema>;
export type Address = z.output<typeof choiceSchema>;

export function historyLimitBytes(config: Config): number {
  return config.history_limit_mb * MIB;
}

export function readConfig(home: Home): Config {
  const refuse = (cause: string, remedy = 'Correct it, or delete the file to use the defaults.') =>
    new RoamError('bad-config', `${home.config}: ${cause}.`, remedy);

  let table: unknown = {};
  try {
    table = parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(home.config)));
  } catch (error) {
    if (codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw refuse('it is not UTF-8 text', 'Save it as UTF-8.');
    if (error instanceof TomlError)
      throw refuse(`line ${error.line}, column ${error.column}: ${error.message.split('\n')[0]}`);
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR')
      throw refuse(messageOf(error), 'Make it a file that you can read.');
  }

  const { data, error } = configSchema.safeParse(table);
  if (data) return data;
  const hasUnknownKey = error.issues.some((issue) => issue.code === 'unrecognized_keys' && issue.path.length === 0);
  const known = `The settings are ${Object.keys(configSchema.shape).join(', ')}.`;
  throw refuse(describeIssues(error.issues), hasUnknownKey ? known : undefined);
}

export function parseAddress(choice: AddressChoice): Address {
  const { data, error } = choiceSchema.safeParse(choice);
  if (data) return data;
  throw new RoamError(
    'bad-config',
    `${describeIssues(error.issues)}.`,
    'Correct --host, --port or --public-url, or ROAM_HOST, ROAM_PORT or ROAM_PUBLIC_URL.',
  );
}
