import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expandTilde } from '@roam/home/home';

/** Resolves a path from a request or a setting. `~` and relative paths refer to the user's home folder. */
export const resolveUserPath = (path: string) => resolve(homedir(), expandTilde(path, homedir()));

/**
 * Resolves symbolic links, so that the path can be compared with the paths that git prints. A missing folder is
 * returned unchanged.
 */
export function realFolder(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return folder;
  }
}

export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);
