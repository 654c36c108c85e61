// Gemini CLI keeps a folder of its own for each project. It holds the project's conversations and temporary files.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';

/** The file that marks a project's folder. It holds the project's path. */
const PROJECT_MARKER = '.project_root';

/** projects.json maps each project's path to the name of its folder. */
const registrySchema = z.object({ projects: z.record(z.string(), z.string().regex(/^[\w-]+$/)) });

/** Like Gemini, this takes a file that cannot be read or parsed for a missing file. */
function tryReading<Value>(path: string, parse: (text: string) => Value): Value | undefined {
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/** Returns the project that one of Gemini's folders belongs to. */
export const projectOf = (folder: string) => tryReading(join(folder, PROJECT_MARKER), (text) => text.trim());

/** Looks as Gemini does: in its registry first, and then for a folder with the project's marker. */
export function findProjectFolder(storeFolder: string, project: string): string | undefined {
  const ownerOf = (name: string) => projectOf(join(storeFolder, name));
  const registry = tryReading(join(storeFolder, '../projects.json'), (text) => registrySchema.parse(JSON.parse(text)));
  const registered = registry?.projects[project];
  if (registered && (ownerOf(registered) ?? project) === project) return join(storeFolder, registered);

  const marked = (existsSync(storeFolder) ? readdirSync(storeFolder) : []).find((name) => ownerOf(name) === project);
  return marked && join(storeFolder, marked);
}

/** Gemini adopts a folder with the right marker, so this works before Gemini has ever run in the project. */
export function findOrCreateProjectFolder(storeFolder: string, project: string): string {
  const existing = findProjectFolder(storeFolder, project);
  if (existing) return existing;

  const folder = join(storeFolder, createHash('sha256').update(project).digest('hex'));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, PROJECT_MARKER), project);
  return folder;
}
