import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Definition } from '@roam/agents/profile/schema';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { describeIssues } from '@roam/protocol/schemas';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { configSchema, host, PORT_RULE, port, publicUrl } from './config-schema.ts';
import { isOutOfDescriptors, outOfDescriptorsError } from './descriptors.ts';
import { expandTilde, type Home } from './home.ts';
import type { AddressChoice } from './server-launch.ts';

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

const mapValues = <Value>(table: Record<string, Value>, change: (value: Value) => Value) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));

/** No shell comes between a profile and its program, to read a leading `~`. */
function withHomeFolder({ command, env, ...rest }: Definition): Definition {
  const expand = (text: string) => expandTilde(text, homedir());
  return { ...rest, ...(command && { command: command.map(expand) }), ...(env && { env: mapValues(env, expand) }) };
}

export function readConfig(home: Home): Config {
  const refuse = (cause: string, remedy = 'Correct it, or delete the file to use the defaults.') =>
    new RoamError('bad-config', `${home.config}: ${cause}.`, remedy);

  let table: unknown = {};
  try {
    table = parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(home.config)));
  } catch (error) {
    // That is no fault of the file's.
    if (isOutOfDescriptors(error)) throw outOfDescriptorsError();
    if (codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw refuse('it is not UTF-8 text', 'Save it as UTF-8.');
    if (error instanceof TomlError)
      throw refuse(`line ${error.line}, column ${error.column}: ${error.message.split('\n')[0]}`);
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR')
      throw refuse(messageOf(error), 'Make it a file that you can read.');
  }

  const { data, error } = configSchema.safeParse(table);
  if (data) return { ...data, agents: mapValues(data.agents, withHomeFolder) };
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
