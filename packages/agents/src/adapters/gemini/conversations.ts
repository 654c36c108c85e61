// Gemini CLI keeps a folder for each project, and resumes only the conversations in the current project's folder.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ConversationStore } from '../../adapter-api/adapter.ts';

/** The file that marks a project's folder. It holds the project's path. */
const PROJECT_MARKER = '.project_root';

async function findOrCreateProjectFolder(storeFolder: string, project: string): Promise<string> {
  const belongsToProject = (folder: string) => {
    const marker = join(folder, PROJECT_MARKER);
    return existsSync(marker) && readFileSync(marker, 'utf8').trim() === project;
  };
  const names = existsSync(storeFolder) ? readdirSync(storeFolder) : [];
  const existing = names.map((name) => join(storeFolder, name)).find(belongsToProject);
  if (existing) return existing;

  const folder = join(storeFolder, createHash('sha256').update(project).digest('hex'));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, PROJECT_MARKER), project);
  return folder;
}

export const conversations: ConversationStore = {
  folder: (env, home) => join(env.GEMINI_CLI_HOME || home, '.gemini/tmp'),
  pattern: '*/chats/session-*.{json,jsonl}',
  idLength: 8,
  prepareProjectFolder: async (storeFolder, project) =>
    join(await findOrCreateProjectFolder(storeFolder, project), 'chats'),
};
