import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import type { Finding, Match } from '@roam/protocol/history';
import { searchPattern } from '@roam/protocol/search-pattern';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { type JsonFlag, jsonCommand, plain, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  limit?: number;
  newest?: boolean;
}

async function* matchesIn(findings: AsyncIterable<Finding>): AsyncGenerator<Match> {
  for await (const finding of findings) {
    if (finding.type === 'match') yield finding;
    else warn(`The first ${finding.dropped} bytes of "${finding.sessionName}" were dropped at history_limit_mb.`);
  }
}

/** One array, written as it is found. */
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
    const place = `${plain(sessionName)}:${row}:`;
    yield isColoured
      ? `\x1b[2m${place}\x1b[0m ${line.replace(pattern, '\x1b[1;33m$&\x1b[0m')}\n`
      : `${place} ${line}\n`;
    count++;
  }
  if (count === 0)
    warn(`No line has "${text}".`, 'What full-screen programs showed is only in `roam export`, and in Replay.');
}

function suggestQuotes(error: unknown): never {
  if (codeOf(error) !== 'unknown-session') throw error;
  throw new RoamError('unknown-session', messageOf(error), 'Put several words in quotes, or see `roam ls`.');
}

export function searchCommand(program: Command): void {
  jsonCommand(program, 'search <text> [id]', "search one session's history, or all, in upper or lower case")
    .option('--newest', 'give the newest matches first')
    .option('--limit <count>', 'at most so many matches in each session', parseCount)
    .action(async (text: string, session: string | undefined, { json, newest, limit }: Flags) => {
      if (limit === 0)
        throw new RoamError('bad-request', '--limit 0 would find nothing.', 'Give 1 or more, or leave it out.');
      const query = { text, session, limit, order: newest ? ('newest' as const) : undefined };
      const matches = matchesIn(await connect().api('GET /search', { query }).catch(suggestQuotes));
      await pipeline(json ? asJson(matches) : asLines(matches, text), process.stdout);
    });
}
