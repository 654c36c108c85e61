// Some agent CLIs may ignore a file in roam's home. They get a copy of each upload, in a folder that they always read.

import { constants, copyFileSync, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { Adapter } from '@roam/agents/adapter-api/adapter';
import { ALL_ADAPTERS, findAdapter } from '@roam/agents/adapters/registry';
import type { Profile } from '@roam/agents/profile/schema';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { realFolder } from '../../platform/folders.ts';

export type Recipient = Pick<SessionRecord, 'id' | 'cwd' | 'env'>;

function copyFolderOf(adapter: Adapter, { id, cwd, env }: Recipient, how: 'find' | 'findOrCreate'): string | undefined {
  const storeFolder = resolve(cwd, adapter.conversations.folder(env, env.HOME || homedir()));
  const readable = adapter.readableFolder?.[how](storeFolder, realFolder(cwd));
  return readable && join(readable, `roam-uploads-${id}`);
}

/** Returns the path at which the agent should read an upload: that of a new copy if it needs one, or else `path`. */
export function readablePath(path: string, session: Recipient, profile: Profile | undefined): string {
  const adapter = profile && findAdapter(profile);
  const folder = adapter && copyFolderOf(adapter, session, 'findOrCreate');
  if (!folder) return path;
  const copy = join(folder, basename(path));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  copyFileSync(path, copy, constants.COPYFILE_FICLONE);
  return copy;
}

/** Looks in every CLI's folder, because a person may have run any of them in the session's shell. */
export async function removeCopies(session: Recipient): Promise<void> {
  for (const adapter of ALL_ADAPTERS) {
    const folder = copyFolderOf(adapter, session, 'find');
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
