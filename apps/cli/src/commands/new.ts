import type { Command } from 'commander';
import { jsonCommand } from '../output/print.ts';
import { type PlaceFlags, startHere, withPlaceFlags } from './shared/start-session.ts';

export function newCommand(program: Command): void {
  const command = jsonCommand(program, 'new [command...]', 'run a command, or your login shell, in a new session')
    .usage('[options] [-- command...]')
    .option('-d, --detach', 'print its id and do not attach');
  withPlaceFlags(command, "the program's name")
    .passThroughOptions()
    .action(async (words: string[], flags: PlaceFlags & { detach?: boolean }) => {
      await startHere(flags, !flags.detach, (api, place) =>
        api('POST /sessions', { body: { command: words.length > 0 ? words : undefined, ...place } }),
      );
    });
}
