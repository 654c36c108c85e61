// Handles a pairing or share link given as an argument. The link contains a secret, which must not stay on the command
// line, where every user of the machine can read it.

import { createInterface } from 'node:readline';

export const isLink = (text: string) => /^\s*https?:\/\//.test(text);

/** The argument that means "read the link from stdin", which keeps it off the command line and out of shell history. */
export const LINK_FROM_STDIN = '-';

/** Hides the link from `ps`. Setting the title overwrites the arguments in the process list, but not `process.argv`. */
export function hideLinkArgument(): void {
  const [command, ...rest] = process.argv.slice(2);
  if (['attach', 'login', 'join', 'machine'].includes(command ?? '') && rest.some(isLink))
    process.title = `roam ${command}`;
}

export async function readLinkArgument(argument: string): Promise<string> {
  if (argument !== LINK_FROM_STDIN) return argument;
  if (process.stdin.isTTY) process.stderr.write('Link: ');
  const lines = createInterface({ input: process.stdin });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}
