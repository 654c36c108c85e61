import { type Command, Option } from 'commander';
import { jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { landing } from './shared/git-request.ts';

const METHODS = ['merge', 'squash', 'rebase'] as const;
type Switch = (typeof METHODS)[number] | 'local' | 'push' | 'force';

export function mergeCommand(program: Command): void {
  jsonCommand(program, 'merge <id>', "merge a session's work: through its pull request, or else here")
    .addOption(new Option('--squash', 'as one commit').conflicts(['merge', 'rebase']))
    .addOption(new Option('--merge', 'with its commits as they are').conflicts('rebase'))
    .option('--rebase', 'with its commits rebased; only through a pull request')
    .option('--local', 'merge here, even if there is a pull request')
    .option('--push', "with no pull request: merge into the remote's base branch, and push that")
    .option('--into <branch>', 'merge here into this branch, which becomes its base')
    .option('-f, --force', 'ask GitHub to merge though checks or reviews are outstanding')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { into?: string } & Partial<Record<Switch, boolean>>) => {
      const server = connect();
      const { local, push, force, into } = flags;
      const method = METHODS.find((name) => flags[name]);
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/merge', landing(server, id, { method, local, push, force, into, confirm })),
      );
      report(flags, landed, landed.summary);
    });
}
