import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** In `dist/`. The build writes it last. */
export const BUILD_ID_FILE = 'build-id';

/** A hash of the files of a build. It equals the stored one only once all of them are there. */
export function buildIdOf(folder: string): string {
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
