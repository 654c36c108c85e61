// pi looks for a conversation in its folder for the current project, and then works where the transcript says.

import { join } from 'node:path';
import * as z from 'zod';
import { type FileStore, uuidInName } from '../../adapter-api/conversation-store.ts';
import { tryParseJson } from '../../adapter-api/lenient.ts';
import { cutting } from './cutting.ts';
import { settingsFolder } from './folders.ts';

const headerSchema = z.looseObject({ type: z.literal('session'), id: z.string(), cwd: z.string() });

const projectFolderName = (project: string) => `--${project.slice(1).replace(/[/\\:]/g, '-')}--`;

export const conversations: FileStore = {
  type: 'files',
  folder: (env) => env.PI_CODING_AGENT_SESSION_DIR || join(settingsFolder(env), 'sessions'),
  pattern: '**/*.jsonl',
  idInPath: uuidInName,
  cutting,
  readOrigin(record) {
    const header = headerSchema.safeParse(record).data;
    return header && { id: header.id, cwd: header.cwd };
  },
  // A folder that the user has chosen holds the conversations of all projects together.
  prepareProjectFolder: (storeFolder, project, env) =>
    env.PI_CODING_AGENT_SESSION_DIR ? storeFolder : join(storeFolder, projectFolderName(project)),
  withWorkingFolder(firstLine, cwd) {
    const header = headerSchema.safeParse(tryParseJson(firstLine)).data;
    return header && header.cwd !== cwd ? JSON.stringify({ ...header, cwd }) : firstLine;
  },
};
