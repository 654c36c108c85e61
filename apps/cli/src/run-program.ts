// Runs a command, and turns errors into messages and exit codes.

import { VERSION } from '@roam/home/version';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { Command, CommanderError } from 'commander';
import { hideLinkArgument } from './arguments/link.ts';
import { addSuggestions } from './arguments/suggestions.ts';
import { FAILED, reportFailure, reportWrongUsage, USAGE_REMEDY, unexpectedError } from './output/failure.ts';
import { standardError } from './output/print.ts';
import { exitQuietlyAfterHangUp } from './terminal/hang-up.ts';

const WRONG_USAGE = 2;

/** `groups` has the functions that add commands, under the headings of the help. */
export function createProgram(groups: Record<string, ((program: Command) => void)[]>): Command {
  const program = new Command('roam')
    .description(
      "Keeps coding agents and other terminal sessions running, and lets you reach them from any browser or terminal.\nAn <id> is a session's name or id, or a unique prefix of either. `rm` needs a name in full.",
    )
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError(USAGE_REMEDY)
    .configureOutput({ writeErr: (text) => standardError.isJson || process.stderr.write(text) })
    .hook('preAction', (_, command) => {
      standardError.isJson = command.optsWithGlobals().json === true;
    })
    .exitOverride();
  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  program.commandsGroup('Help:').helpCommand(true);
  addSuggestions(program);
  return program;
}

export async function runProgram(program: Command): Promise<void> {
  hideLinkArgument();
  exitQuietlyAfterHangUp();
  // EPIPE means that the reader, such as `head`, has stopped reading. That is not a failure.
  process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : FAILED));

  // Wrong usage stops the parser before it has read the flags. Once it has, the `preAction` hook corrects this guess.
  standardError.isJson = process.argv.find((word) => word === '--json' || word === '--') === '--json';

  try {
    const opensDashboard = process.argv.length === 2 && process.stdin.isTTY && process.stdout.isTTY;
    await program.parseAsync(opensDashboard ? [...process.argv, 'agents'] : undefined);
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.exitCode !== 0) reportWrongUsage(error);
      process.exit(error.exitCode === 0 ? 0 : WRONG_USAGE);
    }
    if (!(error instanceof RoamError) && !standardError.isJson) throw error;
    reportFailure(error instanceof RoamError ? error : unexpectedError(error));
    process.exit(FAILED);
  }
}
