// Puts agents' conversations back where their CLIs look for them.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { copyFile, mkdir, rename, rm, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { errorMessage } from '@roam/protocol/errors';
import { importConversations } from '@roam/server/host/conversations/conversation-exports';
import type { StoredAgent } from '@roam/server/host/conversations/conversation-files';
import type { Database } from '@roam/server/platform/database/database';
import { listStoredAgents } from './stored-agents.ts';
import { withTemporary } from './temporary.ts';

async function hashPrefix(path: string, length: number): Promise<string> {
  const hash = createHash('sha256');
  if (length > 0) await pipeline(createReadStream(path, { end: length - 1 }), hash);
  return hash.digest('hex');
}

interface BackedUpFile {
  from: string;
  to: string;
}

/** A transcript only grows. A conversation's other files, such as its plan, are edited and deleted. */
const isTranscript = ({ to }: BackedUpFile) => to.endsWith('.jsonl');

const hasGrown = ({ from, to }: BackedUpFile) => existsSync(to) && statSync(to).size > statSync(from).size;

/** A transcript is out of date only if it is a prefix of the backup's copy. Any other may have newer turns. */
async function isOutOfDate(file: BackedUpFile): Promise<boolean> {
  const saved = statSync(file.from);
  const current = statSync(file.to, { throwIfNoEntry: false });
  if (!current) return true;
  if (!isTranscript(file)) return current.mtimeMs < saved.mtimeMs;
  const { size } = current;
  return size < saved.size && (await hashPrefix(file.from, size)) === (await hashPrefix(file.to, size));
}

async function putBack(file: BackedUpFile): Promise<void> {
  if (!(await isOutOfDate(file))) return;
  const { from, to } = file;
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  const partial = `${to}.partial`;
  await withTemporary(partial, async () => {
    await copyFile(from, partial);
    const { atime, mtime } = statSync(from);
    await utimes(partial, atime, mtime);
    await rename(partial, to);
  });
}

/** Leaves out the other files of each conversation that has gone on, so that a task that it has deleted stays deleted. */
function withoutSuperseded(files: BackedUpFile[], agents: StoredAgent[]): BackedUpFile[] {
  const grown = files.filter((file) => isTranscript(file) && hasGrown(file));
  const continuedIds = agents
    .flatMap(({ record }) => record.conversation.id ?? [])
    // A transcript's path may have only the start of an id.
    .filter((id) => grown.some(({ to }) => to.includes(id.slice(0, 8))));
  return files.filter((file) => isTranscript(file) || !continuedIds.some((id) => file.to.includes(id)));
}

/** A CLI imports a conversation into the agent's folder. An archived agent has none, so it gets one for a moment. */
const importInFolder: typeof importConversations = async (agent, exports, onFailure) => {
  if (!existsSync(exports)) return;
  const made = await mkdir(agent.cwd, { recursive: true }).catch(() => undefined);
  try {
    await importConversations(agent, exports, onFailure);
  } finally {
    if (made) await rm(made, { recursive: true, force: true });
  }
};

/**
 * `exportsFolder` has the conversations that CLIs exported, by session id. Returns notes on what could not be restored.
 * If an agent's working folder has a new path, the server brings the conversation there when it resumes the agent.
 */
export async function restoreConversations(
  database: Database,
  files: BackedUpFile[],
  exportsFolder: string,
): Promise<string[]> {
  const notes: string[] = [];
  const note = (which: string, error: unknown) =>
    notes.push(
      `The conversation ${which} could not be put back (${errorMessage(error)}). Fix that, and restore again.`,
    );
  const agents = listStoredAgents(database);
  const saved = files.filter(({ from }) => existsSync(from));
  for (const file of withoutSuperseded(saved, agents)) await putBack(file).catch((error) => note(file.to, error));
  for (const agent of agents)
    await importInFolder(agent, join(exportsFolder, agent.id), note).catch((error) =>
      note(`of "${agent.name}"`, error),
    );
  return notes;
}
