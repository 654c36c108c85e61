import type { Command } from 'commander';
import { addJsonCommand, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { gitRequest } from './shared/git-request.ts';

export function pushCommand(program: Command): void {
  addJsonCommand(program, 'push <id>', "push a session's branch")
    .option('-f, --force', 'force-push after a rebase; overwrites only commits that the branch once contained')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { force?: boolean }) => {
      const server = connect();
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/push', gitRequest(server, id, { force: flags.force, confirm })),
      );
      printResult(flags, landed, landed.summary);
    });
}
