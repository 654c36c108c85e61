import { RoamError } from '@roam/protocol/errors';
import type { NewSession } from '@roam/protocol/schemas';
import { split } from 'shlex';

/** Pipes, variables, globs and the like, outside single quotes; or a leading assignment or built-in. */
const SHELL_SYNTAX = /[|&;<>()$`*?~]|^(\w+=|(cd|source|\.|export|exec) )/;

/** A plain command runs directly, so that a missing program is named at once. A shell line goes to the shell. */
export function commandWords(line: string): Pick<NewSession, 'command' | 'shellLine'> {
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
