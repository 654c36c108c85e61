import { RoamError } from '@roam/protocol/errors';
import { split } from 'shlex';

/** Pipes, variables, globs and the like, outside single quotes; or a leading assignment. */
const SHELL_SYNTAX = /[|&;<>()$`*?~]|^\w+=/;

/** A plain command runs directly, so that a missing program is named at once. A shell line goes to the shell. */
export function commandWords(line: string): string[] {
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, (quoted) =>
    quoted.startsWith('"') ? quoted.replace(/[^$`]/g, '') : '',
  );
  if (SHELL_SYNTAX.test(unquoted)) return ['sh', '-c', line];
  try {
    return split(line);
  } catch {
    throw new RoamError(
      'bad-request',
      'The command has a quote that is never closed.',
      'Close it, or put a backslash before it.',
    );
  }
}
