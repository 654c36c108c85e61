import type { Command } from 'commander';
import { addJsonCommand } from '../output/print.ts';
import { addSessionFlags, type SessionFlags, startSession } from './shared/start-session.ts';

export function newCommand(program: Command): void {
  const command = addJsonCommand(program, 'new [command...]', 'run a command, or your login shell, in a new session')
    .usage('[options] [-- command...]')
    .option('-d, --detach', "print the session's id instead of attaching");
  addSessionFlags(command, "the program's name")
    .passThroughOptions()
    .action(async (words: string[], flags: SessionFlags & { detach?: boolean }) => {
      await startSession(flags, !flags.detach, (api, options) =>
        api('POST /sessions', { body: { command: words.length > 0 ? words : undefined, ...options } }),
      );
    });
}
