// Carries what an agent CLI has saved of an agent's conversations. The CLI's sign-in is in the same folders, and never moves.

import { existsSync } from 'node:fs';
import { cp, mkdir, rename, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { companionFoldersOf, type DatabaseStore, type FileStore } from '@roam/agents/adapter-api/conversation-store';
import { expandTilde } from '@roam/home/home';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { glob } from 'tinyglobby';
import { toRaw } from '../../code/worktrees/trash/files.ts';
import { locateTurns } from '../../host/conversations/bring-to-folder.ts';
import { exportConversations, importConversations } from '../../host/conversations/conversation-exports.ts';
import {
  ConversationFinder,
  conversationIdsOf,
  type StoredAgent,
} from '../../host/conversations/conversation-files.ts';
import { ConversationDatabase } from '../../host/conversations/database.ts';
import {
  appendFrom,
  copyCompanions,
  isStartOf,
  makeFolders,
  replaceFile,
  storeFolderOf,
} from '../../host/conversations/transcript-files.ts';
import { realFolder } from '../../platform/folders.ts';
import { PARTS } from './manifest.ts';
import { type Entry, filesUnder } from './tar.ts';

/** Stands for the CLI's own folder of transcripts. Some CLIs keep a part of a conversation beside that folder. */
const STORE = join(PARTS.conversation, 'store');
const EXPORTS = join(PARTS.conversation, 'exports');

function failToCopy(which: string, error: unknown): never {
  throw new RoamError(
    'move-failed',
    `The conversation ${which} could not be copied. ${errorMessage(error)}`,
    'Fix that, and try again.',
  );
}

/** A hook could name any file as the transcript, so only what is in the CLI's store counts. */
const findFiles = (agent: StoredAgent) =>
  new ConversationFinder().findAllFiles({ ...agent, record: { ...agent.record, transcript: undefined } });

/** What the profile's `conversation_files` name on this machine. */
function listNamedFiles(agent: StoredAgent): { name: string; path: string }[] {
  const home = agent.env.HOME ?? homedir();
  const fill = (pattern: string) =>
    pattern.includes('{conversation}')
      ? conversationIdsOf(agent).map((id) => pattern.replaceAll('{conversation}', id))
      : pattern;
  return (agent.profile.conversation_files ?? []).flatMap(fill).map((path) => ({
    name: join(PARTS.conversation, `named-${encodeURIComponent(path)}`),
    path: resolve(home, expandTilde(path, home)),
  }));
}

/** `folder` is for the files that have to be made first. */
export async function* packConversations(agent: StoredAgent, folder: string): AsyncGenerator<Entry> {
  const { store } = agent;
  const entry = (name: string, path: string) => ({ name: toRaw(name), path: toRaw(path) });
  for (const { name, path } of listNamedFiles(agent)) yield* filesUnder(entry(name, path));
  if (store?.type === 'files')
    for (const path of await findFiles(agent))
      yield entry(join(STORE, relative(storeFolderOf(store, agent), path)), path);
  for await (const { name, text } of exportConversations(agent, failToCopy)) {
    const path = join(folder, EXPORTS, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
    yield entry(join(EXPORTS, name), path);
  }
}

/** This machine may have a copy from an earlier stay. If the user has gone on with that one, it is set aside. */
async function placeTranscript(from: string, to: string, isOwn: boolean): Promise<void> {
  if (existsSync(to) && !(await isStartOf(await locateTurns(to), await locateTurns(from)))) {
    if (!isOwn) return;
    await rename(to, `${to}.before-move-${Date.now()}`);
  }
  await makeFolders(dirname(to));
  await replaceFile(to, (temporary) => appendFrom(from, 0, temporary));
}

/** The unpacked files are searched as if they were the CLI's store, so nothing but this agent's conversations is taken. */
async function placeTranscripts(agent: StoredAgent, store: FileStore, unpacked: string): Promise<Map<string, string>> {
  const folder = storeFolderOf(store, agent);
  const found = new Set(await findFiles({ ...agent, store: { ...store, folder: () => unpacked } }));
  const paths = (await glob(store.pattern, { cwd: unpacked, absolute: true })).filter((path) => found.has(path));
  const files = await Promise.all(paths.map(async (path) => ({ path, size: (await stat(path)).size })));
  const placed = new Map<string, string>();
  // Copies from several project folders end up in one, where the largest must be the last.
  for (const { path } of files.sort((a, b) => a.size - b.size)) {
    const project = store.prepareProjectFolder?.(folder, realFolder(agent.cwd), agent.env);
    placed.set(
      relative(unpacked, path),
      project ? join(project, basename(path)) : join(folder, relative(unpacked, path)),
    );
  }
  for (const [to, name] of new Map([...placed].map(([name, to]) => [to, name]))) {
    const from = join(unpacked, name);
    const id = conversationIdsOf(agent).find((other) => other.startsWith(store.idInPath(from)));
    await placeTranscript(from, to, id !== undefined);
    if (id) await copyCompanions(companionFoldersOf(store, from, id), companionFoldersOf(store, to, id));
  }
  return placed;
}

/** The CLI does not import a conversation that it has. So a copy from an earlier stay is exported to a file, and deleted. */
async function importExports(agent: StoredAgent, store: DatabaseStore, unpacked: string): Promise<void> {
  const database = new ConversationDatabase(store, agent);
  const { command } = agent.profile;
  for (const id of conversationIdsOf(agent)) {
    if (!store.cutting || database.family(id).length === 0) continue;
    const text = await database.run(store.exportCommand(command, id), 'export an earlier copy of the conversation');
    await writeFile(resolve(agent.cwd, store.folder(agent.env), `${id}.before-move-${Date.now()}`), text, {
      mode: 0o600,
    });
    await database.run(store.cutting.deleteCommand(command, id), 'delete an earlier copy of the conversation');
  }
  await importConversations(agent, unpacked, failToCopy);
}

/** Returns each transcript's new path, by its path within the source's store. `folder` has the unpacked package. */
export async function placeConversations(agent: StoredAgent, folder: string): Promise<Map<string, string>> {
  const { store } = agent;
  for (const { name, path } of listNamedFiles(agent))
    if (existsSync(join(folder, name))) await cp(join(folder, name), path, { recursive: true });
  if (store?.type === 'database' && existsSync(join(folder, EXPORTS)))
    await importExports(agent, store, join(folder, EXPORTS));
  return store?.type === 'files' ? placeTranscripts(agent, store, join(folder, STORE)) : new Map();
}
