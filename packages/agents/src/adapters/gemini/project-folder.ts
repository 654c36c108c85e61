// Gemini CLI keeps a folder of its own for each project. It holds the project's conversations and temporary files.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The file that marks a project's folder. It holds the project's path. */
const PROJECT_MARKER = '.project_root';

export function findProjectFolder(storeFolder: string, project: string): string | undefined {
  const belongsToProject = (folder: string) => {
    const marker = join(folder, PROJECT_MARKER);
    return existsSync(marker) && readFileSync(marker, 'utf8').trim() === project;
  };
  const names = existsSync(storeFolder) ? readdirSync(storeFolder) : [];
  return names.map((name) => join(storeFolder, name)).find(belongsToProject);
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
