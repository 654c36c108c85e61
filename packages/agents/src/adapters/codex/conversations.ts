import { join } from 'node:path';
import * as z from 'zod';
import { type FileStore, uuidInName } from '../../adapter-api/conversation-store.ts';
import type { OpenSigns } from '../../adapter-api/open-signs.ts';
import { cutting } from './cutting.ts';
import { settingsFolder } from './settings.ts';

/** The `source` of a subagent's conversation is an object. */
const originSchema = z.object({
  type: z.literal('session_meta'),
  payload: z.object({ cwd: z.string(), source: z.string().optional() }),
});

/** At Codex's own rewind, a conversation goes on in a new transcript, whose name ends in CONVERSATION_FILE. */
const idInPath = (transcript: string) => uuidInName(transcript.replace(/_[\da-f-]{36}\.jsonl$/, ''));

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => join(settingsFolder(env), 'sessions'),
  pattern: '**/rollout-*.jsonl',
  idInPath,
  fileIdInPath: uuidInName,
  cutting,
  readOrigin(record, transcript) {
    const cwd = originSchema.safeParse(record).data?.payload.cwd;
    return cwd === undefined ? undefined : { id: idInPath(transcript), cwd };
  },
  // The transcript of a forked or rewound conversation holds only the turns since then.
  forkedFrom: (firstLine) => /"history_base":\s*\{[^}]*"thread_id":\s*"([\w-]+)"/.exec(firstLine)?.[1],
  startedBy: (firstLine) => /"parent_thread_id":\s*"([\w-]+)"/.exec(firstLine)?.[1],
};

export const openSigns: OpenSigns = {
  lockFile: /\/thread-writer-locks\/([\w-]+)\.lock$/,
  service: {
    argument: /^--managed-/,
    remedy: 'The service lets go a minute after you have quit Codex and the turn has ended. Try again then.',
  },
};
