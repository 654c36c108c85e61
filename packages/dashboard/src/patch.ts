// Reads the patch of a session's changes, for either dashboard's review.

import type { Api } from '@roam/client/api';
import { linesByChunk } from '@roam/client/streams';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { ChangedFile, Scope } from '@roam/protocol/repos';
import parser, { type Change, type Hunk } from 'gitdiff-parser';

export type { Change, Hunk };

/** One file's part of a patch, without git's headers. `describeFile` puts what those say into words. */
export interface FilePatch {
  hunks: Hunk[];
  /** git's id for the version of the file that the patch starts from. */
  oldVersion?: string;
  /** For a submodule: the files that changed in it. Their lines take no comments. */
  innerFiles: { path: string; hunks: Hunk[] }[];
}

type FileNames = Pick<ChangedFile, 'path' | 'from'>;

const MAX_LINES = 10_000;
const MAX_LENGTH = 2 * MIB;

/** A line's number in the file as it is now. A deleted line has its number in the old version. */
export const lineNumberOf = (change: Change) => (change.type === 'normal' ? change.newLineNumber : change.lineNumber);

const ESCAPED = '\x07\b\t\n\v\f\r"\\';
const ESCAPE_LETTERS = 'abtnvfr"\\';

/** Writes a path as git does in a patch's headers. */
function quotePath(path: string): string {
  const escaped = path.replace(
    /[\x00-\x1f\x7f"\\]/g,
    (character) =>
      `\\${ESCAPE_LETTERS[ESCAPED.indexOf(character)] ?? character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}

/** Splits a patch of any number of files, and returns a function that gives the part of one file. */
export function parsePatch(text: string): (file: FileNames) => FilePatch {
  const parts = text.split(/\n(?=diff --git |Submodule )/);
  const parseWhere = (isWanted: (part: string) => boolean) =>
    parts.filter(isWanted).flatMap((part) => parser.parse(part));
  return ({ path, from }) => {
    const header = `diff --git ${quotePath(`a/${from ?? path}`)} ${quotePath(`b/${path}`)}\n`;
    // A file that became a symbolic link, or the reverse, has two parts: one deletes it, and one adds it.
    const own = parseWhere((part) => part.startsWith(header));
    const isSubmodule = parts.some((part) => part.startsWith(`Submodule ${path} `));
    const inner = isSubmodule ? parseWhere((part) => part.startsWith(`diff --git a/${path}/`)) : [];
    return {
      hunks: own.flatMap(({ hunks }) => hunks),
      oldVersion: own[0]?.oldRevision,
      innerFiles: inner.map(({ type, oldPath, newPath, hunks }) => ({
        path: (type === 'delete' ? oldPath : newPath).trimEnd(),
        hunks,
      })),
    };
  };
}

export async function loadFilePatch(
  api: Api,
  id: string,
  file: FileNames,
  signal?: AbortSignal,
  scope?: Scope,
): Promise<FilePatch> {
  const query = { ...scope, path: file.from ? [file.from, file.path] : [file.path] };
  const stream = await api('GET /sessions/:id/diff', { params: { id }, query, signal, mayTakeLong: true });
  let text = '';
  let count = 0;
  for await (const lines of linesByChunk(stream)) {
    for (const line of lines) text += `${line}\n`;
    count += lines.length;
    if (count > MAX_LINES || text.length > MAX_LENGTH)
      throw new RoamError(
        'too-large',
        'This change is too large to show here.',
        'Open a shell in its folder to read it.',
      );
  }
  return parsePatch(text)(file);
}
