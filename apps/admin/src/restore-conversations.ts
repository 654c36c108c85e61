// Puts agents' conversations back where their CLIs look for them.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { errorMessage } from '@roam/protocol/errors';
import type { Database } from '@roam/server/platform/database/database';
import { realFolder } from '@roam/server/platform/folders';
import { ConversationFinder, listStoredAgents, type StoredAgent } from './conversation-files.ts';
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

/** Lets the agent resume in its working folder, if its CLI ties a conversation to the folder that it began in. */
async function adaptToWorkingFolder(database: Database, agent: StoredAgent, transcripts: string[], hasMoved: boolean) {
  const { id, cwd, command, store } = agent;
  if (!store) return;
  const projectFolder = store.layout.prepareProjectFolder?.(store.folder, realFolder(cwd));
  if (projectFolder) {
    for (const path of transcripts) await copyTranscript(path, join(projectFolder, basename(path)));
  }
  const newCommand = hasMoved && store.layout.withWorkingFolder?.(command, cwd);
  if (newCommand) database.prepare('UPDATE sessions SET command = ? WHERE id = ?').run(JSON.stringify(newCommand), id);
}

/** `movedIds` are the sessions whose working folder has a new path. Returns notes on what could not be restored. */
export async function restoreConversations(
  database: Database,
  files: { from: string; to: string }[],
  movedIds: Set<string>,
): Promise<string[]> {
  const notes: string[] = [];
  const note = (path: string) => (error: unknown) =>
    notes.push(`The conversation ${path} could not be put back (${errorMessage(error)}). Fix that, and restore again.`);
  for (const { from, to } of files) if (existsSync(from)) await copyTranscript(from, to).catch(note(to));

  const finder = new ConversationFinder();
  for (const agent of listStoredAgents(database)) {
    const transcripts = finder.findTranscripts(agent);
    const [first] = transcripts;
    if (first) await adaptToWorkingFolder(database, agent, transcripts, movedIds.has(agent.id)).catch(note(first));
  }
  return notes;
}
