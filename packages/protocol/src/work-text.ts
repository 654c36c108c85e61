// Formats a session's changes, its worktree's removal and the trash as text, for the CLI, the web app and the server's
// messages.

import { RoamError } from './errors.ts';
import { KIB, MIB } from './limits.ts';
import type { CleanUp } from './repos.ts';
import type { Session } from './schemas.ts';
import type { FileSet, TrashEntry, TrashRestored } from './trash.ts';
import type { Counts } from './work.ts';

/** Returns text such as "1 file" or "2 files". */
export const pluralize = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function countsText({ files, insertions, deletions }: Counts): string {
  return files === 0 ? 'no changes' : `${pluralize(files, 'file')} +${insertions} -${deletions}`;
}

/**
 * Returns text such as "review: 2 files +10 -1, #12 failing", or an empty string if there are no changes and no pull
 * request.
 */
export function workText({ changes, readyForReview, merged, pullRequests }: Session): string {
  const counts = changes?.files ? `${readyForReview ? 'review: ' : ''}${countsText(changes)}` : '';
  const last = pullRequests.findLast(({ source }) => source === 'branch') ?? pullRequests.at(-1);
  const status = !last || last.status === 'unknown' || (merged && last.status === 'merged') ? '' : ` ${last.status}`;
  return [merged ? 'merged' : counts, last && `#${last.number}${status}`].filter(Boolean).join(', ');
}

export const TRASH_DAYS = 30;

const MAX_NAMED_PATHS = 4;

export const sizeText = (bytes: number) =>
  bytes < MIB ? `${Math.ceil(bytes / KIB)} KB` : `${(bytes / MIB).toFixed(1)} MB`;

export const pathsText = ({ paths }: FileSet) =>
  [...paths.slice(0, MAX_NAMED_PATHS), ...(paths.length > MAX_NAMED_PATHS ? ['…'] : [])].join(', ');

export const fileSetText = (set: FileSet) => `${pluralize(set.files, 'file')}, ${sizeText(set.bytes)}`;

export const daysLeftText = ({ expiresAt }: TrashEntry, now: number) =>
  pluralize(Math.max(0, Math.round((Date.parse(expiresAt) - now) / 86_400_000)), 'day');

export function droppedLine(name: string, dropped: NonNullable<TrashEntry['dropped']>): string {
  const cause = dropped.reason === 'low-disk' ? 'Disk space was low' : 'The trash was over `max_size_mb` in [trash]';
  return `${cause}, so part of "${name}" was deleted early (${fileSetText(dropped)}): ${pathsText(dropped)}`;
}

export function restoredLine({ files, to, sessions }: TrashRestored): string {
  const names = sessions.map((name) => `"${name}"`).join(', ');
  return `Restored ${pluralize(files, 'file')} to ${to}${names && `, in the worktree of ${names}`}.`;
}

export type Client = 'cli' | 'web';

const ignoredFilesLine = (entry: TrashEntry) =>
  `Its ignored files (${fileSetText(entry)}) are in the trash for ${TRASH_DAYS} days: ${pathsText(entry)}`;

export function trashLines(entry: TrashEntry | null, client: Client = 'cli'): string[] {
  if (!entry) return [];
  const kept = [
    ignoredFilesLine(entry),
    client === 'web'
      ? 'Trash, in the Settings menu, puts them back.'
      : `\`roam trash restore ${entry.name}\` puts them back.`,
  ];
  return [...(entry.files > 0 ? kept : []), ...(entry.dropped ? [droppedLine(entry.name, entry.dropped)] : [])];
}

export function cleanUpLines(
  { path, removed, reason, unsaved, rescue, trash }: CleanUp,
  client: Client = 'cli',
): string[] {
  const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
  if (!removed) return [`The worktree ${path} stays: ${reason}`, ...indented(unsaved)];
  const notes = [...(reason ? [reason] : []), ...trashLines(trash, client)];
  if (!rescue) return [`Removed the worktree ${path}.`, ...notes];
  return [
    `Removed the worktree ${path}, after saving this under ${rescue.ref}:`,
    ...indented(unsaved),
    ...notes,
    'The work is saved as one commit. Staged changes and any stashes are in its parent commits. To get it back:',
    ...indented(rescue.commands),
  ];
}

/** Like `cleanUpLines`, for a session that was archived. Unarchiving brings back what was rescued or went to the trash. */
export function archivedLines(cleanUp: CleanUp | null): string[] {
  if (!cleanUp?.removed) return cleanUp ? cleanUpLines(cleanUp) : [];
  const { path, reason, unsaved, rescue, trash } = cleanUp;
  return [
    `Removed the worktree ${path}${rescue ? `, after saving this under ${rescue.ref}:` : '.'}`,
    ...unsaved.map((line) => `  ${line}`),
    ...(reason ? [reason] : []),
    ...(trash?.files ? [ignoredFilesLine(trash)] : []),
    ...(trash?.dropped ? [droppedLine(trash.name, trash.dropped)] : []),
  ];
}

/** Commits that a push would publish, but that the session did not make. */
export interface UnconfirmedCommits {
  message: string;
  lines: string[];
  /** The commit ids to send as `confirm` when retrying the push. */
  ids: string[];
}

/** If the error says that a push needs confirmation, returns the commits that must be confirmed. */
export function commitsToConfirm(error: unknown): UnconfirmedCommits | undefined {
  if (!(error instanceof RoamError) || error.code !== 'needs-confirmation') return undefined;
  const { message, details: lines = [] } = error;
  return { message, lines, ids: lines.flatMap((line) => /^[\da-f]{7,}/.exec(line) ?? []) };
}

/** Follows git's rule: a source is a URL if it has a colon before any slash. */
export const isRemoteUrl = (source: string) => /^[^/]+:/.test(source);

/** Removes the user and password from each HTTP URL in a text. */
export const withoutSecrets = (text: string) => text.replace(/\b(https?:\/\/)[^/\s]+@/gi, '$1');

/** Equal for the URLs of one repository: over SSH or HTTPS, with or without a user, a port or `.git`. */
export function remoteIdentity(url: string): string {
  const [, host = '', path = url] =
    /^[a-z+]+:\/\/(?:[^/]*@)?([^/]*?)(?::\d+)?(\/.*)$/i.exec(url) ?? /^(?:[^/:]*@)?([^/:]+):(.*)$/.exec(url) ?? [];
  const identity = `${host.toLowerCase()}/${path.replace(/^\/+|\/*(\.git)?\/*$/g, '')}`;
  // GitHub ignores case, and has other names for itself.
  return /^((www|ssh)\.)?github\.com\//.test(identity) ? identity.toLowerCase().replace(/^(www|ssh)\./, '') : identity;
}
