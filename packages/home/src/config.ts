import { readFileSync } from 'node:fs';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { describeIssues } from '@roam/protocol/schemas';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import type { Home } from './home.ts';
import type { AddressChoice } from './server-launch.ts';

const PORT_RULE = 'must be a whole number from 0 to 65535';
const URL_RULE = 'must be an http:// or https:// URL with no query, such as "https://roam.example.com"';
const KEY_RULE = 'must be Ctrl and a letter or one of \\ ] ^ _, such as "C-]"; Ctrl with H, I, J or M is another key';
const LIMIT_RULE = 'must be a whole number of megabytes, 1 or more';

const host = z
  .string('must be text in quotes')
  .regex(/^[\w.:%-]+$/, 'must be a host name or an address, such as "0.0.0.0"');
const port = z.int(PORT_RULE).min(0, PORT_RULE).max(65535, PORT_RULE);
const publicUrl = z
  .string(URL_RULE)
  .refine((url) => url === '' || (/^https?:\/\/[^?#@\s]+$/i.test(url) && URL.canParse(url)), URL_RULE)
  .transform((url) => url && new URL(url).href.replace(/\/+$/, ''));

const configSchema = z.strictObject({
  host: host.optional(),
  port: port.optional(),
  public_url: publicUrl.optional(),
  detach_key: z
    .string(KEY_RULE)
    .regex(/^(C-|Ctrl[+-])[a-gkln-z\\\]^_]$/i, KEY_RULE)
    .optional(),
  history_limit_mb: z.int(LIMIT_RULE).min(1, LIMIT_RULE).default(1024),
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
  const hasUnknownKey = error.issues.some((issue) => issue.code === 'unrecognized_keys');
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
