// Some agent CLIs may ignore a file in roam's home. They get a copy of each upload, in a folder that they always read.

import { constants, copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Adapter } from '@roam/agents/adapter-api/adapter';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { realFolder } from '../../platform/folders.ts';

export type Recipient = Pick<SessionRecord, 'id' | 'cwd' | 'env'>;

/** Returns where this CLI's copies of the session's uploads belong, or undefined if it needs none. */
export function findCopyFolder(adapter: Adapter, { id, cwd, env }: Recipient): string | undefined {
  const storeFolder = resolve(cwd, adapter.conversations.folder(env, env.HOME || homedir()));
  const readable = adapter.findReadableFolder?.(storeFolder, realFolder(cwd));
  return readable && join(readable, `roam-uploads-${id}`);
}

/** Copies the files of `from` that the text names into `to`, and returns the text with their new paths. */
export function copyMentionedFiles(text: string, from: string, to: string): string {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(from))
    if (text.includes(join(from, name))) copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE);
  return text.replaceAll(from, () => to);
}
