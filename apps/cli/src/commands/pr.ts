import type { Command } from 'commander';
import { addJsonCommand, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { gitRequest } from './shared/git-request.ts';

export function prCommand(program: Command): void {
  addJsonCommand(program, 'pr <id>', "push a session's branch and open a pull request, or show the one that is open")
    .option('--title <text>', "the title (by default, the subject of the only commit, or else the session's task)")
    .option('--body <text>', 'the description (made from the commits by default)')
    .option('--draft', 'open the pull request as a draft')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { title?: string; body?: string; draft?: boolean }) => {
      const server = connect();
      const { title, body, draft } = flags;
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/pull-request', gitRequest(server, id, { title, body, draft, confirm })),
      );
      printResult(flags, landed, landed.summary, landed.pullRequest.url);
    });
}
