import { RoamError } from '@roam/protocol/errors';
import type { NewSession } from '@roam/protocol/schemas';
import { split } from 'shlex';

/** Matches pipes, variables, globs and other shell syntax, and a line that starts with an assignment or a built-in. */
const SHELL_SYNTAX = /[|&;<>()$`*?~\n]|^(\w+=|(cd|source|\.|export|exec) )/;

/**
 * Parses the command for a new session. A line with shell syntax goes to the shell. Any other command runs directly, so
 * that a missing program is reported at once.
 */
export function parseCommand(line: string): Pick<NewSession, 'command' | 'shellLine'> {
  const unquoted = line.replace(/'[^']*'|"[^"]*"/g, (quoted) =>
    quoted.startsWith('"') ? quoted.replace(/[^$`]/g, '') : '',
  );
  if (SHELL_SYNTAX.test(unquoted)) return { shellLine: line };
  try {
    return { command: split(line) };
  } catch {
    throw new RoamError(
      'bad-request',
      'The command has a quote that is never closed.',
      'Close it, or put a backslash before it.',
    );
  }
}
