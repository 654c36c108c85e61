import type { RemovedSession } from '@roam/protocol/repos';
import { cleanUpLines } from '@roam/protocol/work-text';
import { type Command, Option } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  force?: boolean;
  keepWorktree?: boolean;
  merged?: boolean;
  purge?: boolean;
}

const removedLines = ({ name, cleanUp }: RemovedSession) => [
  `Removed "${name}".`,
  ...(cleanUp ? cleanUpLines(cleanUp) : []),
];

export function rmCommand(program: Command): void {
  addJsonCommand(
    program,
    'rm [id]',
    'remove an ended session and its history, and also its worktree if all work is pushed or merged',
  )
    .option('-f, --force', 'stop the session first if it is running, and save unsaved work under a rescue ref')
    .option('--keep-worktree', 'keep the worktree and its branch')
    .addOption(
      new Option('--purge', "delete the worktree's ignored files instead of moving them to the trash").conflicts(
        'keepWorktree',
      ),
    )
    .addOption(
      new Option('--merged', 'remove every agent whose work is merged').conflicts(['force', 'keepWorktree', 'purge']),
    )
    .action(async (id: string | undefined, flags: Flags, command: Command) => {
      if ((id === undefined) === !flags.merged) command.error('error: give either an id or --merged');
      const { api } = connect();
      if (id !== undefined) {
        const query = { force: flags.force, keepWorktree: flags.keepWorktree, purge: flags.purge };
        const removed = await api('DELETE /sessions/:id', { params: { id }, query, mayTakeLong: true });
        return printResult(flags, removed, ...removedLines(removed));
      }
      const cleared = await api('POST /worktrees/clear-merged', { mayTakeLong: true });
      const lines = [
        ...cleared.removed.flatMap(removedLines),
        ...cleared.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
      ];
      printResult(flags, cleared, ...(lines.length > 0 ? lines : ["No agent's work is merged."]));
    });
}
