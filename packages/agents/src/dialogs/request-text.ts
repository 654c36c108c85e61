// Builds the text of a dialog that asks to approve a plan or a file edit, of which the screen shows only what fits.

import { MAX_REQUEST_TEXT } from '@roam/protocol/limits';
import type { Dialog } from '@roam/protocol/schemas';
import type { Request } from '../adapter-api/request.ts';
import type { ReadFile } from '../adapter-api/user-setup.ts';
import { buildDiff } from './build-diff.ts';

/** A numbered line of the CLI's own diff, or a note that some lines are hidden. */
const DIFF_ROW = /^\d+( |$)|^(\.{3}|\[?…|↑).*\d/;

/** A diff is built once. By the time its dialog closes, the file may already have been written. */
const diffs = new WeakMap<Request, string>();

/** Keeps the screen's own words, such as its question and any warning, and leaves out its copy of the content. */
function linesApartFrom(content: string, screenText: string): string[] {
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const known = letters(content);
  return screenText.split('\n').filter((line) => !known.includes(letters(line)));
}

function withinLimit(text: string): string {
  const surplus = text.length - MAX_REQUEST_TEXT;
  return surplus > 0 ? `${text.slice(0, MAX_REQUEST_TEXT)}\n… [${surplus} more characters]` : text;
}

/** Returns undefined if the request is neither a plan nor an edit, or its content cannot be had. */
export function requestText(
  request: Request,
  screenText: string,
  readFile: ReadFile,
): Pick<Dialog, 'text' | 'format'> | undefined {
  if (request.type === 'questions') return undefined;
  if (request.type === 'plan') {
    const plan = withinLimit((request.text ?? (request.file && readFile(request.file)) ?? '').trim());
    return plan
      ? { text: `${plan}\n\n${linesApartFrom(plan, screenText).join('\n')}`.trim(), format: 'markdown' }
      : undefined;
  }
  const diff = diffs.get(request) ?? withinLimit(buildDiff(request, readFile));
  diffs.set(request, diff);
  const ownLines = linesApartFrom(diff, screenText).filter((line) => !DIFF_ROW.test(line));
  return { text: [...ownLines, diff].join('\n'), format: 'diff' };
}
