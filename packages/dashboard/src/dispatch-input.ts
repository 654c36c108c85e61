// Parses the text in a dashboard's dispatch input, which is a task for a new agent, a filter, or a session or
// pull request to find.

import type { Dispatch, Offer, ProfileInfo } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';

/** The agents, repositories, subagents and skills that the text can name. */
export interface Catalog {
  profiles: Pick<ProfileInfo, 'name' | 'isDefault' | 'installed' | 'model'>[];
  repos: { name: string; path: string }[];
  offers: Offer[];
  /** The agent that runs unless the text names another. */
  agent: string | undefined;
}

export type DispatchRequest = Pick<Dispatch, 'agent' | 'subagent' | 'repo' | 'prompt' | 'command'>;

export type ParsedInput =
  | { type: 'empty' }
  | { type: 'filter'; filter: string }
  | { type: 'pull-request'; has(session: Session): boolean }
  /** The text is a session's name, so that session is offered first. `request` is for a user who dispatches anyway. */
  | { type: 'session'; session: Session; request: DispatchRequest }
  | { type: 'dispatch'; request: DispatchRequest };

const COMMAND = /^\/([\p{L}\p{N}_:.-]+)(?=\s|$)/u;

export function parseInput(typed: string, catalog: Catalog, sessions: Session[] = []): ParsedInput {
  const text = typed.trim();
  if (!text) return { type: 'empty' };
  if (/^[asg]:(\S|$)/i.test(text)) return { type: 'filter', filter: text };

  const [, number] = /^#(\d*)$/.exec(text) ?? [];
  const [, link] = /^(https?:\/\/\S+\/pull\/\d+)(?:[/?#]\S*)?$/i.exec(text) ?? [];
  if (number === undefined && !link) {
    const request = parseRequest(text, catalog);
    const session = findByName(sessions, text);
    return session ? { type: 'session', session, request } : { type: 'dispatch', request };
  }
  const isWanted = (pull: Session['pullRequests'][number]) =>
    link ? pull.url.toLowerCase() === link.toLowerCase() : !number || `${pull.number}` === number;
  return { type: 'pull-request', has: ({ pullRequests }) => pullRequests.some(isWanted) };
}

/** Case matters only between names that differ in nothing else, because a phone capitalises the first letter. */
const findByName = (sessions: Session[], text: string) =>
  sessions.find(({ name }) => name === text) ?? sessions.find(({ name }) => name.toLowerCase() === text.toLowerCase());

/**
 * Finds the agent, subagent and repository that a prompt names. Only the first line is searched, because later lines
 * may be pasted text. Names at the start or end of the prompt are removed from it. Any other `@word`, such as a file
 * name, is left for the agent to read.
 */
export function parseRequest(text: string, { profiles, repos, offers, agent: fallback }: Catalog): DispatchRequest {
  const request: DispatchRequest = {};
  const subagentsNamed = (name: string) => offers.filter((offer) => offer.kind === 'subagent' && offer.name === name);
  const claimName = (name: string, hasAtSign: boolean): boolean => {
    if (!request.agent && profiles.some((profile) => profile.name === name)) request.agent = name;
    else if (!request.subagent && subagentsNamed(name).length > 0) request.subagent = name;
    else if (hasAtSign && !request.repo && repos.some((repo) => repo.name === name)) request.repo = name;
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

/** Describes what a dispatch will run, such as "codex (gpt-5) as reviewer in app". */
export function describeRequest(request: Dispatch, fallback: { agent?: string; place: string }): string {
  const { agent = fallback.agent ?? 'the default agent', subagent, repo = fallback.place, command, prompt } = request;
  const running = command ? `, with its command ${prompt?.split(/\s/)[0]}` : '';
  return `${agent}${request.model ? ` (${request.model})` : ''}${subagent ? ` as ${subagent}` : ''} in ${repo}${running}`;
}
