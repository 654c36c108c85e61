import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import { page } from '../pager.ts';
import { connect } from '../server/connect.ts';
import { readLines } from '../server/read-lines.ts';
import { parseCount } from './count.ts';

const DEFAULT_LINES = 1000;

interface Flags {
  lines: number;
  all?: boolean;
  follow?: boolean;
  ansi?: boolean;
  pager: boolean;
}

export function logsCommand(program: Command): void {
  program
    .command('logs <id>')
    .description("print a session's history and then its screen, as lines")
    .addOption(new Option('-n, --lines <count>', 'only the last so many').argParser(parseCount).default(DEFAULT_LINES))
    .addOption(
      new Option('--all', 'everything since the session began; on a terminal, in the pager').conflicts('lines'),
    )
    .option('-f, --follow', 'go on until the program ends')
    .option('--ansi', 'keep colours and dim text')
    .option('--no-pager', 'print --all, even on a terminal')
    .action(async (reference: string, { lines, all, follow, ansi, pager }: Flags) => {
      const server = connect();
      const { id } = await server.api('GET /sessions/:id', { params: { id: reference } });
      const text = readLines(server, id, { lines: all ? undefined : lines, follow, ansi });
      await (all && pager && !follow && process.stdout.isTTY ? page(text) : pipeline(text, process.stdout));
    });
}
