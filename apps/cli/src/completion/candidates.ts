import type { Command } from 'commander';
import { chooseServer } from '../server/connect.ts';

type Api = ReturnType<typeof chooseServer>['api'];

/** A key press must not hang on a server that is far away or frozen. */
const ANSWER_MS = 1500;

const sessions = (api: Api) => api('GET /sessions', { query: {} });

/** By what an argument, or a flag's value, is called in the help. */
const NAMED: Record<string, (api: Api) => Promise<{ name: string }[]>> = {
  id: sessions,
  '--for': sessions,
  '--assignee': sessions,
  '--agent': (api) => api('GET /profiles'),
  '--repo': (api) => api('GET /repos'),
  process: (api) => api('GET /processes', { query: {} }),
  entry: (api) => api('GET /trash'),
  device: (api) => api('GET /devices'),
};

/** It never starts the server. */
async function namesOf(kind = ''): Promise<string[]> {
  const asking = async () => (await NAMED[kind]?.(chooseServer().api)) ?? [];
  const late = new Promise<[]>((resolve) => setTimeout(resolve, ANSWER_MS, []));
  return (await Promise.race([asking().catch(() => []), late])).map(({ name }) => name);
}

/** What may follow these words. */
export async function candidatesAfter(program: Command, words: string[], isFlag: boolean): Promise<string[]> {
  const help = program.createHelp();
  let command = program;
  let given = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') return [];
    const option = command.options.find(({ long, short }) => word === long || word === short);
    if (option?.required && ++at === words.length) return option.argChoices ?? namesOf(option.long);
    const next = given === 0 && command.commands.find((other) => [other.name(), ...other.aliases()].includes(word));
    if (next) command = next;
    else if (!word.startsWith('-')) given++;
  }
  if (isFlag) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  const commands = given === 0 ? help.visibleCommands(command).map((other) => other.name()) : [];
  const argument = command.registeredArguments[given];
  return [...commands, ...(argument?.argChoices ?? (await namesOf(argument?.name())))];
}
