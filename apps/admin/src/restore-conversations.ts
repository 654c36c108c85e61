// Puts agents' conversations back where their CLIs look for them.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { copyFile, mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@roam/protocol/errors';
import { realFolder } from '@roam/server/host/folders';
import type { Database } from '@roam/server/platform/database/database';
import { ConversationFinder, type StoredAgent, storedAgents } from './conversation-files.ts';
import { withTemporary } from './temporary.ts';

/** Gemini CLI takes the folder that has this file, with the project's path in it, as the project's. */
const GEMINI_MARKER = '.project_root';

async function hashOfStart(path: string, length: number): Promise<string> {
  const hash = createHash('sha256');
  if (length > 0) await pipeline(createReadStream(path, { end: length - 1 }), hash);
  return hash.digest('hex');
}

/** A file that is there already is replaced only if it is an earlier state of this one. Otherwise it has later turns. */
async function putConversation(from: string, to: string): Promise<void> {
  const size = statSync(to, { throwIfNoEntry: false })?.size;
  if (size !== undefined) {
    if (size >= statSync(from).size || (await hashOfStart(from, size)) !== (await hashOfStart(to, size))) return;
  }
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  const partial = `${to}.partial`;
  await withTemporary(partial, () => copyFile(from, partial).then(() => rename(partial, to)));
}

async function geminiProjectFolder(store: string, project: string): Promise<string> {
  const isItsFolder = (folder: string) =>
    existsSync(join(folder, GEMINI_MARKER)) && readFileSync(join(folder, GEMINI_MARKER), 'utf8').trim() === project;
  const known = (existsSync(store) ? readdirSync(store) : []).map((name) => join(store, name)).find(isItsFolder);
  if (known) return known;
  const folder = join(store, createHash('sha256').update(project).digest('hex'));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, GEMINI_MARKER), project);
  return folder;
}

/** Claude Code finds a conversation from any folder. Gemini CLI looks only among its project's, and Codex asks which folder to use. */
async function followFolder(database: Database, agent: StoredAgent, transcripts: string[], hasMoved: boolean) {
  const { id, cwd, command, store } = agent;
  if (store?.cli === 'gemini') {
    const chats = join(await geminiProjectFolder(store.folder, realFolder(cwd)), 'chats');
    for (const path of transcripts) await putConversation(path, join(chats, basename(path)));
  }
  if (store?.cli === 'codex' && hasMoved && !command.some((word) => /^(-C|--cd)(=|$)/.test(word))) {
    const end = command.includes('--') ? command.indexOf('--') : command.length;
    const withFolder = JSON.stringify(command.toSpliced(end, 0, '--cd', cwd));
    database.prepare('UPDATE sessions SET command = ? WHERE id = ?').run(withFolder, id);
  }
}

/** `movedIds` are the sessions whose folder is not the one that they had. Gives notes on what could not be done. */
export async function restoreConversations(
  database: Database,
  files: { from: string; to: string }[],
  movedIds: Set<string>,
): Promise<string[]> {
  const notes: string[] = [];
  const note = (path: string) => (error: unknown) =>
    notes.push(`The conversation ${path} could not be put back (${messageOf(error)}). Mend that, and restore again.`);
  for (const { from, to } of files) if (existsSync(from)) await putConversation(from, to).catch(note(to));

  const finder = new ConversationFinder();
  for (const agent of storedAgents(database)) {
    const transcripts = finder.transcriptsOf(agent);
    const [first] = transcripts;
    if (first) await followFolder(database, agent, transcripts, movedIds.has(agent.id)).catch(note(first));
  }
  return notes;
}
