import { join } from 'node:path';
import { shortenList } from '../../platform/shorten-list.ts';
import { isInConflict, type UnsavedWork } from './uncommitted.ts';

/** Turns the two status letters of `git status --porcelain` into a word. */
function describeStatus(status: string): string {
  if (status === '??') return 'untracked';
  if (isInConflict(status)) return 'conflict';
  if (status.includes('D')) return 'deleted';
  return status.endsWith(' ') ? 'staged' : 'modified';
}

export function formatUnsavedWork(all: UnsavedWork[]): string[] {
  const line = (kind: string, text: string) => `${kind.padEnd(11)}${text.slice(0, 300)}`;
  return all.flatMap(({ path: folder, commits, stashes, uncommitted }) => {
    const where = folder && ` (in ${folder})`;
    return [
      ...shortenList(commits.map(({ id, subject }) => line('commit', `${id.slice(0, 8)} ${subject}${where}`))),
      ...shortenList(stashes.map(({ subject }) => line('stash', subject + where))),
      ...shortenList(uncommitted.files.map(({ status, path }) => line(describeStatus(status), join(folder, path)))),
    ];
  });
}
