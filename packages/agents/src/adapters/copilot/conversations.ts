// Copilot CLI has a folder for each conversation. Besides the transcript, it holds the plan and the task list.

import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { FileStore } from '../../adapter-api/conversation-store.ts';
import type { OpenSigns } from '../../adapter-api/open-signs.ts';
import { cutting } from './cutting.ts';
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
  cutting,
  readOrigin(record, transcript) {
    const cwd = originSchema.safeParse(record).data?.data.context.cwd;
    return cwd === undefined ? undefined : { id: idInPath(transcript), cwd };
  },
  companionFolders: (transcript, id) => [join(transcript, '../..', id)],
  lockFiles: /^(inuse\..*|\..*\.lock)$/,
};

export const openSigns: OpenSigns = {
  pidFiles: { pattern: '*/inuse.*.lock', read: (path, text) => ({ pid: Number(text), id: idInPath(path) }) },
};
