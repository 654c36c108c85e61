import { errorCode } from '@roam/protocol/errors';
import type { LinesQuery } from '@roam/protocol/history';
import { type Command, Option } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { hasConversationLink, readConversation } from '../attach/read-conversation.ts';
import { exitWhenPipeCloses } from '../output/closed-pipe.ts';
import { page } from '../output/pager.ts';
import { printStream } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';
import { readLines } from '../server/read-lines.ts';

const DEFAULT_LINES = 1000;

interface Flags {
  lines: number;
  all?: boolean;
  follow?: boolean;
  ansi?: boolean;
  pager: boolean;
}

/**
 * Streams a session's lines. The guest of a conversation link gets the conversation instead, even if the link changes
 * to that kind during `--follow`.
 */
async function* readLogs(server: Server, id: string, query: LinesQuery): AsyncGenerator<string> {
  try {
    return yield* readLines(server, id, query);
  } catch (error) {
    if (errorCode(error) !== 'refused' || !(await hasConversationLink(server))) throw error;
  }
  // An entry has at least one line, so that many entries are enough.
  const { lines: maxLines, follow } = query;
  let opening: string[] | undefined = maxLines === undefined ? undefined : [];
  for await (const { lines, isUpToDate } of readConversation(server, id, { follow, last: maxLines })) {
    const all: string[] = [...(opening ?? []), ...lines];
    const shown = opening ? all.slice(Math.max(all.length - (maxLines ?? 0), 0)) : all;
    opening = opening && !isUpToDate ? shown : undefined;
    if (!opening && shown.length > 0) yield `${shown.join('\n')}\n`;
  }
}

export function logsCommand(program: Command): void {
  program
    .command('logs <id>')
    .description("print a session's history and then its screen, as lines")
    .addOption(
      new Option('-n, --lines <count>', 'print only this many lines, from the end')
        .argParser(parseCount)
        .default(DEFAULT_LINES),
    )
    .addOption(
      new Option('--all', 'print everything since the session began; uses a pager on a terminal').conflicts('lines'),
    )
    .option('-f, --follow', 'keep printing until the program ends')
    .option('--ansi', 'keep colours and dim text')
    .option('--no-pager', 'do not use a pager for --all')
    .action(async (reference: string, { lines, all, follow, ansi, pager }: Flags) => {
      const server = connect();
      const { id } = await server.api('GET /sessions/:id', { params: { id: reference } });
      if (follow) exitWhenPipeCloses();
      const text = readLogs(server, id, { lines: all ? undefined : lines, follow, ansi });
      await (all && pager && !follow && process.stdout.isTTY ? page(text) : printStream(text));
    });
}
