// Some agent CLIs may ignore a file in roam's home. They get a copy of each upload, in a folder that they always read.

import { constants, copyFileSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Adapter } from '@roam/agents/adapter-api/adapter';
import { ALL_ADAPTERS } from '@roam/agents/adapters/find-adapter';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { realFolder } from '../../platform/folders.ts';

export type Recipient = Pick<SessionRecord, 'id' | 'cwd' | 'env'>;

const storeFolderOf = ({ conversations }: Adapter, { cwd, env }: Recipient) => resolve(cwd, conversations.folder(env));

/** Returns where this CLI's copies of the session's uploads belong, or undefined if it needs none. */
export function findCopyFolder(adapter: Adapter, session: Recipient): string | undefined {
  const readable = adapter.findReadableFolder?.(storeFolderOf(adapter, session), realFolder(session.cwd));
  // A copy's path ends like the original's, because roam looks for the end of the stored text before it presses Enter.
  return readable && join(readable, `roam-${session.id}`, 'uploads');
}

/** Copies the files of `from` that the text names into `to`, and returns the text with their new paths. */
export function copyMentionedFiles(text: string, from: string, to: string): string {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(from))
    if (text.includes(join(from, name))) copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE);
  return text.replaceAll(from, () => to);
}

/** Looks in the folders of all CLIs and projects, since a person may have run any CLI, and the project may be gone. */
export async function removeCopies(session: Recipient): Promise<void> {
  for (const adapter of ALL_ADAPTERS.filter(({ findReadableFolder }) => findReadableFolder)) {
    const storeFolder = storeFolderOf(adapter, session);
    for (const name of existsSync(storeFolder) ? await readdir(storeFolder) : []) {
      const copies = join(storeFolder, name, `roam-${session.id}`);
      if (existsSync(copies)) await rm(copies, { recursive: true, force: true });
    }
  }
}
