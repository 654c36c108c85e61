// How sessions read to a person, the same in the CLI and the web app.

import type { Actor, Dialog, Hold, Person, Session } from './schemas.ts';
import { STATES } from './states.ts';

/** What `s:` takes: each state, and what else the dashboards tell of a session. */
export const STATE_FILTERS = new Map<string, (session: Session) => boolean>([
  ...STATES.map((name) => [name, ({ state }: Session) => state === name] as const),
  ['blocked', ({ state }) => state === 'needs-input'],
  ['review', ({ readyForReview }) => readyForReview],
  ['merged', ({ merged }) => merged],
  ['unseen', ({ unseen }) => unseen],
]);

/** The words of a filter. Double quotes keep one together, as in `g:"my team"`. */
const filterWords = (filter: string) =>
  (filter.toLowerCase().match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((word) => word.replaceAll('"', ''));

/** Every word must match: `s:STATE`, `g:GROUP`, `a:AGENT`, or text within the id, name, command, folder or branch. */
export function matchesFilter(session: Session, filter: string): boolean {
  const { id, name, cwd, group, repo, worktree, command } = session;
  return filterWords(filter).every((word) => {
    if (word.startsWith('s:')) return STATE_FILTERS.get(word.slice(2))?.(session);
    if (word.startsWith('g:')) return group?.toLowerCase() === word.slice(2);
    if (word.startsWith('a:')) return session.agent?.toLowerCase() === word.slice(2);
    return [id, name, cwd, group, repo, worktree?.branch, ...command].join(' ').toLowerCase().includes(word);
  });
}

/** A dialog's options, each with its number and any description. */
export const optionLines = ({ options, details }: Dialog) =>
  options.map((label, index) => `${index + 1}. ${label}${details?.[index] ? ` — ${details[index]}` : ''}`);

/** The command as one would type it in a shell. For display only. */
export function commandLine(command: string[]): string {
  return command.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Completes "The session …" for one that has ended. */
export function describeEnd({ state, exitCode, dormant }: Session): string {
  if (dormant === 'idle') return 'was stopped while idle, and resumes on the next attach or message';
  if (dormant === 'queued') return 'starts when fewer agents are working';
  if (dormant === 'reboot') return 'awaits its turn to resume after a reboot';
  if (state === 'stopped') return 'was stopped';
  if (exitCode === null) return 'lost its holder process, to a kill or a reboot';
  return `exited with code ${exitCode}`;
}

/** Whether it has a process, or gets one when it is needed. */
export const isOn = ({ endedAt, dormant }: Pick<Session, 'endedAt' | 'dormant'>) =>
  endedAt === null || dormant !== null;

/** An agent between turns. */
export const isResting = (session: Session) => isOn(session) && ['idle', 'completed'].includes(session.state);

/** Whether a hold ends by itself in the ordinary course of work, and so is not worth telling. */
export const isRoutineHold = ({ reason }: Hold) => reason === 'turn' || reason === 'starting';

const AGE_UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

export function age(timestamp: string, now: number): string {
  const elapsed = now - Date.parse(timestamp);
  const unit = AGE_UNITS.find(([, length]) => elapsed >= length);
  return unit ? `${Math.floor(elapsed / unit[1])}${unit[0]} ago` : 'just now';
}

export function recapLine(since: string, text: string, now: number): string {
  const away = age(since, now);
  return `While you were away${away.endsWith(' ago') ? ` (${away.replace(' ago', '')})` : ''}: ${text}`;
}

/** A guest chooses their own name, so it is never shown without saying so. */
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

/** Characters that would hide or reorder a part of what a person approves are shown by their numbers. */
export const inFullView = (text: string) =>
  text.replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g,
    (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
