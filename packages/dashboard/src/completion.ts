// Completion of names, skills and filters in the dispatch input and in reply boxes.

import type { Offer } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { STATE_FILTERS } from '@roam/protocol/session-sections';
import { type Catalog, isTakenName, MACHINE_MARK, machineNames, parseRequest } from './dispatch-input.ts';
import { machineDetail } from './machine-choice.ts';
import { repoPlace } from './merge-repos.ts';

export interface CompletionOption {
  text: string;
  kind: string;
  detail: string;
}

export interface Completion {
  /** The index at which the word being completed starts. The word ends at the cursor. */
  start: number;
  options: CompletionOption[];
}

const NO_COMPLETION: Completion = { start: 0, options: [] };
const MAX_OPTIONS = 50;

const option = (text: string, kind: string, detail?: string | null): CompletionOption => ({
  text,
  kind,
  detail: detail ?? '',
});

const skillOptions = (offers: Offer[], agent: string | null | undefined) =>
  offers
    .filter((offer) => offer.kind === 'skill' && offer.agent === agent)
    .map(({ name, description }) => option(`/${name}`, 'skill', description));

/** A machine is offered as `@on:NAME` if the user has begun to type that, or if `@NAME` means something else. */
function machineOptions(catalog: Catalog, word: string): CompletionOption[] {
  return machineNames(catalog).map((name) => {
    const machine = catalog.machines.find((other) => other.name === name);
    const mark = word.startsWith(`@${MACHINE_MARK}`) || isTakenName(name, catalog) ? MACHINE_MARK : '';
    return option(`@${mark}${name}`, 'machine', machine ? machineDetail(machine) : 'the one with the most room');
  });
}

function nameOptions(catalog: Catalog, word: string): CompletionOption[] {
  const { profiles, offers, repos } = catalog;
  const subagents = offers.filter(({ kind }) => kind === 'subagent');
  return [
    ...profiles.map(({ name, model, isDefault, installed }) =>
      option(
        `@${name}`,
        'agent',
        [installed === false && 'not installed', isDefault && 'default', model].filter(Boolean).join(', '),
      ),
    ),
    ...subagents.map(({ name, agent, description }) => option(`@${name}`, `${agent} subagent`, description)),
    ...repos.map((repo) => option(`@${repo.name}`, 'repository', repoPlace(repo))),
    ...machineOptions(catalog, word),
  ];
}

function filterOptions(prefix: string, { machines }: Catalog, sessions: Session[]): CompletionOption[] {
  if (prefix === 'm:')
    return machines.map((machine) => option(prefix + machine.name, 'machine', machineDetail(machine)));
  if (prefix === 's:') return [...STATE_FILTERS.keys()].map((name) => option(prefix + name, 'state'));
  const names = sessions.flatMap(({ agent, group }) => (prefix === 'a:' ? agent : group) ?? []).sort();
  return names.map((name) =>
    option(prefix + (/\s/.test(name) ? `"${name}"` : name), prefix === 'a:' ? 'agent' : 'group'),
  );
}

/**
 * Returns the options that start with the word, followed by the options that contain it. Returns no options if the word
 * is already complete. `prefixLength` is the length of the word's prefix, such as `@` or `s:`, which is not compared.
 */
function narrowOptions(start: number, word: string, prefixLength: number, all: CompletionOption[]): Completion {
  // Filters ignore case, but names and skills do not.
  const isComplete = ({ text }: CompletionOption) =>
    prefixLength === 2 ? text.toLowerCase() === word.toLowerCase() : text === word;
  if (all.some(isComplete)) return NO_COMPLETION;
  const wanted = word.slice(prefixLength).toLowerCase();
  const matchIndex = ({ text }: CompletionOption) => text.slice(prefixLength).toLowerCase().indexOf(wanted);
  const found = all
    .filter((candidate) => matchIndex(candidate) >= 0)
    .sort((a, b) => Math.sign(matchIndex(a)) - Math.sign(matchIndex(b)));
  const distinct = found.filter((candidate, index) => found.findIndex(({ text }) => text === candidate.text) === index);
  return { start, options: distinct.slice(0, MAX_OPTIONS) };
}

/** Completes filters, `@names` and `/skills` in the dispatch input. `before` is the text before the cursor. */
export function completeDispatchInput(before: string, catalog: Catalog, sessions: Session[]): Completion {
  const word = before.split(/\s/).at(-1) ?? '';
  const start = before.length - word.length;
  if (/^\s*[asgm]:/i.test(before))
    return /^[asgm]:/i.test(word)
      ? narrowOptions(start, word, 2, filterOptions(word.slice(0, 2).toLowerCase(), catalog, sessions))
      : NO_COMPLETION;
  if (word.startsWith('@')) return narrowOptions(start, word, 1, nameOptions(catalog, word));
  if (!word.startsWith('/')) return NO_COMPLETION;
  const { prompt, agent = catalog.agent } = parseRequest(before.slice(0, start), catalog);
  return prompt ? NO_COMPLETION : narrowOptions(start, word, 1, skillOptions(catalog.offers, agent));
}

/**
 * Completes `/skills` in a reply box. Only the start of a skill's name is matched, so that an agent's own command such
 * as `/clear` is not mistaken for part of a skill's name.
 */
export function completeReply(before: string, offers: Offer[], agent: string | null): Completion {
  if (!/^\/\S*$/.test(before)) return NO_COMPLETION;
  const skills = skillOptions(offers, agent).filter(({ text }) => text.startsWith(before));
  return narrowOptions(0, before, 1, skills);
}

export function applyCompletion(text: string, cursor: number, { start }: Completion, chosen: CompletionOption) {
  const head = `${text.slice(0, start)}${chosen.text} `;
  return { text: head + text.slice(cursor).replace(/^\S* ?/, ''), cursor: head.length };
}
