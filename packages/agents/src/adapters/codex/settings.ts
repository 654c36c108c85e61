// Codex's settings are in config.toml, and each `-c KEY=VALUE` flag replaces one of them.

import { join } from 'node:path';
import * as z from 'zod';
import { type Environment, flagValues, homeOf, parseSettings, type UserSetup } from '../../adapter-api/user-setup.ts';

const tableSchema = z.record(z.string(), z.unknown());

export const settingsFolder = (env: Environment) => env.CODEX_HOME || join(homeOf(env), '.codex');

const flagTables = (command: string[]) =>
  flagValues(command, '-c', '--config').map(
    // A value that is not valid TOML is taken as a string.
    (flag) =>
      parseSettings(flag, 'toml', tableSchema) ??
      parseSettings(
        flag.replace(/=(.*)/s, (_, text) => `=${JSON.stringify(text)}`),
        'toml',
        tableSchema,
      ),
  );

function lastValue(tables: unknown[], key: string): unknown {
  const valueIn = (table: unknown) =>
    key.split('.').reduce((inner, name) => tableSchema.safeParse(inner).data?.[name], table);
  return tables.map(valueIn).findLast((value) => value !== undefined);
}

/** Returns the value that the user's own flags give a key such as `hooks.Stop`. */
export const flagSetting = (command: string[], key: string) => lastValue(flagTables(command), key);

/** Returns a function that looks up a key such as `tui.keymap`, in the user's flags and then in their files. */
export function readSettings({ command, env, readFile }: UserSetup): (key: string) => unknown {
  const names = ['config.toml', ...flagValues(command, '-p', '--profile').map((name) => `${name}.config.toml`)];
  const files = names.map((name) => parseSettings(readFile(join(settingsFolder(env), name)), 'toml', tableSchema));
  const tables = [...files, ...flagTables(command)];
  return (key) => lastValue(tables, key);
}

/** A flag's value has to be on one line, which TOML libraries do not offer. */
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const keyText = (key: string) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
  return `{${Object.entries(value)
    .map(([key, inner]) => `${keyText(key)}=${inlineToml(inner)}`)
    .join(',')}}`;
}

export const settingArgs = (key: string, value: unknown) => ['-c', `${key}=${inlineToml(value)}`];
