// The owner's git settings often name programs that lie in the checkout, or that read their own settings from it:
// `core.hooksPath=.husky`, a hook that runs `npm ci`, a filter that is `./scripts/clean`. In a checkout of a
// stranger's code, those are the stranger's programs.

/** For `git config --get-regexp`. */
export const PROGRAM_SETTINGS = String.raw`^(filter\..*\.(clean|smudge|process|required)|merge\..*\.driver)$`;

/** LFS takes no command from the checkout. */
export const isTurnedOff = (filter: string) => filter !== 'lfs';

/** The flags that turn off hooks, and those of the `PROGRAM_SETTINGS` that are set. */
export function flagsWithoutPrograms(keys: string[]): string[] {
  const overrides = keys.flatMap((key) => {
    if (key.startsWith('merge.')) return `${key}=git merge-file %A %O %B`;
    if (!isTurnedOff(key.slice('filter.'.length, key.lastIndexOf('.')))) return [];
    return key.endsWith('.required') ? `${key}=false` : `${key}=`;
  });
  return ['core.hooksPath=/dev/null', 'core.fsmonitor=false', ...overrides].flatMap((setting) => ['-c', setting]);
}
