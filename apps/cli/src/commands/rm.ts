import type { RemovedSession } from '@roam/protocol/repos';
import { cleanUpLines } from '@roam/protocol/work-text';
import { type Command, Option } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { actOnEach } from './shared/act-on-each.ts';
import { findTargets, TARGETS_HELP } from './shared/targets.ts';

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

async function removeTargets(words: string[], flags: Flags): Promise<void> {
  const server = connect();
  const query = { force: flags.force, keepWorktree: flags.keepWorktree, purge: flags.purge };
  // The server gets the user's own word, so that it can refuse a name that is not given in full.
  const remove = ({ reference }: { reference: string }) =>
    server.api('DELETE /sessions/:id', { params: { id: reference }, query, mayTakeLong: true });
  const targets = await findTargets(server, words);
  // Sessions can share a worktree, which goes with the last of them.
  if (targets.type !== 'one')
    return actOnEach(server, flags, targets, { act: remove, linesOf: removedLines, isSerial: true });
  const removed = await remove(targets);
  printResult(flags, removed, ...removedLines(removed));
}

export function rmCommand(program: Command): void {
  const summary = 'remove an ended session and its history, and also its worktree if all work is pushed or merged';
  addJsonCommand(program, 'rm [id...]', `${summary}. ${TARGETS_HELP}. A name must be given in full`)
    .summary(summary)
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
    .action(async (words: string[], flags: Flags, command: Command) => {
      if ((words.length === 0) === !flags.merged) command.error('error: give either ids, a filter or --merged');
      if (!flags.merged) return removeTargets(words, flags);
      const cleared = await connect().api('POST /worktrees/clear-merged', { mayTakeLong: true });
      const lines = [
        ...cleared.removed.flatMap(removedLines),
        ...cleared.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
      ];
      printResult(flags, cleared, ...(lines.length > 0 ? lines : ["No agent's work is merged."]));
    });
}
