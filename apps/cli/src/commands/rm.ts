import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';

export function rmCommand(program: Command): void {
  jsonCommand(program, 'rm <id>', 'remove an ended session and its history')
    .option('-f, --force', 'stop it first if it is running')
    .action(async (id: string, flags: JsonFlag & { force?: boolean }) => {
      const session = await connect().api('DELETE /sessions/:id', {
        params: { id },
        query: { force: flags.force },
      });
      report(flags, session, `Removed "${session.name}".`);
    });
}
