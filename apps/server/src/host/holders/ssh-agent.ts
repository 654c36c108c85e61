// A session's SSH_AUTH_SOCK names a link, so that it can follow the person from one SSH login to the next.

import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fitsSocketAddress } from '@roam/home/unix-socket';

/** `ssh` connects by the whole path, so the link cannot be in a home that is too deep. */
function linkPath(sessionFolder: string, id: string): string {
  const inHome = join(sessionFolder, 'ssh-agent');
  return fitsSocketAddress(inHome) ? inHome : `/tmp/roam-${process.getuid?.()}/${id}`;
}

/** Points the session's link at the first candidate that exists. Returns the link, or nothing if it could not be made. */
export function linkSshAgent(sessionFolder: string, id: string, candidates: string[]): string | undefined {
  const link = linkPath(sessionFolder, id);
  const target = candidates.find((candidate) => existsSync(candidate));
  try {
    mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
    const folder = lstatSync(dirname(link));
    // In /tmp, another user could have made the folder first.
    if (!folder.isDirectory() || folder.uid !== process.getuid?.() || folder.mode & 0o077) return undefined;
    if (target) {
      rmSync(`${link}.new`, { force: true });
      symlinkSync(realpathSync(target), `${link}.new`);
      renameSync(`${link}.new`, link);
    }
    return link;
  } catch {
    return undefined;
  }
}

export function unlinkSshAgent(sessionFolder: string, id: string): void {
  const link = linkPath(sessionFolder, id);
  if (existsSync(dirname(link)) && lstatSync(dirname(link)).uid === process.getuid?.()) rmSync(link, { force: true });
}
