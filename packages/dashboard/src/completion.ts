// Completion of names, skills and filters in the dispatch input and in reply boxes.

import type { Offer } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import { STATE_FILTERS } from '@roam/protocol/session-view';
import { type Catalog, parseRequest } from './dispatch-input.ts';

export interface Option {
  text: string;
  kind: string;
  detail: string;
}

export interface Completion {
  /** The index at which the word being completed starts. The word ends at the cursor. */
  start: number;
  options: Option[];
}

const NONE: Completion = { start: 0, options: [] };
const MAX_OPTIONS = 50;

const option = (text: string, kind: string, detail?: string | null): Option => ({ text, kind, detail: detail ?? '' });

const skillsOf = (offers: Offer[], agent: string | null | undefined) =>
  offers
    .filter((offer) => offer.kind === 'skill' && offer.agent === agent)
    .map(({ name, description }) => option(`/${name}`, 'skill', description));

function namesIn({ profiles, offers, repos }: Catalog): Option[] {
  const subagents = offers.filter(({ kind }) => kind === 'subagent');
  return [
    ...profiles.map(({ name, model, isDefault }) =>
      option(`@${name}`, 'agent', [isDefault && 'default', model].filter(Boolean).join(', ')),
    ),
    ...subagents.map(({ name, agent, description }) => option(`@${name}`, `${agent} subagent`, description)),
    ...repos.map(({ name, path }) => option(`@${name}`, 'repository', path)),
  ];
}

function filtersFor(prefix: string, sessions: Session[]): Option[] {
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
function narrowed(start: number, word: string, markLength: number, all: Option[]): Completion {
  if (all.some(({ text }) => text === word)) return NONE;
  const wanted = word.slice(markLength).toLowerCase();
  const at = ({ text }: Option) => text.slice(markLength).toLowerCase().indexOf(wanted);
  const found = all.filter((one) => at(one) >= 0).sort((a, b) => Math.sign(at(a)) - Math.sign(at(b)));
  const distinct = found.filter((one, index) => found.findIndex(({ text }) => text === one.text) === index);
  return { start, options: distinct.slice(0, MAX_OPTIONS) };
}

/** Completes filters, `@names` and `/skills` in the dispatch input. `before` is the text before the cursor. */
export function completeEntry(before: string, catalog: Catalog, sessions: Session[]): Completion {
  const word = before.split(/\s/).at(-1) ?? '';
  const start = before.length - word.length;
  if (/^\s*[asg]:/.test(before))
    return /^[asg]:/.test(word) ? narrowed(start, word, 2, filtersFor(word.slice(0, 2), sessions)) : NONE;
  if (word.startsWith('@')) return narrowed(start, word, 1, namesIn(catalog));
  if (!word.startsWith('/')) return NONE;
  const { prompt, agent = catalog.agent } = parseRequest(before.slice(0, start), catalog);
  return prompt ? NONE : narrowed(start, word, 1, skillsOf(catalog.offers, agent));
}

/**
 * Completes `/skills` in a reply box. Only the start of a skill's name is matched, so that an agent's own command such
 * as `/clear` is not mistaken for part of a skill's name.
 */
export function completeReply(before: string, offers: Offer[], agent: string | null): Completion {
  if (!/^\/\S*$/.test(before)) return NONE;
  const skills = skillsOf(offers, agent).filter(({ text }) => text.startsWith(before));
  return narrowed(0, before, 1, skills);
}

export function accept(text: string, cursor: number, { start }: Completion, chosen: Option) {
  const head = `${text.slice(0, start)}${chosen.text} `;
  return { text: head + text.slice(cursor).replace(/^\S* ?/, ''), cursor: head.length };
}
