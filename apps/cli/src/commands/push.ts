import type { Command } from 'commander';
import { jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { landing } from './shared/git-request.ts';

export function pushCommand(program: Command): void {
  jsonCommand(program, 'push <id>', "push a session's branch")
    .option('-f, --force', 'after a rebase: replace commits that the branch once had, and no others')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { force?: boolean }) => {
      const server = connect();
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/push', landing(server, id, { force: flags.force, confirm })),
      );
      report(flags, landed, landed.summary);
    });
}
