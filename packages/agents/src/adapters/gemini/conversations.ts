// Gemini CLI resumes only the conversations that are in its folder for the current project.

import { join } from 'node:path';
import type { ConversationStore } from '../../adapter-api/adapter.ts';
import { settingsFolder } from './folders.ts';
import { findOrCreateProjectFolder } from './project-folder.ts';

export const conversations: ConversationStore = {
  folder: (env) => join(settingsFolder(env), 'tmp'),
  pattern: '*/chats/session-*.{json,jsonl}',
  idLength: 8,
  prepareProjectFolder: (storeFolder, project) => join(findOrCreateProjectFolder(storeFolder, project), 'chats'),
};
