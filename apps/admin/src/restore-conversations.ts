// Puts agents' conversations back where their CLIs look for them.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { errorMessage } from '@roam/protocol/errors';
import type { Database } from '@roam/server/platform/database/database';
import { importConversations } from './conversation-exports.ts';
import { listStoredAgents } from './conversation-files.ts';
import { withTemporary } from './temporary.ts';

async function hashPrefix(path: string, length: number): Promise<string> {
  const hash = createHash('sha256');
  if (length > 0) await pipeline(createReadStream(path, { end: length - 1 }), hash);
  return hash.digest('hex');
}

/** Replaces an existing file only if it is a prefix of the backup's copy. Any other file may have newer turns. */
async function copyTranscript(from: string, to: string): Promise<void> {
  const size = statSync(to, { throwIfNoEntry: false })?.size;
  if (size !== undefined) {
    if (size >= statSync(from).size || (await hashPrefix(from, size)) !== (await hashPrefix(to, size))) return;
  }
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  const partial = `${to}.partial`;
  await withTemporary(partial, () => copyFile(from, partial).then(() => rename(partial, to)));
}

/**
 * `exportsFolder` has the conversations that CLIs exported, by session id. Returns notes on what could not be restored.
 * If an agent's working folder has a new path, the server brings the conversation there when it resumes the agent.
 */
export async function restoreConversations(
  database: Database,
  files: { from: string; to: string }[],
  exportsFolder: string,
): Promise<string[]> {
  const notes: string[] = [];
  const note = (which: string, error: unknown) =>
    notes.push(
      `The conversation ${which} could not be put back (${errorMessage(error)}). Fix that, and restore again.`,
    );
  for (const { from, to } of files)
    if (existsSync(from)) await copyTranscript(from, to).catch((error) => note(to, error));
  for (const agent of listStoredAgents(database)) await importConversations(agent, join(exportsFolder, agent.id), note);
  return notes;
}
