// Finds the words that shell completion offers.

import { STATE_FILTERS } from '@roam/protocol/session-sections';
import { STATES } from '@roam/protocol/states';
import type { Command } from 'commander';
import { chooseServer } from '../server/connect.ts';

type Api = ReturnType<typeof chooseServer>['api'];

/** Pressing Tab must not hang on a server that is slow or frozen. */
const ANSWER_MS = 1500;

/** Only the sessions that were archived last are offered. */
const MAX_ARCHIVED = 200;

const sessions = (api: Api) => api('GET /sessions', { query: {} });
const machines = (api: Api) => api('GET /machines');

/** A name that several machines have is offered with each of them. */
async function sessionNames(api: Api): Promise<{ name: string }[]> {
  const all = await sessions(api);
  const counts = new Map<string, number>();
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1);
  return all.map(({ name, machine }) => ({ name: counts.get(name) === 1 ? name : `${machine}:${name}` }));
}

/**
 * How to list the candidates for an argument, by the argument's name in the help, or for a flag's value, by the flag.
 */
const NAME_SOURCES: Record<string, (api: Api) => Promise<{ name: string }[]>> = {
  id: sessionNames,
  filter: sessions,
  machine: machines,
  '--on': machines,
  'archived-id': async (api) => (await api('GET /archive', { query: { limit: MAX_ARCHIVED } })).sessions,
  '--for': sessionNames,
  '--against': sessionNames,
  '--assignee': sessionNames,
  '--agent': (api) => api('GET /profiles', { query: {} }),
  '--repo': (api) => api('GET /repos'),
  process: (api) => api('GET /processes', { query: {} }),
  entry: (api) => api('GET /trash'),
  device: (api) => api('GET /devices'),
};

/** Offers the values of the filter that `word` begins with, such as `s:`. */
async function filterWords(word: string): Promise<string[]> {
  if (word.startsWith('s:')) return [...STATE_FILTERS.keys()].map((state) => `s:${state}`);
  const field = word.startsWith('a:') ? 'agent' : word.startsWith('m:') ? 'machine' : 'group';
  return (await fetchList(sessions)).flatMap((session) => (session[field] ? word.slice(0, 2) + session[field] : []));
}

/** Offers the next state in a list such as `idle,com`. */
const stateLists = (word: string) => STATES.map((state) => word.slice(0, word.lastIndexOf(',') + 1) + state);

/** Returns nothing if the server is down or slow. Completion never starts the server. */
function fetchList<Item>(source: ((api: Api) => Promise<Item[]>) | undefined): Promise<Item[]> {
  const request = async () => (await source?.(chooseServer().api)) ?? [];
  const timeout = new Promise<[]>((resolve) => setTimeout(resolve, ANSWER_MS, []));
  return Promise.race([request().catch(() => []), timeout]);
}

const fetchNames = async (kind = '') => (await fetchList(NAME_SOURCES[kind])).map(({ name }) => name);

/** Returns the commands, flags or names that may follow these words. `typed` is the start of the next word. */
export async function candidatesAfter(program: Command, words: string[], typed: string): Promise<string[]> {
  const help = program.createHelp();
  let command = program;
  let operandCount = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') return [];
    const option = command.options.find(({ long, short }) => word === long || word === short);
    if (option?.required && ++at === words.length)
      return option.flags.endsWith('<states>') ? stateLists(typed) : (option.argChoices ?? fetchNames(option.long));
    const next =
      operandCount === 0 && command.commands.find((other) => [other.name(), ...other.aliases()].includes(word));
    if (next) command = next;
    else if (!word.startsWith('-')) operandCount++;
  }
  if (typed.startsWith('-')) return help.visibleOptions(command).flatMap(({ long }) => long ?? []);
  const commands = operandCount === 0 ? help.visibleCommands(command).map((other) => other.name()) : [];
  const last = command.registeredArguments.at(-1);
  const argument = command.registeredArguments[operandCount] ?? (last?.variadic ? last : undefined);
  const takesFilter = argument?.variadic && ['id', 'filter'].includes(argument.name());
  if (takesFilter && /^[asgm]:/.test(typed)) return filterWords(typed);
  return [...commands, ...(argument?.argChoices ?? (await fetchNames(argument?.name())))];
}
