// Reads and checks config.toml, and the server's address from flags and environment variables.

import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Definition } from '@roam/agents/profile/schema';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { describeIssues } from '@roam/protocol/schemas';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { describeConfigIssues } from './config-issues.ts';
import { configSchema, host, PORT_RULE, port, publicUrl } from './config-schema.ts';
import { expandTilde, type Home } from './home.ts';
import { isOutOfDescriptors, outOfDescriptorsError } from './platform/file-descriptors.ts';
import type { RequestedAddress } from './server-launch.ts';
import { DEFAULT_DETACH_KEY, parseShortcut } from './shortcut.ts';

const addressSchema = z.object({
  host: host.optional(),
  port: z.string().regex(/^\d+$/, PORT_RULE).transform(Number).pipe(port).optional(),
  publicUrl: publicUrl.optional(),
});

export type Config = z.output<typeof configSchema>;
export type Address = z.output<typeof addressSchema>;

export function historyLimitBytes(config: Config): number {
  return config.history_limit_mb * MIB;
}

const mapValues = <Value>(table: Record<string, Value>, change: (value: Value) => Value) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));

/** Expands a leading `~` in a profile's command and variables, because the command does not run through a shell. */
function expandTildes({ command, env, ...rest }: Definition): Definition {
  const expand = (text: string) => expandTilde(text, homedir());
  return { ...rest, ...(command && { command: command.map(expand) }), ...(env && { env: mapValues(env, expand) }) };
}

export function readConfig(home: Home): Config {
  const configError = (cause: string, remedy = 'Correct it, or delete the file to use the defaults.') =>
    new RoamError('bad-config', `${home.config}: ${cause}.`, remedy);

  let table: unknown = {};
  try {
    table = parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(home.config)));
  } catch (error) {
    // Running out of file descriptors is not a problem with the file.
    if (isOutOfDescriptors(error)) throw outOfDescriptorsError();
    if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw configError('it is not UTF-8 text', 'Save it as UTF-8.');
    if (error instanceof TomlError)
      throw configError(`line ${error.line}, column ${error.column}: ${error.message.split('\n')[0]}`);
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR')
      throw configError(errorMessage(error), 'Make it a file that you can read.');
  }

  const { data, error } = configSchema.safeParse(table, { reportInput: true });
  if (data) {
    const { detach_key: detachKey = DEFAULT_DETACH_KEY, switch_key: switchKey } = data;
    if (switchKey && parseShortcut(switchKey).label === parseShortcut(detachKey).label)
      throw configError('switch_key is the key that detaches', 'Choose another key for switch_key or for detach_key.');
    return { ...data, agents: mapValues(data.agents, expandTildes) };
  }
  const { cause, remedy } = describeConfigIssues(error.issues);
  throw configError(cause, remedy);
}

export function parseAddress(choice: RequestedAddress): Address {
  const { data, error } = addressSchema.safeParse(choice);
  if (data) return data;
  throw new RoamError(
    'bad-config',
    `${describeIssues(error.issues)}.`,
    'Correct --host, --port or --public-url, or ROAM_HOST, ROAM_PORT or ROAM_PUBLIC_URL.',
  );
}
