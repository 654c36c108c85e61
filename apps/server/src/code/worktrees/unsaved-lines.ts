import { join } from 'node:path';
import { isInConflict, type Unsaved } from './uncommitted.ts';

const MAX_OF_A_KIND = 15;

/** For the two letters of `git status --porcelain`. */
function statusWord(status: string): string {
  if (status === '??') return 'untracked';
  if (isInConflict(status)) return 'conflict';
  if (status.includes('D')) return 'deleted';
  return status.endsWith(' ') ? 'staged' : 'modified';
}

export function atMost(lines: string[]): string[] {
  const rest = lines.length - MAX_OF_A_KIND;
  return rest > 1 ? [...lines.slice(0, MAX_OF_A_KIND), `… and ${rest} more`] : lines;
}

export function unsavedLines(all: Unsaved[]): string[] {
  const line = (kind: string, text: string) => `${kind.padEnd(11)}${text.slice(0, 300)}`;
  return all.flatMap(({ path: folder, commits, stashes, uncommitted }) => {
    const where = folder && ` (in ${folder})`;
    return [
      ...atMost(commits.map(({ id, subject }) => line('commit', `${id.slice(0, 8)} ${subject}${where}`))),
      ...atMost(stashes.map(({ subject }) => line('stash', subject + where))),
      ...atMost(uncommitted.files.map(({ status, path }) => line(statusWord(status), join(folder, path)))),
    ];
  });
}
