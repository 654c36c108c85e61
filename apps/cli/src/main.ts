// The entry point of `roam`: runs the command, and turns errors into messages and exit codes.

import { errorCode, RoamError } from '@roam/protocol/errors';
import { CommanderError } from 'commander';
import { hideLinkArgument } from './arguments/link.ts';
import { FAILED, reportFailure, reportWrongUsage, unexpectedError } from './output/failure.ts';
import { standardError } from './output/print.ts';
import { program } from './program.ts';
import { exitQuietlyAfterHangUp } from './terminal/hang-up.ts';

const WRONG_USAGE = 2;

hideLinkArgument();
exitQuietlyAfterHangUp();
// EPIPE means that the reader, such as `head`, has stopped reading. That is not a failure.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : FAILED));

// Wrong usage stops the parser before it has read the flags. Once it has, program.ts corrects this guess.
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
