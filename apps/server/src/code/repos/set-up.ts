import type { Config } from '@roam/home/config';
import { realFolder, resolveUserPath } from '../../platform/folders.ts';

/** Returns the set-up command that config.toml gives for a repository, under either its name or its path. */
export function findSetUpCommand(
  { repos }: Config,
  { name, path }: { name: string; path: string },
): string | undefined {
  const isThisRepo = (key: string) => key === name || (/^[~/]/.test(key) && realFolder(resolveUserPath(key)) === path);
  return Object.entries(repos).find(([key]) => isThisRepo(key))?.[1].setup;
}
