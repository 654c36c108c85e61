import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-text';
import type { Completion } from './completion.ts';

/**
 * Finds the sessions for a filter that is still being typed. Half a word would match nothing, so a word that can be
 * completed stands for any of its completions.
 */
export function findWhileTyping(all: Session[], text: string, { start, options }: Completion): Session[] {
  const filters = [text, ...options.map((option) => text.slice(0, start) + option.text)];
  return all.filter((session) => filters.some((filter) => matchesFilter(session, filter)));
}
