// Filters sessions and formats them as text, for the CLI and the web app.

import type { SavedConversation } from './conversation.ts';
import type { Actor, Hold, Person, Session } from './schemas.ts';
import { STATE_FILTERS } from './session-sections.ts';

/** Whether text begins with `s:`, `a:`, `g:` or `m:`. Case is ignored, since a phone capitalizes the first letter. */
export const hasFilterPrefix = (text: string) => /^[asgm]:/i.test(text);

/** Splits a filter into words. Double quotes keep words together, as in `g:"my team"`. */
const filterWords = (filter: string) =>
  (filter.toLowerCase().match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((word) => word.replaceAll('"', ''));

/** Archived sessions are listed only for a filter that asks for them. */
export const asksForArchived = (filter: string) => filterWords(filter).includes('s:archived');

/** Whether the filter's answer depends on the files and commits in worktrees. */
export const asksAboutWork = (filter: string) => filterWords(filter).some((word) => /^s:(merged|review)$/.test(word));

/** Separates a filter's `m:MACHINE` words from the rest. */
export function splitMachineFilter(filter: string): { names: string[]; rest: string } {
  const words = filterWords(filter);
  const isMachine = (word: string) => word.startsWith('m:');
  const rest = words.filter((word) => !isMachine(word)).map((word) => `"${word}"`);
  return { names: words.filter(isMachine).map((word) => word.slice(2)), rest: rest.join(' ') };
}

/** What the words of a filter other than `s:STATE` look at. */
interface Details extends Pick<Session, 'group' | 'agent' | 'machine'> {
  texts: (string | null | undefined)[];
}

/** Whether every word matches that is not about the state. */
export function matchesDetails({ group, agent, machine, texts }: Details, filter: string): boolean {
  return filterWords(filter).every((word) => {
    if (word.startsWith('g:')) return group?.toLowerCase() === word.slice(2);
    if (word.startsWith('a:')) return agent?.toLowerCase() === word.slice(2);
    if (word.startsWith('m:')) return machine === word.slice(2);
    return word.startsWith('s:') || [group, ...texts].join(' ').toLowerCase().includes(word);
  });
}

export const matchesStates = (session: Session, filter: string) =>
  filterWords(filter).every((word) => !word.startsWith('s:') || STATE_FILTERS.get(word.slice(2))?.(session));

/** Every word must match: `s:STATE`, `g:GROUP`, `a:AGENT`, `m:MACHINE`, or text within the id, name, command, folder or branch. */
export function matchesFilter(session: Session, filter: string): boolean {
  const { id, name, cwd, group, agent, machine, repo, worktree, command, shell } = session;
  const texts = [id, name, cwd, repo, worktree?.branch, ...command, shell?.cwd, ...(shell?.command ?? [])];
  return matchesStates(session, filter) && matchesDetails({ group, agent, machine, texts }, filter);
}

/**
 * Formats a command as a user would type it in a shell. For display only: quote with shlex for anything that a shell
 * will run.
 */
export function formatCommand(command: string[]): string {
  return command.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Formats what a shell runs. A program that sets its own title, such as "npm run dev", has that title as its one word. */
export const formatForeground = (command: string[]) => (command.length === 1 ? command.join() : formatCommand(command));

/** The folder that a session is in now. A shell may have left the folder that it started in. */
export const presentFolder = ({ shell, cwd }: Session) => shell?.cwd ?? cwd;

/** Completes the sentence "The session …" for a session that is not running. */
export function describeEnd({ state, exitCode, dormant }: Pick<Session, 'state' | 'exitCode' | 'dormant'>): string {
  if (dormant === 'idle') return 'was stopped while idle, and resumes on the next attach or message';
  if (dormant === 'queued') return 'starts when fewer agents are working';
  if (dormant === 'reboot') return 'awaits its turn to resume after a reboot';
  if (state === 'stopped') return 'was stopped';
  if (exitCode === null) return 'lost its holder process (killed, or the machine rebooted)';
  return `exited with code ${exitCode}`;
}

/** Whether the session is running, or is dormant and will start by itself when needed. */
export const isRunningOrDormant = ({ endedAt, dormant }: Pick<Session, 'endedAt' | 'dormant'>) =>
  endedAt === null || dormant !== null;

/** Whether the hold on a message ends by itself during normal work, so that the user need not be told about it. */
export const isRoutineHold = ({ reason }: Hold) => ['turn', 'starting', 'moving'].includes(reason);

const AGE_UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

/** Returns text such as "3h ago" or "just now". */
export function formatAge(timestamp: string, now: number): string {
  const elapsed = now - Date.parse(timestamp);
  const unit = AGE_UNITS.find(([, length]) => elapsed >= length);
  return unit ? `${Math.floor(elapsed / unit[1])}${unit[0]} ago` : 'just now';
}

export function recapLine(since: string, text: string, now: number): string {
  const away = formatAge(since, now);
  return `While you were away${away.endsWith(' ago') ? ` (${away.replace(' ago', '')})` : ''}: ${text}`;
}

/**
 * Guests choose their own names, so a name is always marked as a guest's or an agent's. Neither can then pose as the
 * owner.
 */
export function actorName({ kind, name }: Pick<Actor, 'kind' | 'name'>): string {
  return kind === 'guest' || kind === 'agent' ? `${name} (${kind})` : name;
}

export const isGuest = ({ role }: Person) => role !== 'owner' && role !== 'agent';

export const personName = (person: Person) =>
  actorName({ kind: person.role === 'owner' || person.role === 'agent' ? person.role : 'guest', name: person.name });

export function typingText(people: Person[]): string {
  const names = people.filter(({ typing }) => typing).map(personName);
  return names.length === 0 ? '' : `${names.join(', ')} ${names.length === 1 ? 'is' : 'are'} typing`;
}

/**
 * Replaces control and direction characters with `<U+XXXX>`, so that they cannot hide or reorder text that the user is
 * approving.
 */
export const escapeHiddenCharacters = (text: string) =>
  text.replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g,
    (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );

/** The summary of an agent that has refused its last prompt begins with this, and goes on with the reason. */
export const REFUSED_PREFIX = 'Refused: ';

/** Says when a saved conversation was last active, unless another process still has it open. */
export function formatLastActive({ openElsewhere, updatedAt }: SavedConversation, now: number): string {
  return { yes: 'open now', maybe: 'may be open', no: formatAge(updatedAt, now) }[openElsewhere];
}
