import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { landing } from './shared/git-request.ts';

export function commitCommand(program: Command): void {
  jsonCommand(program, 'commit <id>', "commit all the changes in a session's worktree")
    .option('-m, --message <text>', 'the commit message (the first line of its task by default)')
    .action(async (id: string, flags: JsonFlag & { message?: string }) => {
      const server = connect();
      const landed = await server.api('POST /sessions/:id/commit', landing(server, id, { message: flags.message }));
      report(flags, landed, landed.summary);
    });
}
