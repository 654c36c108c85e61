// A session's SSH_AUTH_SOCK is a symbolic link, so that roam can point it at a new SSH agent each time the user logs
// in.

import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fitsSocketAddress } from '@roam/home/unix-socket';

/** A Unix socket's path has a length limit, so the link goes in /tmp if the session's folder has too long a path. */
function linkPath(sessionFolder: string, id: string): string {
  const inHome = join(sessionFolder, 'ssh-agent');
  return fitsSocketAddress(inHome) ? inHome : `/tmp/roam-${process.getuid?.()}/${id}`;
}

/**
 * Points the session's link at the first candidate that exists. Returns the link's path, or undefined if it could not
 * be created.
 */
export function linkSshAgent(sessionFolder: string, id: string, candidates: string[]): string | undefined {
  const link = linkPath(sessionFolder, id);
  const target = candidates.find((candidate) => existsSync(candidate));
  try {
    mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
    const folder = lstatSync(dirname(link));
    // Check the folder's owner and mode, because in /tmp another user could have created it first.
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
