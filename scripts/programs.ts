// Programs that the tests drive.

import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The tests' shell lines are written for GNU's seq, sed and the like, and use setsid. On macOS those come from Homebrew. */
const HOMEBREW_FOLDERS = ['/opt/homebrew', '/usr/local'].flatMap((prefix) =>
  ['opt/coreutils/libexec/gnubin', 'opt/gnu-sed/libexec/gnubin', 'bin', 'opt/util-linux/bin'].map((folder) =>
    join(prefix, folder),
  ),
);

/** The PATH of everything that a test runs. */
export const TEST_PATH = [
  dirname(process.execPath),
  ...(process.platform === 'darwin' ? HOMEBREW_FOLDERS : ['/usr/local/bin']),
  '/usr/bin',
  '/bin',
].join(delimiter);

/** Where `test-tools.ts` puts the programs that the system has no package for. */
export const FETCHED_PREFIX = fileURLToPath(new URL('../node_modules/.programs', import.meta.url));

/** Where `test-tools.ts --kubernetes` puts the control plane, kubectl and Helm, in the versions that it pins. */
export const KUBERNETES_PREFIX = fileURLToPath(new URL('../node_modules/.kubernetes', import.meta.url));

export function findProgram(...names: string[]): string | undefined {
  const fetched = [FETCHED_PREFIX, KUBERNETES_PREFIX].map((prefix) => join(prefix, 'bin'));
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', ...fetched];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Returns undefined if Playwright should use the Chromium that it downloads. */
export function findChromium(): string | undefined {
  return process.env.ROAM_TEST_CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome');
}
