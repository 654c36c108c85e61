// Comments on the lines of a diff. A comment is stored as it was made, and is never moved. `placeComment` works out
// where it belongs in the diff as that is now.

import type { Api } from '@roam/client/api';
import type { ChangedFile } from '@roam/protocol/repos';
import { followLine } from './follow-line.ts';
import { type Change, type FilePatch, type Hunk, lineNumberOf, loadFilePatch } from './patch.ts';

export interface LineComment {
  path: string;
  line: number;
  /** True if the comment is on a deleted line. `line` then counts in the old version of the file. */
  isOld: boolean;
  /** The text of the line, so that the agent can find the line even if it has moved. */
  quote: string;
  text: string;
  /** What the diff looked like when the comment was made. */
  seen?: {
    /** Fingerprints of the lines that the diff showed, of which the one at `index` is the comment's. */
    lines: string[];
    index: number;
    oldVersion?: string;
    /** The first and last line of the old version that the comment's hunk covered. */
    oldRange: [number, number];
  };
}

/** A comment with its present path and line. An outdated comment keeps those that it was made on. */
export type Placed<Comment extends LineComment = LineComment> = Comment & { isOutdated: boolean };

const MAX_QUOTE_LENGTH = 200;

/** A comment remembers this many lines on each side of its own, which bounds what a device has to store. */
const MAX_LINES_AROUND = 500;

/** Sending waits this long for the latest diff. */
const RELOAD_TIMEOUT_MS = 3000;

/** A short hash of a line. */
function fingerprint(line: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < line.length; index++) hash = Math.imul(hash ^ line.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

const fingerprints = (changes: Change[]) => changes.map(({ content }) => fingerprint(content));

/** The lines of the old or the new version of a file, as far as its hunks show them. */
const linesOnSide = (hunks: Hunk[], isOld: boolean) =>
  hunks.flatMap(({ changes }) => changes).filter(({ type }) => type !== (isOld ? 'insert' : 'delete'));

const oldRangeOf = ({ oldStart, oldLines }: Hunk): [number, number] => [oldStart, oldStart + oldLines];

/** Starts a comment on `change`, which must be one of the lines in `patch.hunks`. */
export function newComment(path: string, { hunks, oldVersion }: FilePatch, change: Change): LineComment {
  const isOld = change.type === 'delete';
  const side = linesOnSide(hunks, isOld);
  const index = side.indexOf(change);
  const start = Math.max(index - MAX_LINES_AROUND, 0);
  const lines = fingerprints(side.slice(start, index + MAX_LINES_AROUND + 1));
  const oldRange = oldRangeOf(hunks.find(({ changes }) => changes.includes(change)) as Hunk);
  const seen = { lines, index: index - start, oldVersion, oldRange };
  return { path, line: lineNumberOf(change), isOld, quote: change.content.slice(0, MAX_QUOTE_LENGTH), text: '', seen };
}

/** Returns the line of the patch that a comment is on, or undefined if the comment is outdated. */
export function findCommentLine({ line, isOld, quote, seen }: LineComment, patch: FilePatch): Change | undefined {
  const side = linesOnSide(patch.hunks, isOld);
  const hasSameBase = seen?.oldVersion !== undefined && seen.oldVersion === patch.oldVersion;
  // The old version's lines cannot have moved while it is the same version.
  if (isOld && hasSameBase) return side.find((change) => change.type === 'delete' && change.lineNumber === line);

  const { lines, index } = seen ?? { lines: [fingerprint(quote)], index: 0 };
  const found = side[followLine(lines, index, fingerprints(side)) ?? -1];
  if (!found || (isOld && found.type !== 'delete')) return undefined;
  if (!hasSameBase) return found;
  // A diff shows only parts of a file, so a similar part from somewhere else could pass for the comment's own.
  const [start, end] = oldRangeOf(patch.hunks.find(({ changes }) => changes.includes(found)) as Hunk);
  return start <= seen.oldRange[1] && seen.oldRange[0] <= end ? found : undefined;
}

/** Returns the file that a comment belongs to, which may have been renamed since. */
export function fileOfComment<File extends Pick<ChangedFile, 'path' | 'from'>>({ path }: LineComment, files: File[]) {
  return files.find((file) => file.path === path) ?? files.find((file) => file.from === path);
}

/** Gives a comment its present place. `file` is undefined if the comment's file is no longer among the changes. */
export function placeComment<Comment extends LineComment>(
  comment: Comment,
  file: { path: string; patch: FilePatch } | undefined,
): Placed<Comment> {
  const change = file && findCommentLine(comment, file.patch);
  return change
    ? { ...comment, path: file.path, line: lineNumberOf(change), isOutdated: false }
    : { ...comment, isOutdated: true };
}

/**
 * Places comments in the session's latest diff, since the agent may have edited the files after they were shown. Returns
 * undefined if that diff cannot be loaded promptly.
 */
export async function placeInLatestDiff(api: Api, id: string, comments: LineComment[]): Promise<Placed[] | undefined> {
  const timeout = new AbortController();
  const { signal } = timeout;
  const timer = setTimeout(() => timeout.abort(), RELOAD_TIMEOUT_MS);
  try {
    const { files } = await api('GET /sessions/:id/changes', { params: { id }, query: {}, signal });
    const commented = new Set(comments.flatMap((comment) => fileOfComment(comment, files) ?? []));
    const loaded = await Promise.all(
      [...commented].map(async (file) => ({ ...file, patch: await loadFilePatch(api, id, file, signal) })),
    );
    return comments.map((comment) => placeComment(comment, fileOfComment(comment, loaded)));
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

export function commentLocation({ path, line, isOld, isOutdated }: LineComment & { isOutdated?: boolean }): string {
  if (isOutdated) return `${path} (outdated: it was ${isOld ? 'deleted ' : ''}line ${line})`;
  return `${path}:${line}${isOld ? ' (a deleted line)' : ''}`;
}

/** Joins all review comments into one message for the agent, sorted by file and line. */
export function formatComments(comments: Placed[]): string {
  const parts = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map((comment) => `${commentLocation(comment)}\n> ${comment.quote.trim()}\n${comment.text.trim()}`);
  return ['Address these review comments on your changes.', ...parts].join('\n\n');
}
