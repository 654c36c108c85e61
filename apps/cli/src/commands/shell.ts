import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag } from '../output/print.ts';
import { startSession } from './shared/start-session.ts';

export function shellCommand(program: Command): void {
  addJsonCommand(program, 'shell <id> [command...]', "open a shell, or run a command, in a session's folder")
    .usage('[options] <id> [-- command...]')
    .option('-d, --detach', "print the new session's id instead of attaching")
    .option('--name <name>', 'a name for the new session')
    .action(async (id: string, words: string[], flags: JsonFlag & { detach?: boolean; name?: string }) => {
      await startSession(flags, !flags.detach, (api, { cwd: _, from: __, ...options }) =>
        api('POST /sessions/:id/shell', {
          params: { id },
          body: { ...options, command: words.length > 0 ? words : undefined },
        }),
      );
    });
}
