// How a session's work reads to a person, the same in the CLI, the web app and the server's messages.

import type { CleanUp } from './repos.ts';
import type { Session } from './schemas.ts';
import type { Counts } from './work.ts';

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function countsText({ files, insertions, deletions }: Counts): string {
  return files === 0 ? 'no changes' : `${counted(files, 'file')} +${insertions} -${deletions}`;
}

/** Such as "review: 2 files +10 -1, #12 failing". Empty while there is nothing to tell. */
export function workText({ changes, readyForReview, merged, pullRequests }: Session): string {
  const counts = changes?.files ? `${readyForReview ? 'review: ' : ''}${countsText(changes)}` : '';
  const last = pullRequests.findLast(({ source }) => source === 'branch') ?? pullRequests.at(-1);
  const status = !last || last.status === 'unknown' || (merged && last.status === 'merged') ? '' : ` ${last.status}`;
  return [merged ? 'merged' : counts, last && `#${last.number}${status}`].filter(Boolean).join(', ');
}

export function cleanUpLines({ path, removed, reason, unsaved, rescue }: CleanUp): string[] {
  const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
  if (!removed) return [`The worktree ${path} stays: ${reason}`, ...indented(unsaved)];
  const trouble = reason ? [reason] : [];
  if (!rescue) return [`Removed the worktree ${path}.`, ...trouble];
  return [
    `Removed the worktree ${path}, after saving this under ${rescue.ref}:`,
    ...indented(unsaved),
    ...trouble,
    'What was staged, and any stashes, are the parents of that commit. To get it back:',
    ...indented(rescue.commands),
  ];
}

/** As git has it: a colon before any slash makes a URL. */
export const isRemoteUrl = (source: string) => /^[^/]+:/.test(source);
