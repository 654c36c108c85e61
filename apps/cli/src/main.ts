// The entry point of `roam`: runs the command, and turns errors into messages and exit codes.

import { errorCode, RoamError } from '@roam/protocol/errors';
import { CommanderError } from 'commander';
import { hideLinkArgument } from './arguments/link.ts';
import { warn } from './output/print.ts';
import { program } from './program.ts';
import { exitQuietlyAfterHangUp } from './terminal/hang-up.ts';

const FAILED = 1;
const WRONG_USAGE = 2;

hideLinkArgument();
exitQuietlyAfterHangUp();
// EPIPE means that the reader, such as `head`, has stopped reading. That is not a failure.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : FAILED));

try {
  const opensDashboard = process.argv.length === 2 && process.stdin.isTTY && process.stdout.isTTY;
  await program.parseAsync(opensDashboard ? [...process.argv, 'agents'] : undefined);
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_USAGE);
  if (!(error instanceof RoamError)) throw error;
  warn(error.message, ...(error.details ?? []).map((line) => `  ${line}`), error.remedy);
  process.exit(FAILED);
}
