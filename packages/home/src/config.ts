// Reads and checks config.toml, and the server's address from flags and environment variables.

import { homedir } from 'node:os';
import type { Definition } from '@roam/agents/profile/schema';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { describeIssues } from '@roam/protocol/schemas';
import * as z from 'zod';
import { configError, readConfigFile } from './config-file.ts';
import { describeConfigIssues } from './config-issues.ts';
import { configSchema, host, PORT_RULE, port, publicUrl } from './config-schema.ts';
import { expandTilde, type Home } from './home.ts';
import type { RequestedAddress } from './server-launch.ts';
import { chooseShortcuts } from './shortcut.ts';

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
  const table = readConfigFile(home);
  const { data, error } = configSchema.safeParse(table, { reportInput: true });
  if (!data) {
    const { cause, remedy } = describeConfigIssues(error.issues);
    throw configError(home, cause, remedy);
  }
  chooseShortcuts(home, table);
  return { ...data, agents: mapValues(data.agents, expandTildes) };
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
