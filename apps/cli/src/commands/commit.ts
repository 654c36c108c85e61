import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { gitRequest } from './shared/git-request.ts';

export function commitCommand(program: Command): void {
  addJsonCommand(program, 'commit <id>', "commit all the changes in a session's worktree")
    .option('-m, --message <text>', "the commit message (the first line of the session's task by default)")
    .action(async (id: string, flags: JsonFlag & { message?: string }) => {
      const server = connect();
      const landed = await server.api('POST /sessions/:id/commit', gitRequest(server, id, { message: flags.message }));
      printResult(flags, landed, landed.summary);
    });
}
