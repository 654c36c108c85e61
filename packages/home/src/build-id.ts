import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The file in `dist/` that holds the build's hash. The build writes this file last. */
export const BUILD_ID_FILE = 'build-id';

/** Hashes the files of a build. The result equals the stored build id only when every file is in place. */
export function computeBuildId(folder: string): string {
  const hash = createHash('sha256');
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const path = join(folder, name);
    const isBuilt = name !== BUILD_ID_FILE && !/(^|\/)\./.test(name) && statSync(path).isFile();
    if (isBuilt) hash.update(name).update(readFileSync(path));
  }
  return hash.digest('hex');
}

export function storedBuildId(folder: string): string {
  return readFileSync(join(folder, BUILD_ID_FILE), 'utf8');
}
