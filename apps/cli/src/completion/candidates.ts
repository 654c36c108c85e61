// Finds the words that shell completion offers.

import type { Command } from 'commander';
import { chooseServer } from '../server/connect.ts';

type Api = ReturnType<typeof chooseServer>['api'];

/** Pressing Tab must not hang on a server that is slow or frozen. */
const ANSWER_MS = 1500;

const sessions = (api: Api) => api('GET /sessions', { query: {} });

/**
 * How to list the candidates for an argument, by the argument's name in the help, or for a flag's value, by the flag.
 */
const NAME_SOURCES: Record<string, (api: Api) => Promise<{ name: string }[]>> = {
  id: sessions,
  '--for': sessions,
  '--assignee': sessions,
  '--agent': (api) => api('GET /profiles'),
  '--repo': (api) => api('GET /repos'),
  process: (api) => api('GET /processes', { query: {} }),
  entry: (api) => api('GET /trash'),
  device: (api) => api('GET /devices'),
};

/** Returns no names if the server is down or slow. Completion never starts the server. */
async function fetchNames(kind = ''): Promise<string[]> {
  const request = async () => (await NAME_SOURCES[kind]?.(chooseServer().api)) ?? [];
  const timeout = new Promise<[]>((resolve) => setTimeout(resolve, ANSWER_MS, []));
  return (await Promise.race([request().catch(() => []), timeout])).map(({ name }) => name);
}

/** Returns the commands, flags or names that may follow these words. */
export async function candidatesAfter(program: Command, words: string[], isFlag: boolean): Promise<string[]> {
  const help = program.createHelp();
  let command = program;
  let operandCount = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') return [];
    const option = command.options.find(({ long, short }) => word === long || word === short);
    if (option?.required && ++at === words.length) return option.argChoices ?? fetchNames(option.long);
    const next =
      operandCount === 0 && command.commands.find((other) => [other.name(), ...other.aliases()].includes(word));
    if (next) command = next;
    else if (!word.startsWith('-')) operandCount++;
  }
  if (isFlag) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  const commands = operandCount === 0 ? help.visibleCommands(command).map((other) => other.name()) : [];
  const argument = command.registeredArguments[operandCount];
  return [...commands, ...(argument?.argChoices ?? (await fetchNames(argument?.name())))];
}
