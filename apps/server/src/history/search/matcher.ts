// Finds the matches of a search in a piece of text.

import { createContext, Script } from 'node:vm';
import { searchPattern } from '@roam/protocol/search-pattern';
import { type Span, shownEnd } from './excerpts.ts';
import { acrossHardWraps, LINE_BREAKS, WRAP_IN_WORD } from './hard-wraps.ts';
import { type FilterTest, testForRegex, testForText } from './required-grams.ts';

/** How long a regular expression may take for one piece of text, which is about a megabyte. Most take milliseconds. */
export const REGEX_LIMIT_MS = 2000;

export class SlowRegexError extends Error {}

export interface Matcher {
  mayMatch: FilterTest;
  /** Leaves out a match that would be shown as part of the match before it. */
  find(text: string): Span[];
}

function findAll(text: string, pattern: RegExp, spans: Span[] = [], offset = 0): Span[] {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    spans.push({ start: offset + match.index, end: offset + pattern.lastIndex });
    pattern.lastIndex = shownEnd(text, pattern.lastIndex);
    if (pattern.lastIndex === text.length) break;
  }
  return spans;
}

function literalMatcher(wanted: string): Matcher {
  const plain = searchPattern(wanted);
  const wrapped = new RegExp(
    acrossHardWraps(wanted, (piece) => searchPattern(piece).source),
    plain.flags,
  );
  return {
    mayMatch: testForText(wanted),
    find: (text) => findAll(text, wanted.includes(' ') || text.includes(WRAP_IN_WORD) ? wrapped : plain),
  };
}

const limited = { script: new Script('work()'), context: createContext() };

/** A script's time limit is the only way to interrupt a regular expression without ending the thread. */
function withTimeLimit<Result>(work: () => Result): Result {
  limited.context.work = work;
  try {
    return limited.script.runInContext(limited.context, { timeout: REGEX_LIMIT_MS });
  } catch (error) {
    // That error belongs to the script's context, so it is no instance of this context's `Error`.
    const isOutOfTime = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    const isOutOfStack = error instanceof RangeError || error instanceof SyntaxError;
    throw isOutOfStack || isOutOfTime ? new SlowRegexError() : error;
  } finally {
    limited.context.work = undefined;
  }
}

/** As in grep, the expression sees one line at a time. */
function regexMatcher(source: string): Matcher {
  const pattern = searchPattern(source, { regex: true });
  function findInLines(text: string): Span[] {
    const spans: Span[] = [];
    let offset = 0;
    for (const line of text.split(LINE_BREAKS)) {
      findAll(line.trimEnd(), pattern, spans, offset);
      offset += line.length + 1;
    }
    return spans;
  }
  return { mayMatch: testForRegex(source), find: (text) => withTimeLimit(() => findInLines(text)) };
}

export const matcherFor = ({ text, regex }: { text: string; regex?: boolean }) =>
  regex ? regexMatcher(text) : literalMatcher(text);
