import { minuteOf, placeOf } from '@roam/dashboard/match-text';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { Match, SearchResult } from '@roam/protocol/history';
import { missingText } from '@roam/protocol/machine-text';
import { MAX_CONTEXT_LINES, SEARCH_SOURCES } from '@roam/protocol/search-pattern';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseCount } from '../arguments/count.ts';
import {
  addJsonCommand,
  asJsonArray,
  escapeControls,
  type JsonFlag,
  printStream,
  toJson,
  warn,
} from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  limit?: number;
  newest?: boolean;
  regex?: boolean;
  since?: string;
  context?: number;
  in?: keyof typeof SOURCES;
  long?: boolean;
}

const SOURCES = { terminal: ['terminal', 'screen'], conversation: ['conversation'] } as const;

/** A date or a time without a zone is local, so it is resolved here. An age is left to the server's clock. */
function parseSince(text: string): string {
  if (parseDuration(text)) return text;
  const [, day, rest] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d\S*))?$/.exec(text) ?? [];
  const time = new Date(`${day}T${rest ?? '00:00'}`);
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time.toISOString();
  throw new InvalidArgumentError(`It ${DURATION_RULE}, or a date such as "2026-01-31" or "2026-01-31 09:00".`);
}

function parseContext(text: string): number {
  if (parseCount(text) > MAX_CONTEXT_LINES) throw new InvalidArgumentError(`Give at most ${MAX_CONTEXT_LINES}.`);
  return parseCount(text);
}

async function* matchesIn(results: AsyncIterable<SearchResult>): AsyncGenerator<Match> {
  for await (const result of results) {
    if (result.type === 'match') yield result;
    else if (result.type === 'stopped') throw new RoamError('timed-out', result.error.message, result.error.remedy);
    else if (result.type === 'missing') warn(missingText(result));
    else if (result.type === 'unreadable')
      warn(`The conversation of "${result.sessionName}" was not searched: ${result.reason ?? 'it could not be read'}.`);
    else
      warn(
        `The first ${result.dropped} bytes of "${result.sessionName}" were not searched: they were deleted when its history reached history_limit_mb.`,
      );
  }
}

const toJsonRow = ({ type: _, ...match }: Match) => `  ${toJson(match)}`;

/** A conversation can hold any character. */
const printable = (text: string) => escapeControls(text.replaceAll('\t', ' '));

/** Scripts read this form, so it must not change. */
const shortForm = ({ sessionName, row, text }: Match) => `${escapeControls(sessionName)}:${row}: ${printable(text)}\n`;

function longForm(match: Match, isColoured: boolean): string {
  const { sessionName, time, text, start, end, context } = match;
  const paint = (code: string, piece: string) => (isColoured ? `\x1b[${code}m${piece}\x1b[0m` : piece);
  const place = escapeControls(`${sessionName}  ${minuteOf(time)}  ${placeOf(match)}:`);
  const found = paint('1;33', printable(text.slice(start, end)));
  const line = printable(text.slice(0, start)) + found + printable(text.slice(end));
  if (!context) return `${paint('2', place)} ${line}\n`;
  const around = (lines: string[]) => lines.map((other) => paint('2', `  ${printable(other)}`.trimEnd()));
  return `${[paint('1', place), ...around(context.before), `> ${line}`, ...around(context.after)].join('\n')}\n`;
}

async function* asLines(matches: AsyncIterable<Match>, text: string, flags: Flags): AsyncGenerator<string> {
  const { isTTY } = process.stdout;
  const isColoured = isTTY && process.stdout.hasColors();
  let count = 0;
  for await (const match of matches) {
    if (count++ > 0 && match.context) yield '\n';
    yield isTTY || flags.long || flags.context !== undefined ? longForm(match, isColoured) : shortForm(match);
  }
  if (count === 0) warn(`No line ${flags.regex ? 'matches' : 'has'} "${text}"${flags.since ? ' in that time' : ''}.`);
}

/** An unknown session here is often the second word of a search that was not quoted. */
function suggestQuotes(error: unknown): never {
  if (!(error instanceof RoamError) || error.code !== 'unknown-session') throw error;
  throw new RoamError('unknown-session', error.message, `Put several words in quotes. ${error.remedy}`);
}

export function searchCommand(program: Command): void {
  const description = 'search the history and conversations of one session or of all sessions, ignoring case';
  addJsonCommand(program, 'search <text> [id]', description)
    .option('--regex', 'take the text as a JavaScript regular expression')
    .option('--since <time>', 'leave out older matches; give an age such as 2d, or a date', parseSince)
    .option('-C, --context <lines>', 'also print this many lines before and after each match', parseContext)
    .addOption(new Option('--in <source>', 'search only there').choices(Object.keys(SOURCES)))
    .option('--newest', 'print the newest matches first')
    .option('--limit <count>', 'the maximum number of matches for each session', parseCount)
    .option('-l, --long', "print each match's time and source, as on a terminal, even to a pipe")
    .action(async (text: string, session: string | undefined, flags: Flags) => {
      const { json, newest, limit, regex, since, context } = flags;
      if (limit === 0)
        throw new RoamError('bad-request', '--limit 0 would find nothing.', 'Give 1 or more, or leave it out.');
      const query = {
        ...{ text, session, limit, regex, since, context },
        sources: [...(flags.in ? SOURCES[flags.in] : SEARCH_SOURCES)],
        order: newest ? ('newest' as const) : undefined,
      };
      const matches = matchesIn(await connect().api('GET /search', { query }).catch(suggestQuotes));
      await printStream(json ? asJsonArray(matches, toJsonRow) : asLines(matches, text, flags));
    });
}
