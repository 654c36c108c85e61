// Builds the unified diff of a change that an agent asks to make to a file.

import { isAbsolute } from 'node:path';
import { structuredPatch } from 'diff';
import type { Edit, FileRequest } from '../adapter-api/request.ts';
import { isOnlyEndOfFile, type ReadFile } from '../adapter-api/user-setup.ts';

/** Comparing two texts takes quadratic time at worst, so it is given up past this many changed lines. */
const MAX_EDIT_LENGTH = 1000;

/** Without a `heading`, each hunk begins with its line numbers. Returns undefined if the texts differ too much. */
function compare(before: string, after: string, heading?: string): string[] | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { maxEditLength: MAX_EDIT_LENGTH });
  return patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    heading ?? `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}

function replaceWhole(before: string, after: string, heading: string): string[] {
  const marked = (text: string, mark: string) =>
    (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => mark + line);
  return [heading, ...marked(before, '-'), ...marked(after, '+')];
}

/** Returns undefined unless it is certain where in the text the edit applies. */
function applyEdit(text: string, { before, after, isEverywhere }: Edit): string | undefined {
  const pieces = before ? text.split(before) : [];
  return pieces.length === 2 || (isEverywhere && pieces.length > 2) ? pieces.join(after) : undefined;
}

/** An edit may name only a few words, so its lines are taken from the file where that is possible. */
function editHunks(edits: Edit[], file: string | undefined): string[] {
  const [edit, ...others] = edits;
  // The CLIs differ on whether one of several edits sees the result of those before it.
  if (edit && others.length === 0 && file !== undefined && !isOnlyEndOfFile(file)) {
    const edited = applyEdit(file, edit);
    const hunks = edited === undefined ? undefined : compare(file, edited);
    if (hunks) return hunks;
  }
  return edits.flatMap(({ before, after, isEverywhere }) => {
    const heading = isEverywhere ? '@@ at every occurrence in the file @@' : '@@';
    return compare(before, after, heading) ?? replaceWhole(before, after, heading);
  });
}

function writeHunks(content: string, file = ''): string[] {
  if (isOnlyEndOfFile(file))
    return replaceWhole('', content, '@@ in place of the whole file, which is too large to compare @@');
  return compare(file, content) ?? replaceWhole(file, content, '@@');
}

export function buildDiff(request: FileRequest, readFile: ReadFile): string {
  if (request.type === 'diff')
    return request.diff.replace(/^\s*(Index: .*\n=+\n|diff --git .*\n(index .*\n)?)/, '').trimEnd();
  const { path } = request;
  const file = isAbsolute(path) ? readFile(path) : undefined;
  const hunks = request.type === 'write' ? writeHunks(request.content, file) : editHunks(request.edits, file);
  return [`--- ${path}`, `+++ ${path}`, ...hunks].join('\n');
}
