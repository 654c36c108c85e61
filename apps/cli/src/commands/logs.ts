import { pipeline } from 'node:stream/promises';
import { RoamError } from '@roam/protocol/errors';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { connect } from '../server/connect.ts';

const DEFAULT_LINES = 1000;

function parseCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function logsCommand(program: Command): void {
  program
    .command('logs <id>')
    .description("print a session's history and then its screen, as lines")
    .addOption(new Option('-n, --lines <count>', 'only the last so many').argParser(parseCount).default(DEFAULT_LINES))
    .addOption(new Option('--all', 'everything since the session began').conflicts('lines'))
    .option('-f, --follow', 'go on until the program ends')
    .option('--ansi', 'keep colours and dim text')
    .action(async (id: string, flags: { lines: number; all?: boolean; follow?: boolean; ansi?: boolean }) => {
      const query = { lines: flags.all ? undefined : flags.lines, follow: flags.follow, ansi: flags.ansi };
      const lines = await connect().api('GET /sessions/:id/logs', { params: { id }, query });
      await pipeline(lines, process.stdout).catch(() => {
        throw new RoamError(
          'unreachable',
          'The connection to the server ended before the output did.',
          'Run the command again; nothing is lost.',
        );
      });
    });
}
