import type { Removed } from '@roam/protocol/repos';
import { cleanUpLines } from '@roam/protocol/work-view';
import { type Command, Option } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  force?: boolean;
  keepWorktree?: boolean;
  merged?: boolean;
  purge?: boolean;
}

const linesOf = ({ name, cleanUp }: Removed) => [`Removed "${name}".`, ...(cleanUp ? cleanUpLines(cleanUp) : [])];

export function rmCommand(program: Command): void {
  jsonCommand(
    program,
    'rm [id]',
    'remove an ended session and its history, and its worktree if all is pushed or merged',
  )
    .option('-f, --force', 'stop it first if it is running, and put unsaved work under a rescue ref')
    .option('--keep-worktree', 'leave its worktree and branch')
    .addOption(new Option('--purge', 'delete its ignored files, and keep none in the trash').conflicts('keepWorktree'))
    .addOption(new Option('--merged', 'every agent whose work is merged').conflicts(['force', 'keepWorktree', 'purge']))
    .action(async (id: string | undefined, flags: Flags, command: Command) => {
      if ((id === undefined) === !flags.merged) command.error('error: give either an id or --merged');
      const { api } = connect();
      if (id !== undefined) {
        const query = { force: flags.force, keepWorktree: flags.keepWorktree, purge: flags.purge };
        const removed = await api('DELETE /sessions/:id', { params: { id }, query, isPatient: true });
        return report(flags, removed, ...linesOf(removed));
      }
      const cleared = await api('POST /worktrees/clear-merged', { isPatient: true });
      const lines = [
        ...cleared.removed.flatMap(linesOf),
        ...cleared.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
      ];
      report(flags, cleared, ...(lines.length > 0 ? lines : ["No agent's work is merged."]));
    });
}
