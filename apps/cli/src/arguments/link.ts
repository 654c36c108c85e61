// A link's secret must not show on the command line, which every user of the machine can read.

import { createInterface } from 'node:readline';

export const isLink = (text: string) => /^\s*https?:\/\//.test(text);

/** Stands for a link that is read from stdin, and so is never on a command line or in a shell's history. */
export const LINK_FROM_STDIN = '-';

/** Setting the title overwrites the arguments in the process list. `process.argv` keeps them. */
export function hideLinkArgument(): void {
  const [command, ...rest] = process.argv.slice(2);
  if ((command === 'attach' || command === 'login') && rest.some(isLink)) process.title = `roam ${command}`;
}

export async function linkFrom(argument: string): Promise<string> {
  if (argument !== LINK_FROM_STDIN) return argument;
  if (process.stdin.isTTY) process.stderr.write('Link: ');
  const lines = createInterface({ input: process.stdin });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}
