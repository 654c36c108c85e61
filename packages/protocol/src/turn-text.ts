// The words for turns and rewinds that all clients share.

import type { Forked, RewindPreview, Turn } from './turns.ts';
import { countsText } from './work-text.ts';

const VERBS = { added: 'bring back', modified: 'change', deleted: 'delete', renamed: 'rename' };

/** One line for each commit and each file that a rewind would change. */
export function previewLines({ changes: { commits, files, counts } }: RewindPreview): string[] {
  const unlisted = counts.files - files.length;
  const lines = [
    ...commits.map(({ id, subject }) => `take ${id.slice(0, 8)} off the branch: ${subject}`),
    ...files.map(({ status, from, path }) => `${VERBS[status]} ${from ? `${from} to ${path}` : path}`),
    ...(unlisted > 0 ? [`… and ${unlisted} more`] : []),
  ];
  return lines.length > 0 ? lines : ['change no file'];
}

/** Such as "2 files +10 -1", or why that is not known. */
export function turnChangesText({ endedAt, checkpoint, changes }: Turn): string {
  if (endedAt === null) return 'under way';
  if (!changes) return checkpoint ? 'changes unknown' : 'no checkpoint';
  return changes.files > 0 ? countsText({ ...changes, commits: 0, uncommitted: 0 }) : 'no changes';
}

export function promptLine({ prompt }: Turn, maxLength = Number.POSITIVE_INFINITY): string {
  const characters = [...(prompt?.trim().replace(/\s+/g, ' ') || '(no prompt reported)')];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
}

export function forkedText({ session, conversation }: Forked): string {
  const how = {
    copied: ', with the conversation so far',
    'hand-over': ', with the conversation so far as a written hand-over',
    none: '',
  };
  return `Started "${session.name}" in a worktree of its own${how[conversation]}.`;
}

const MAX_NAMED_PATHS = 4;

export function namePaths(paths: string[], total = paths.length): string {
  const more = total - MAX_NAMED_PATHS;
  return paths.slice(0, MAX_NAMED_PATHS).join(', ') + (more > 0 ? `, and ${more} more` : '');
}

export const leftOutText = (paths: string[]) => `Not compared, since no checkpoint holds them: ${namePaths(paths)}.`;
