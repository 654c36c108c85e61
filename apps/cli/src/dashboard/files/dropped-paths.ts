// A terminal has no event for a dropped file: it pastes the file's path. This tells such a paste from other text.

import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { expandTilde } from '@roam/home/home';
import { split } from 'shlex';

/** Longer text is not a drop, and is not worth parsing. */
const MAX_DROP_LENGTH = 100_000;

const PATH_START = /^(\/|~\/|file:\/)/;

/** The ways in which terminals write paths, each as a function that splits one line into its paths. */
const SPLITTERS: ((line: string) => string[])[] = [
  // One path as it is, even if it has spaces or quotes.
  (line) => [line],
  // Paths that are quoted or have backslashes, as for a shell.
  split,
  // Several paths as they are, with a space between them.
  (line) => line.split(/ (?=\/|file:\/)/),
];

export interface Drop {
  files: string[];
  /** Folders cannot be attached. */
  folders: string[];
}

function toPath(word: string): string {
  // Some terminals name their own machine in the URL.
  return word.startsWith('file:')
    ? fileURLToPath(word.replace(/^file:\/\/[^/]*/, 'file://'))
    : expandTilde(word, homedir());
}

/** Returns each list of paths that the line could stand for. */
function readings(line: string): string[][] {
  return SPLITTERS.flatMap((splitLine) => {
    try {
      const words = splitLine(line);
      return words.every((word) => PATH_START.test(word)) ? [words.map(toPath)] : [];
    } catch {
      // A quote that is never closed, or a URL that is not valid.
      return [];
    }
  });
}

function kindOf(path: string): keyof Drop | undefined {
  try {
    const stats = statSync(path);
    if (stats.isFile()) return 'files';
    return stats.isDirectory() ? 'folders' : undefined;
  } catch {
    return undefined;
  }
}

function linesOf(text: string): string[] {
  const lines = text.length > MAX_DROP_LENGTH ? [] : text.split(/[\r\n]+/);
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** Returns what was dropped, if the text is nothing but the paths of files on this machine, and perhaps of folders too. */
export function parseDrop(text: string): Drop | undefined {
  const paths = new Set<string>();
  for (const line of linesOf(text)) {
    const reading = readings(line).find((candidate) => candidate.every(kindOf));
    if (!reading) return undefined;
    for (const path of reading) paths.add(path);
  }
  const [files = [], folders = []] = ['files', 'folders'].map((kind) =>
    [...paths].filter((path) => kindOf(path) === kind),
  );
  return files.length > 0 ? { files, folders } : undefined;
}

/** Whether the text looks like a drop of files that are not here, as when the dashboard runs over SSH. */
export function isDropFromElsewhere(text: string): boolean {
  const lines = linesOf(text);
  const isMissingFile = (path: string) => /\.\w{1,5}$/.test(path) && !kindOf(path);
  return lines.length > 0 && lines.every((line) => readings(line).some((paths) => paths.every(isMissingFile)));
}
