// Decides which ignored folders a tool can rebuild, so that neither the trash nor a backup has to keep them.

/**
 * Only tools write to these folders. Names that people also use, such as `build`, `vendor` and `target`, are left out.
 */
const TOOL_FOLDERS = new Set([
  ...['node_modules', '.pnpm-store', '.next', '.nuxt', '.svelte-kit', '.turbo', '.parcel-cache'],
  ...['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '.nox'],
  ...['.dart_tool', '.zig-cache'],
]);

const VIRTUALENV_CONTENTS = new Set([
  ...['pyvenv.cfg', 'bin', 'etc', 'include', 'lib', 'lib64', 'man', 'share'],
  ...['.gitignore', '.lock', 'CACHEDIR.TAG'],
]);

/**
 * Whether an ignored folder with this name and these entries holds only dependencies or a cache. A git repository is
 * never rebuildable, so the caller must still look for one further down, and keep it whole.
 */
export function isRebuildable(name: string, entries: string[]): boolean {
  if (entries.includes('.git')) return false;
  // `python -m venv .` puts pyvenv.cfg among the user's own files, so that file alone does not prove a folder
  // disposable.
  const isVirtualenv = entries.includes('pyvenv.cfg') && entries.every((entry) => VIRTUALENV_CONTENTS.has(entry));
  const isCargoOutput = entries.includes('.cargo-lock') && entries.includes('.fingerprint');
  return TOOL_FOLDERS.has(name) || isVirtualenv || isCargoOutput;
}
