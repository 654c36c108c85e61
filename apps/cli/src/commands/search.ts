import { RoamError } from '@roam/protocol/errors';
import type { Match, SearchResult } from '@roam/protocol/history';
import { searchPattern } from '@roam/protocol/search-pattern';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { addJsonCommand, escapeControls, type JsonFlag, printStream, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  limit?: number;
  newest?: boolean;
}

async function* warnOfDroppedOutput(findings: AsyncIterable<SearchResult>): AsyncGenerator<Match> {
  for await (const finding of findings) {
    if (finding.type === 'match') yield finding;
    else
      warn(
        `The first ${finding.dropped} bytes of "${finding.sessionName}" were not searched: they were deleted when its history reached history_limit_mb.`,
      );
  }
}

/** Streams the matches as one JSON array. */
async function* asJson(matches: AsyncIterable<Match>): AsyncGenerator<string> {
  let separator = '[';
  for await (const { type: _, ...match } of matches) {
    yield `${separator}\n  ${JSON.stringify(match)}`;
    separator = ',';
  }
  yield separator === '[' ? '[]\n' : '\n]\n';
}

async function* asLines(matches: AsyncIterable<Match>, text: string): AsyncGenerator<string> {
  const isColoured = process.stdout.isTTY && process.stdout.hasColors();
  const pattern = searchPattern(text);
  let count = 0;
  for await (const { sessionName, row, text: line } of matches) {
    const place = `${escapeControls(sessionName)}:${row}:`;
    yield isColoured
      ? `\x1b[2m${place}\x1b[0m ${line.replace(pattern, '\x1b[1;33m$&\x1b[0m')}\n`
      : `${place} ${line}\n`;
    count++;
  }
  if (count === 0)
    warn(
      `No line has "${text}".`,
      "The output of full-screen programs is not searched. It is in `roam export`, and in the web app's Replay.",
    );
}

/** An unknown session here is often the second word of a search that was not quoted. */
function suggestQuotes(error: unknown): never {
  if (!(error instanceof RoamError) || error.code !== 'unknown-session') throw error;
  throw new RoamError('unknown-session', error.message, `Put several words in quotes. ${error.remedy}`);
}

export function searchCommand(program: Command): void {
  addJsonCommand(program, 'search <text> [id]', 'search the history of one session or of all sessions, ignoring case')
    .option('--newest', 'print the newest matches first')
    .option('--limit <count>', 'the maximum number of matches for each session', parseCount)
    .action(async (text: string, session: string | undefined, { json, newest, limit }: Flags) => {
      if (limit === 0)
        throw new RoamError('bad-request', '--limit 0 would find nothing.', 'Give 1 or more, or leave it out.');
      const query = { text, session, limit, order: newest ? ('newest' as const) : undefined };
      const matches = warnOfDroppedOutput(await connect().api('GET /search', { query }).catch(suggestQuotes));
      await printStream(json ? asJson(matches) : asLines(matches, text));
    });
}
