// Parses the text in a dashboard's dispatch input, which is a task for a new agent, a filter, or a session or
// pull request to find.

import type { Dispatch, Offer, ProfileInfo } from '@roam/protocol/agents';
import { AUTO_MACHINE, namesOf } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import type { Session } from '@roam/protocol/schemas';
import type { MergedRepo } from './merge-repos.ts';

/** The agents, repositories, machines, subagents and skills that the text can name. */
export interface Catalog {
  profiles: Pick<ProfileInfo, 'name' | 'isDefault' | 'installed' | 'model'>[];
  repos: Pick<MergedRepo, 'name' | 'path' | 'machines'>[];
  /** Empty if the server has no other machines. */
  machines: Pick<Machine, 'name' | 'reachable' | 'draining'>[];
  offers: Offer[];
  /** The agent that runs unless the text names another. */
  agent: string | undefined;
}

export type DispatchRequest = Pick<Dispatch, 'agent' | 'subagent' | 'repo' | 'on' | 'prompt' | 'command'>;

export type ParsedInput =
  | { type: 'empty' }
  | { type: 'filter'; filter: string }
  | { type: 'pull-request'; has(session: Session): boolean }
  /**
   * The text is a session's name, so the sessions with that name, one for each machine at most, are offered first.
   * `request` is for a user who dispatches anyway.
   */
  | { type: 'session'; sessions: Session[]; request: DispatchRequest }
  | { type: 'dispatch'; request: DispatchRequest };

const COMMAND = /^\/([\p{L}\p{N}_:.-]+)(?=\s|$)/u;

export function parseInput(typed: string, catalog: Catalog, sessions: Session[] = []): ParsedInput {
  const text = typed.trim();
  if (!text) return { type: 'empty' };
  if (/^[asgm]:(\S|$)/i.test(text)) return { type: 'filter', filter: text };

  const [, number] = /^#(\d*)$/.exec(text) ?? [];
  const [, link] = /^(https?:\/\/\S+\/pull\/\d+)(?:[/?#]\S*)?$/i.exec(text) ?? [];
  if (number === undefined && !link) {
    const request = parseRequest(text, catalog);
    const named = findByName(sessions, text);
    return named.length > 0 ? { type: 'session', sessions: named, request } : { type: 'dispatch', request };
  }
  const isWanted = (pull: Session['pullRequests'][number]) =>
    link ? pull.url.toLowerCase() === link.toLowerCase() : !number || `${pull.number}` === number;
  return { type: 'pull-request', has: ({ pullRequests }) => pullRequests.some(isWanted) };
}

/** Case matters only between names that differ in nothing else, because a phone capitalises the first letter. */
function findByName(sessions: Session[], text: string): Session[] {
  const find = (fold: (name: string) => string) =>
    sessions.filter((session) => namesOf(session).map(fold).includes(fold(text)));
  const exact = find((name) => name);
  return exact.length > 0 ? exact : find((name) => name.toLowerCase());
}

/** `@on:NAME` is always a machine. `@NAME` is one unless an agent, a subagent or a repository has that name. */
export const MACHINE_MARK = 'on:';

export const mentionedNames = (text: string) => Array.from(text.matchAll(/(?:^|\s)@(\S+)/g), ([, name = '']) => name);

/** The values that `on` can have. */
export const machineNames = ({ machines }: Pick<Catalog, 'machines'>) =>
  machines.length > 0 ? [...machines.map(({ name }) => name), AUTO_MACHINE] : [];

/** Whether `@name` means something other than a machine. */
export const isTakenName = (name: string, { profiles, repos, offers }: Catalog) =>
  [...profiles, ...repos, ...offers.filter(({ kind }) => kind === 'subagent')].some((other) => other.name === name);

/**
 * Finds the agent, subagent, repository and machine that a prompt names. Only the first line is searched, because later
 * lines may be pasted text. Names at the start or end of the prompt are removed from it. Any other `@word`, such as a file
 * name, is left for the agent to read.
 */
export function parseRequest(text: string, catalog: Catalog): DispatchRequest {
  const { profiles, repos, offers, agent: fallback } = catalog;
  const isMachine = (name: string) => machineNames(catalog).includes(name) && !isTakenName(name, catalog);
  const request: DispatchRequest = {};
  const subagentsNamed = (name: string) => offers.filter((offer) => offer.kind === 'subagent' && offer.name === name);
  const claimName = (name: string, hasAtSign: boolean): boolean => {
    if (!request.agent && profiles.some((profile) => profile.name === name)) request.agent = name;
    else if (!request.subagent && subagentsNamed(name).length > 0) request.subagent = name;
    else if (hasAtSign && !request.repo && repos.some((repo) => repo.name === name)) request.repo = name;
    else if (hasAtSign && !request.on && isMachine(name)) request.on = name;
    // An unknown machine is claimed too, so that the dispatch is refused and does not run here.
    else if (hasAtSign && !request.on && /^on:\S/.test(name)) request.on = name.slice(MACHINE_MARK.length);
    else return false;
    return true;
  };
  const [firstLine = '', ...laterLines] = text.trim().split('\n');
  const words = [...firstLine.matchAll(/(@?)(\S+)/g)];
  const isName = words.map(
    ([, mark, name = ''], index) => (mark !== '' || index === 0) && claimName(name, mark !== ''),
  );
  const start = words.find((_, index) => !isName[index])?.index ?? firstLine.length;
  const end = laterLines.length > 0 ? undefined : words[isName.lastIndexOf(false) + 1]?.index;
  const rest = [firstLine.slice(start, end), ...laterLines].join('\n').trim();

  const owners = subagentsNamed(request.subagent ?? '').map(({ agent }) => agent);
  if (owners.length > 0 && !owners.includes(fallback ?? '')) request.agent ??= owners[0];
  if (!rest) return request;
  const { text: prompt, command } = parseSlashCommand(rest, offers, request.agent ?? fallback);
  return { ...request, prompt, ...(command && { command }) };
}

/** Replaces a name that `parseRequest` found in the text with another one, or removes it if the other is ''. */
export function replaceName(text: string, name: string, other: string): string {
  const start = text.search(/\S/);
  const word = [...text.matchAll(/(\S+) ?/g)].find(
    ({ 1: found, index }) => found === `@${name}` || (found === name && index === start),
  );
  const replacement = other && `@${other} `;
  // An agent is also named by one of its subagents. There is then no word to replace.
  return word ? text.slice(0, word.index) + replacement + text.slice(word.index + word[0].length) : replacement + text;
}

/** Removes the machine that `parseRequest` found in the text. */
export const withoutMachine = (text: string, on: string) =>
  replaceName(text, text.split(/\s/).includes(`@${MACHINE_MARK}${on}`) ? MACHINE_MARK + on : on, '');

/**
 * Decides whether text is a slash command: `/name` is, and `/etc/hosts` is not. If the text names a skill of an agent
 * that uses another prefix for its skills, the slash is replaced by that prefix.
 */
export function parseSlashCommand(text: string, offers: Offer[], agent: string | null | undefined) {
  const [, name] = COMMAND.exec(text) ?? [];
  const skill = offers.find((offer) => offer.kind === 'skill' && offer.agent === agent && offer.name === name);
  if (skill && skill.prefix !== '/') return { text: skill.prefix + text.slice(1), command: false };
  return { text, command: name !== undefined };
}

/** Describes what a dispatch will run, such as "codex (gpt-5) as reviewer in app on server". */
export function describeRequest(request: Dispatch, fallback: { agent?: string; place: string }): string {
  const { agent = fallback.agent ?? 'the default agent', subagent, repo = fallback.place, command, prompt } = request;
  const running = command ? `, with its command ${prompt?.split(/\s/)[0]}` : '';
  const machine = request.on
    ? ` on ${request.on === AUTO_MACHINE ? 'the machine with the most room' : request.on}`
    : '';
  return `${agent}${request.model ? ` (${request.model})` : ''}${subagent ? ` as ${subagent}` : ''} in ${repo}${machine}${running}`;
}
