import { age } from '@roam/protocol/session-view';
import { cleanUpLines, countsText } from '@roam/protocol/work-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { ownEnvironment } from '../server/environment.ts';

const HEADINGS = ['REPO', 'BRANCH', 'SESSIONS', 'CHANGES', 'CREATED', 'FOLDER'];

export function worktreesCommand(program: Command): void {
  const worktrees = jsonCommand(program, 'worktrees', 'list the worktrees that roam made').action(
    async (flags: JsonFlag) => {
      const list = await connect().api('GET /worktrees', { isPatient: true });
      const { table } = await import('../output/table.ts');
      const rows = list.map(({ repo, branch, sessions, changes, merged, createdAt, path }) => [
        repo,
        branch ?? '(detached)',
        sessions.map(({ name }) => name).join(', ') || '(none)',
        merged ? 'merged' : changes ? countsText(changes) : 'missing',
        age(createdAt, Date.now()),
        path,
      ]);
      report(
        flags,
        list,
        ...(rows.length > 0 ? table([HEADINGS, ...rows]) : ['No worktrees. `roam run` in a git repository makes one.']),
      );
    },
  );

  jsonCommand(worktrees, 'prune', 'remove those that have no session and no unsaved work')
    .option('-f, --force', 'those with unsaved work too, which is first put under a rescue ref')
    .option('--purge', 'delete their ignored files, and keep none in the trash')
    .action(async ({ force, purge }: { force?: boolean; purge?: boolean }, command: Command) => {
      const server = connect();
      const results = await server.api('POST /worktrees/prune', {
        body: { force, purge, env: ownEnvironment(server) },
        isPatient: true,
      });
      const lines = results.length > 0 ? results.flatMap(cleanUpLines) : ['No worktree is without a session.'];
      const hasUnsaved = results.some(({ removed, unsaved }) => !removed && unsaved.length > 0);
      report(
        command.optsWithGlobals(),
        results,
        ...lines,
        ...(hasUnsaved ? ['With --force, that work is first put under a rescue ref.'] : []),
      );
    });
}
