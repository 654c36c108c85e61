// What an adapter needs to find and read the user's own settings for its CLI.

import { homedir } from 'node:os';
import { KIB } from '@roam/protocol/limits';
import { parse as parseToml } from 'smol-toml';
import stripJsonComments from 'strip-json-comments';
import type * as z from 'zod';

export type Environment = Record<string, string | undefined>;

export const MAX_READ_BYTES = 256 * KIB;

/** Returns undefined if the file cannot be read. Of a large file it returns only the last `MAX_READ_BYTES`. */
export type ReadFile = (path: string) => string | undefined;

export const isOnlyEndOfFile = (text: string) => Buffer.byteLength(text) >= MAX_READ_BYTES;

export interface UserSetup {
  command: string[];
  env: Environment;
  cwd: string;
  readFile: ReadFile;
}

export const homeOf = (env: Environment) => env.HOME || homedir();

const PARSERS = {
  json: (text: string): unknown => JSON.parse(text),
  jsonc: (text: string): unknown => JSON.parse(stripJsonComments(text, { trailingCommas: true })),
  toml: (text: string): unknown => parseToml(text),
};

/** Returns undefined for settings that are missing or invalid. It is for the CLI itself to report invalid settings. */
export function parseSettings<Schema extends z.ZodType>(
  text: string | undefined,
  format: keyof typeof PARSERS,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return text === undefined ? undefined : schema.parse(PARSERS[format](text));
  } catch {
    return undefined;
  }
}

/** Returns every value that a command gives one of these flags, whether after a space or after an `=`. */
export function flagValues(command: string[], ...names: string[]): string[] {
  const args = command.includes('--') ? command.slice(0, command.indexOf('--')) : command;
  return args.flatMap((arg, index) => {
    if (names.includes(arg)) return args[index + 1] ?? [];
    const name = names.find((candidate) => arg.startsWith(`${candidate}=`));
    return name ? arg.slice(name.length + 1) : [];
  });
}
