// Programs that the tests drive.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(...names: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Nothing means Playwright's own download. */
export function findChromium(): string | undefined {
  return process.env.ROAM_TEST_CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome');
}
