import { LOCAL_MACHINE, onMachine } from '@roam/protocol/machine-text';
import { formatAge } from '@roam/protocol/session-text';
import type { Counts } from '@roam/protocol/work';
import { cleanUpLines, countsText } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';

const HEADINGS = ['REPO', 'BRANCH', 'SESSIONS', 'CHANGES', 'CREATED', 'FOLDER'];

const changesText = (changes: Counts | null) => (changes ? countsText(changes) : 'missing');

export function worktreesCommand(program: Command): void {
  const worktrees = addJsonCommand(program, 'worktrees', 'list the worktrees that roam created').action(
    async (flags: JsonFlag) => {
      const list = await connect().api('GET /worktrees', { mayTakeLong: true });
      const { formatTable } = await import('../output/table.ts');
      const rows = list.map(({ repo, machine = LOCAL_MACHINE, branch, sessions, changes, merged, createdAt, path }) => [
        onMachine(machine, repo),
        branch ?? '(detached)',
        sessions.map(({ name }) => name).join(', ') || '(none)',
        merged ? 'merged' : changesText(changes),
        formatAge(createdAt, Date.now()),
        path,
      ]);
      printResult(
        flags,
        list,
        ...(rows.length > 0
          ? formatTable([HEADINGS, ...rows])
          : ['No worktrees. `roam run` in a git repository makes one.']),
      );
    },
  );

  addJsonCommand(worktrees, 'prune', 'remove the worktrees that have no session and no unsaved work')
    .option('-f, --force', 'also remove worktrees with unsaved work, after saving that work under a rescue ref')
    .option('--purge', 'delete ignored files instead of moving them to the trash')
    .action(async ({ force, purge }: { force?: boolean; purge?: boolean }, command: Command) => {
      const server = connect();
      const results = await server.api('POST /worktrees/prune', {
        body: { force, purge, env: environmentToSend(server) },
        mayTakeLong: true,
      });
      const lines =
        results.length > 0
          ? results.flatMap((cleanUp) => cleanUpLines(cleanUp))
          : ['Nothing to prune: every worktree belongs to a session.'];
      const hasUnsaved = results.some(({ removed, unsaved }) => !removed && unsaved.length > 0);
      printResult(
        command.optsWithGlobals(),
        results,
        ...lines,
        ...(hasUnsaved ? ['Add --force to save that work under a rescue ref and remove those worktrees too.'] : []),
      );
    });
}
