// Lays out a review as one long text: the list of files, and then each file's changes with the comments on them.

import { describeFile } from '@roam/dashboard/file-text';
import { type Change, type Hunk, lineNumberOf } from '@roam/dashboard/patch';
import { commentLocation, fileOfComment, findCommentLine } from '@roam/dashboard/review-comments';
import { pluralize } from '@roam/protocol/work-text';
import type { ReviewComment } from '../storage/stored.ts';
import { type Paragraph, toParagraphs } from '../ui/paragraphs.ts';
import type { ReviewFile } from './use-patches.ts';

export interface ReviewRow extends Paragraph {
  file?: ReviewFile;
  /** Set on a row in the list of files. */
  isListing?: boolean;
  /** Set on a line that takes comments. */
  change?: Change;
  comment?: ReviewComment;
}

const MAX_LINE_LENGTH = 2000;
const NOT_SHOWN = 'This change is too large to show here. Ctrl+O opens a shell in its folder.';

const STATUS_LETTERS = { added: 'A', modified: 'M', deleted: 'D', renamed: 'R' };
const SIGNS = { insert: '+', delete: '-', normal: ' ' };
const STYLES = { insert: { color: 'green' }, delete: { color: 'red' }, normal: {} };

export const listingKey = ({ path }: ReviewFile) => `list ${path}`;
export const headingKey = ({ path }: ReviewFile) => `file ${path}`;

function fileTitle({ path, insertions, deletions }: ReviewFile): string {
  return [path, insertions > 0 && `+${insertions}`, deletions > 0 && `-${deletions}`].filter(Boolean).join('  ');
}

function commentRows(comment: ReviewComment, file: ReviewFile | undefined, isOutdated: boolean): ReviewRow[] {
  const was = isOutdated ? `${commentLocation({ ...comment, isOutdated })}: ${comment.quote.trim()}\n` : '';
  const look = { gutter: '  ✎ ', style: { color: 'yellow' }, parent: file && headingKey(file) };
  return toParagraphs(comment.key, was + comment.text, look).map((row, index) => ({
    ...row,
    gutter: index > 0 ? '    ' : row.gutter,
    file,
    comment,
  }));
}

/** `path` is the file's own, or that of a file inside it if it is a submodule. */
function hunkRows(file: ReviewFile, path: string, hunks: Hunk[]): ReviewRow[] {
  const parent = headingKey(file);
  const digits =
    `${Math.max(...hunks.map((hunk) => Math.max(hunk.oldStart + hunk.oldLines, hunk.newStart + hunk.newLines)))}`
      .length;
  return hunks.flatMap(({ content, changes }) => [
    { key: `${path} ${content}`, parent, file, text: content, style: { color: 'cyan' } },
    ...changes.map((change) => ({
      key: `${path} ${change.type === 'delete' ? 'old' : 'new'} ${lineNumberOf(change)}`,
      parent,
      file,
      change: path === file.path ? change : undefined,
      gutter: `${`${lineNumberOf(change)}`.padStart(digits)} ${SIGNS[change.type]}`,
      text: change.content.length > MAX_LINE_LENGTH ? `${change.content.slice(0, MAX_LINE_LENGTH)}…` : change.content,
      style: STYLES[change.type],
    })),
  ]);
}

function fileRows(file: ReviewFile, comments: ReviewComment[]): ReviewRow[] {
  const { path, patch, binary, insertions, deletions } = file;
  const key = headingKey(file);
  const isLeftOut = !binary && insertions + deletions > 0 && patch.hunks.length === 0 && file.kind !== 'submodule';
  const note = [describeFile(file), isLeftOut && NOT_SHOWN].filter(Boolean).join(' ');
  const lines = comments.map((comment) => findCommentLine(comment, patch));
  const commentsOn = (change: Change | undefined) =>
    comments.filter((_, index) => lines[index] === change).flatMap((comment) => commentRows(comment, file, !change));
  return [
    { key: `${key} gap`, text: '', file },
    { key, file, text: fileTitle(file), style: { bold: true } },
    ...(note ? [{ key: `${key} note`, parent: key, file, text: note }] : []),
    ...commentsOn(undefined),
    ...hunkRows(file, path, patch.hunks).flatMap((row) =>
      row.change && lines.includes(row.change) ? [row, ...commentsOn(row.change)] : row,
    ),
    ...patch.innerFiles.flatMap((inner) => [
      { key: `file ${inner.path}`, parent: key, file, text: inner.path, style: { bold: true } },
      ...hunkRows(file, inner.path, inner.hunks),
    ]),
  ];
}

/** `unlisted` is how many more files have changed than the server lists. */
export function reviewRows(files: ReviewFile[], unlisted: number, comments: ReviewComment[]): ReviewRow[] {
  const owners = comments.map((comment) => fileOfComment(comment, files));
  const commentsIn = (file: ReviewFile | undefined) => comments.filter((_, index) => owners[index] === file);
  const listing = files.map((file) => {
    const count = commentsIn(file).length;
    const text = `${fileTitle(file)}${count > 0 ? `  ✎ ${count}` : ''}`;
    return { key: listingKey(file), file, isListing: true, gutter: ` ${STATUS_LETTERS[file.status]} `, text };
  });
  return [
    ...listing,
    ...(unlisted > 0
      ? [{ key: 'unlisted', gutter: '   ', text: `${pluralize(unlisted, 'more file')}, too many to show` }]
      : []),
    ...commentsIn(undefined).flatMap((comment) => commentRows(comment, undefined, true)),
    ...files.flatMap((file) => fileRows(file, commentsIn(file))),
  ];
}

/** The comments whose lines these files show. One that is not in one part of the work may well be in another. */
export function commentsWithin(files: ReviewFile[], comments: ReviewComment[]): ReviewComment[] {
  return comments.filter((comment) => {
    const file = fileOfComment(comment, files);
    return file && findCommentLine(comment, file.patch);
  });
}
