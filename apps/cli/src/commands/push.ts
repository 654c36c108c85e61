import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';
import { landing } from './landing.ts';

export function pushCommand(program: Command): void {
  jsonCommand(program, 'push <id>', "push a session's branch")
    .option('-f, --force', 'after a rebase: replace commits that the branch once had, and no others')
    .action(async (id: string, flags: JsonFlag & { force?: boolean }) => {
      const server = connect();
      const landed = await server.api('POST /sessions/:id/push', landing(server, id, { force: flags.force }));
      report(flags, landed, landed.summary);
    });
}
