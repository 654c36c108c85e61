// Copilot CLI has a folder for each conversation. The transcript in it is all that a resume needs.

import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { FileStore } from '../../adapter-api/conversation-store.ts';
import { settingsFolder } from './folders.ts';

const originSchema = z.object({
  type: z.literal('session.start'),
  data: z.object({ context: z.object({ cwd: z.string() }) }),
});

const idInPath = (transcript: string) => basename(dirname(transcript));

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => join(settingsFolder(env), 'session-state'),
  pattern: '*/events.jsonl',
  idInPath,
  readOrigin(record, transcript) {
    const cwd = originSchema.safeParse(record).data?.data.context.cwd;
    return cwd === undefined ? undefined : { id: idInPath(transcript), cwd };
  },
};
