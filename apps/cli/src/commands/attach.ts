import type { Command } from 'commander';
import { attach } from '../attach/attach.ts';
import { connect } from '../server/connect.ts';

export function attachCommand(program: Command): void {
  program
    .command('attach <id>')
    .description("make this terminal a copy of a session's; Ctrl+\\ detaches")
    .option('--read-only', 'watch without typing or resizing')
    .action(async (id: string, flags: { readOnly?: boolean }) => {
      const server = connect();
      const session = await server.api('GET /sessions/:id', { params: { id } });
      await attach(server, async () => session, flags.readOnly);
    });
}
