import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { connect } from '../server/connect.ts';

export function exportCommand(program: Command): void {
  program
    .command('export <id>')
    .description("print all of a session's output as an asciicast, for `asciinema play`")
    .action(async (id: string) => {
      await pipeline(await connect().api('GET /sessions/:id/export', { params: { id } }), process.stdout);
    });
}
