import { type Command, Option } from 'commander';
import { addJsonCommand, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type ConfirmFlags, confirmOption, withConfirmation } from './shared/confirm-commits.ts';
import { gitRequest } from './shared/git-request.ts';

const METHODS = ['merge', 'squash', 'rebase'] as const;
type BooleanFlag = (typeof METHODS)[number] | 'local' | 'push' | 'force';

export function mergeCommand(program: Command): void {
  addJsonCommand(
    program,
    'merge <id>',
    "merge a session's work, through its pull request if it has one, and otherwise locally",
  )
    .addOption(new Option('--squash', 'squash the work into one commit').conflicts(['merge', 'rebase']))
    .addOption(new Option('--merge', 'keep the commits as they are').conflicts('rebase'))
    .option('--rebase', 'rebase the commits; works only through a pull request')
    .option('--local', 'merge locally, even if there is a pull request')
    .option('--push', "without a pull request: merge into the remote's base branch, and push the result")
    .option('--into <branch>', "merge locally into this branch, which becomes the session's base")
    .option('-f, --force', 'ask GitHub to merge even if checks or reviews are outstanding')
    .addOption(confirmOption())
    .action(async (id: string, flags: ConfirmFlags & { into?: string } & Partial<Record<BooleanFlag, boolean>>) => {
      const server = connect();
      const { local, push, force, into } = flags;
      const method = METHODS.find((name) => flags[name]);
      const landed = await withConfirmation(flags, (confirm) =>
        server.api('POST /sessions/:id/merge', gitRequest(server, id, { method, local, push, force, into, confirm })),
      );
      printResult(flags, landed, landed.summary);
    });
}
