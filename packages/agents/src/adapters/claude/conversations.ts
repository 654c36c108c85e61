// Claude Code files a conversation under the folder that it began in, but resumes it from any folder.

import { join } from 'node:path';
import * as z from 'zod';
import { type FileStore, uuidInName } from '../../adapter-api/conversation-store.ts';
import { settingsFolder } from './folders.ts';

const originSchema = z.object({ cwd: z.string(), isSidechain: z.literal(false).optional() });

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => join(settingsFolder(env), 'projects'),
  pattern: '*/*.jsonl',
  idInPath: uuidInName,
  readOrigin(record, transcript) {
    const cwd = originSchema.safeParse(record).data?.cwd;
    return cwd === undefined ? undefined : { id: uuidInName(transcript), cwd };
  },
  // Large tool results and subagents' conversations are in a folder that is named after the transcript.
  companionFolder: (transcript) => transcript.replace(/\.jsonl?$/, ''),
};
