import type { Command } from 'commander';
import { type JsonFlag, jsonCommand } from '../output/print.ts';
import { startHere } from './shared/start-session.ts';

export function shellCommand(program: Command): void {
  jsonCommand(program, 'shell <id> [command...]', "open a shell, or run a command, in a session's folder")
    .usage('[options] <id> [-- command...]')
    .option('-d, --detach', 'print its id and do not attach')
    .option('--name <name>', 'what to call it')
    .action(async (id: string, words: string[], flags: JsonFlag & { detach?: boolean; name?: string }) => {
      await startHere(flags, !flags.detach, (api, { cwd: _, ...place }) =>
        api('POST /sessions/:id/shell', {
          params: { id },
          body: { ...place, command: words.length > 0 ? words : undefined },
        }),
      );
    });
}
