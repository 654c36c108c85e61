import type { Command } from 'commander';
import { printStream } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function exportCommand(program: Command): void {
  program
    .command('export <id>')
    .description("print all of a session's output as an asciicast, for `asciinema play`")
    .action(async (id: string) => {
      await printStream(await connect().api('GET /sessions/:id/export', { params: { id } }));
    });
}
