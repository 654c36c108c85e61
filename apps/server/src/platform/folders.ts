import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expandTilde } from '@roam/home/home';

/** A path in a request or a setting, which is absolute or else within the home folder. */
export const folderFrom = (path: string) => resolve(homedir(), expandTilde(path, homedir()));

/** Without symbolic links, as git gives paths. */
export function realFolder(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return folder;
  }
}

export const isWithin = (path: string, folder: string) => path === folder || path.startsWith(`${folder}/`);
