import type { Command } from 'commander';
import { jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { landing } from './shared/git-request.ts';

export function prCommand(program: Command): void {
  jsonCommand(program, 'pr <id>', "push a session's branch and open a pull request, or show the one that is open")
    .option('--title <text>', "its title (its only commit's subject, or else its task, by default)")
    .option('--body <text>', 'its description (made from its commits by default)')
    .option('--draft', 'open it as a draft')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { title?: string; body?: string; draft?: boolean }) => {
      const server = connect();
      const { title, body, draft } = flags;
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/pull-request', landing(server, id, { title, body, draft, confirm })),
      );
      report(flags, landed, landed.summary, landed.pullRequest.url);
    });
}
