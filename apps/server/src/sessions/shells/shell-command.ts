// Tells from a command line whether it is a shell that a person types commands into.

import { basename } from 'node:path';

/** A login shell's name begins with a dash. */
const SHELL_NAME = /^-?((a|ba|da|z|k|mk|c|tc|fi|ya|xon|pw|)sh|nu|elvish)$/;

/** The next word belongs to this option, and is not a script. */
const TAKES_VALUE = /^([-+][a-z]*o|[-+]O|-C|--(rcfile|init-file|init-command|config|env-config|emulate))$/;
const RUNS_COMMAND = /^(-[a-z]*c[a-z]*|--commands?(=.*)?|-Command)$/s;

export const isShellName = (program: string) => SHELL_NAME.test(basename(program));

/** Removes a leading `env` with its variables. `env` replaces itself with the program that follows. */
function withoutEnv(command: string[]): string[] {
  if (basename(command[0] ?? '') !== 'env') return command;
  const start = command.findIndex((word, at) => at > 0 && !/^-|=/.test(word) && command[at - 1] !== '-u');
  return start < 0 ? [] : command.slice(start);
}

/** False for a shell that runs a script or a `-c` line, since that is a program like any other. */
export function isInteractiveShell(command: string[]): boolean {
  const [program = '', ...args] = withoutEnv(command);
  const isOption = (word: string, at: number) => /^[-+]/.test(word) || TAKES_VALUE.test(args[at - 1] ?? '');
  return isShellName(program) && args.every((word, at) => isOption(word, at) && !RUNS_COMMAND.test(word));
}
