// The owner's git settings often name programs that are in the checkout, or that read their own settings from it:
// `core.hooksPath=.husky`, a hook that runs `npm ci`, a filter that is `./scripts/clean`. In a checkout of a stranger's
// code, running those would run the stranger's code, so roam turns them off there.

/** Matches the settings that name filters and merge drivers. It is a pattern for `git config --get-regexp`. */
export const PROGRAM_SETTINGS = String.raw`^(filter\..*\.(clean|smudge|process|required)|merge\..*\.driver)$`;

/** The LFS filter stays on, because it runs no command that the checkout controls. */
export const isFilterDisabled = (filter: string) => filter !== 'lfs';

/** Returns the flags that turn off hooks, and the settings in `keys`, which are those that match `PROGRAM_SETTINGS`. */
export function flagsWithoutPrograms(keys: string[]): string[] {
  const overrides = keys.flatMap((key) => {
    if (key.startsWith('merge.')) return `${key}=git merge-file %A %O %B`;
    if (!isFilterDisabled(key.slice('filter.'.length, key.lastIndexOf('.')))) return [];
    return key.endsWith('.required') ? `${key}=false` : `${key}=`;
  });
  return ['core.hooksPath=/dev/null', 'core.fsmonitor=false', ...overrides].flatMap((setting) => ['-c', setting]);
}
