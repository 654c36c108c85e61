// Claude Code files a conversation under the folder that it began in, but resumes it from any folder.

import { dirname, join } from 'node:path';
import * as z from 'zod';
import { type FileStore, uuidInName } from '../../adapter-api/conversation-store.ts';
import { tryParseJson } from '../../adapter-api/lenient.ts';
import type { OpenSigns } from '../../adapter-api/open-signs.ts';
import { cutting } from './cutting.ts';
import { projectFolderName, settingsFolder } from './folders.ts';

const originSchema = z.object({ cwd: z.string(), isSidechain: z.literal(false).optional() });

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => join(settingsFolder(env), 'projects'),
  pattern: '*/*.jsonl',
  idInPath: uuidInName,
  cutting,
  readOrigin(record, transcript) {
    const cwd = originSchema.safeParse(record).data?.cwd;
    return cwd === undefined ? undefined : { id: uuidInName(transcript), cwd };
  },
  // The first has subagents' conversations and large tool results. The others have the task list and the undo history.
  companionFolders: (transcript, id) =>
    ['.', '../../tasks', '../../file-history'].map((parent) => join(dirname(transcript), parent, id)),
  folderAfterExpiry: (storeFolder, project) => join(storeFolder, projectFolderName(project)),
};

const processSchema = z.object({ pid: z.number(), sessionId: z.string() });

export const openSigns: OpenSigns = {
  pidFiles: {
    pattern: '../sessions/*.json',
    read(_, text) {
      const { data } = processSchema.safeParse(tryParseJson(text));
      return data && { pid: data.pid, id: data.sessionId };
    },
  },
};
