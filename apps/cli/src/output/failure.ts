// Prints errors on standard error: as text, or with `--json` as one line of JSON.

import { type ErrorBody, errorMessage, RoamError } from '@roam/protocol/errors';
import { standardError, toJson, warn } from './print.ts';

export const FAILED = 1;
export const USAGE_REMEDY = 'Add --help to see the usage.';

function printJsonError(error: Omit<ErrorBody, 'code'> & { code: string }): void {
  process.stderr.write(`${toJson({ error })}\n`);
}

/** Prints the error, and makes the command exit with code 1 once it has finished. */
export function reportFailure(error: RoamError): void {
  process.exitCode = FAILED;
  if (standardError.isJson) printJsonError({ ...error.toJSON(), web: undefined });
  else warn(error.message, ...(error.details ?? []).map((line) => `  ${line}`), error.remedy);
}

/** For a failure that the command's result has already described in words. Only a script needs to be told again. */
export function reportFailedResult(error: RoamError): void {
  process.exitCode = FAILED;
  if (standardError.isJson) reportFailure(error);
}

/** Without `--json`, Commander has already printed the error. */
export function reportWrongUsage({ code, message }: { code: string; message: string }): void {
  if (!standardError.isJson) return;
  const cause = code === 'commander.help' ? 'a subcommand is missing' : message.replace(/^error: /, '');
  printJsonError({ code: 'wrong-usage', message: cause.replaceAll('\n', ' '), remedy: USAGE_REMEDY });
}

/** Wraps an error that roam did not expect, so that a script gets it in the usual form. */
export const unexpectedError = (error: unknown) =>
  new RoamError('internal', errorMessage(error), 'Run the command without --json to see where it failed.');
