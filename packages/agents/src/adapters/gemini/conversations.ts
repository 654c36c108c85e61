// Gemini CLI resumes only the conversations that are in its folder for the current project.

import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { FileStore } from '../../adapter-api/conversation-store.ts';
import { cutting } from './cutting.ts';
import { settingsFolder } from './folders.ts';
import { findOrCreateProjectFolder, projectOf } from './project-folder.ts';

const originSchema = z.object({ sessionId: z.string(), kind: z.literal('main').optional() });

const prepareProjectFolder = (storeFolder: string, project: string) =>
  join(findOrCreateProjectFolder(storeFolder, project), 'chats');

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => join(settingsFolder(env), 'tmp'),
  pattern: '*/chats/session-*.{json,jsonl}',
  idInPath: (transcript) => transcript.replace(/\.jsonl?$/, '').slice(-8),
  cutting,
  readOrigin(record, transcript) {
    const id = originSchema.safeParse(record).data?.sessionId;
    const cwd = id && projectOf(dirname(dirname(transcript)));
    return id && cwd ? { id, cwd } : undefined;
  },
  // These have the subagents' conversations, the plans and task list, and the large tool results.
  companionFolders: (transcript, id) =>
    [`chats/${id}`, id, `tool-outputs/session-${id}`].map((folder) => join(transcript, '../..', folder)),
  prepareProjectFolder,
  folderAfterExpiry: prepareProjectFolder,
};
