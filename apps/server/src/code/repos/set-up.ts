import type { Config } from '@roam/home/config';
import { folderFrom, realFolder } from '../../platform/folders.ts';

/** The set-up command that the user's config gives a repository, by its name or its path. */
export function setUpOf({ repos }: Config, { name, path }: { name: string; path: string }): string | undefined {
  const isIt = (key: string) => key === name || (/^[~/]/.test(key) && realFolder(folderFrom(key)) === path);
  return Object.entries(repos).find(([key]) => isIt(key))?.[1].setup;
}
