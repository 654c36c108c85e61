// Makes a new conversation in an agent CLI's own store, from the start of another. The source is only read.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, open, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { companionFoldersOf, type DatabaseStore, type FileStore } from '@roam/agents/adapter-api/conversation-store';
import { type Cut, type Cutting, TranscriptCutter } from '@roam/agents/adapter-api/cutting';
import type { Conversation } from '@roam/agents/command-line';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { realFolder } from '../../platform/folders.ts';
import { ConversationDatabase, type StorePlace } from './database.ts';
import { readLines, replaceFile, storeFolderOf } from './transcript-files.ts';

export interface CutRequest {
  sourceId: string;
  /** When the last turn to keep ended. */
  until: number;
  /** Where the source works, and where the new conversation will. */
  from: StorePlace;
  to: StorePlace;
}

const UNSTARTED: Conversation = { id: null, isStarted: false };

/** Lines are written in batches of about this many characters. */
const BATCH_LENGTH = MIB;

/** Returns the unstarted conversation if no prompt comes before the cut, and undefined if the format is unknown. */
export async function cutTranscript(
  store: FileStore,
  source: string,
  { sourceId, until, from, to }: CutRequest,
): Promise<Conversation | undefined> {
  const { cutting } = store;
  if (!cutting) return undefined;
  const cwd = realFolder(to.cwd);
  const cut: Cut = { sourceId, id: randomUUID(), until, newFolder: cwd === realFolder(from.cwd) ? undefined : cwd };
  if (!(await hasPromptBefore(cutting, source, cut))) {
    const hasAnyPrompt = await hasPromptBefore(cutting, source, { ...cut, until: Number.POSITIVE_INFINITY });
    // Codex's forks begin with a reference to the turns of another transcript.
    if (!(await isContinuation(store, source))) return hasAnyPrompt ? UNSTARTED : undefined;
  }

  const [sourceStore, targetStore] = [storeFolderOf(store, from), storeFolderOf(store, to)];
  const beside = cutting.pathOf(source, cut).replace(sourceStore, () => targetStore);
  const project = store.prepareProjectFolder?.(targetStore, cwd, to.env);
  const path = project ? join(project, basename(beside)) : beside;
  const companions = companionFoldersOf(store, path, cut.id);
  try {
    await replaceFile(path, async (temporary) => {
      const cutAt = await writeLines(source, temporary, new TranscriptCutter(cutting, cut));
      for (const [index, folder] of companionFoldersOf(store, source, sourceId).entries())
        await copyOlderFiles(store, folder, companions[index], cutAt);
    });
  } catch (error) {
    for (const folder of companions) await rm(folder, { recursive: true, force: true }).catch(() => {});
    throw error;
  }
  return { id: cut.id, isStarted: true };
}

async function hasPromptBefore(cutting: Cutting, source: string, cut: Cut): Promise<boolean> {
  const cutter = new TranscriptCutter(cutting, cut);
  for await (const line of readLines(source)) {
    cutter.take(line);
    if (cutter.hasPrompt || cutter.cutAt !== undefined) break;
  }
  return cutter.hasPrompt;
}

async function isContinuation({ forkedFrom }: FileStore, source: string): Promise<boolean> {
  for await (const line of readLines(source)) return forkedFrom?.(line) !== undefined;
  return false;
}

/** Returns the time of the first record that is left out, if there is one. */
async function writeLines(source: string, target: string, cutter: TranscriptCutter): Promise<number | undefined> {
  const file = await open(target, 'w', 0o600);
  const asText = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  try {
    let batch = '';
    for await (const line of readLines(source)) {
      batch += asText(cutter.take(line));
      if (cutter.cutAt !== undefined) break;
      if (batch.length < BATCH_LENGTH) continue;
      await file.appendFile(batch);
      batch = '';
    }
    await file.appendFile(batch + asText(cutter.finish()));
    await file.sync();
  } finally {
    await file.close();
  }
  return cutter.cutAt;
}

/** A file that has changed since the cut, such as a task list, would tell the agent of later turns. So it is left out. */
async function copyOlderFiles({ lockFiles, cutting }: FileStore, from: string, to?: string, cutAt?: number) {
  if (!to || !existsSync(from)) return;
  async function filter(path: string): Promise<boolean> {
    if ([lockFiles, cutting?.sourceOnlyFiles].some((pattern) => pattern?.test(basename(path)))) return false;
    // An agent that is running may delete a file at any moment.
    const stats = await stat(path).catch(() => undefined);
    return stats?.isDirectory() || (stats?.isFile() === true && (cutAt === undefined || stats.mtimeMs < cutAt));
  }
  await cp(from, to, { recursive: true, preserveTimestamps: true, filter });
}

/** Like `cutTranscript`, and undefined if the conversation is missing. `command` is the profile's. */
export async function cutInDatabase(
  store: DatabaseStore,
  command: string[],
  { sourceId, until, from }: CutRequest,
): Promise<Conversation | undefined> {
  const database = new ConversationDatabase(store, from);
  const cut = database.findCut(sourceId, until);
  if (!store.cutting || !cut || (!cut.hasPrompt && !cut.firstLeftOut)) return undefined;
  if (!cut.hasPrompt) return UNSTARTED;
  const output = await database.run(
    store.cutting.command(command, sourceId, cut.firstLeftOut),
    'copy the conversation',
  );
  const id = store.cutting.readId(output);
  if (id) return { id, isStarted: true };
  throw new RoamError(
    'launch-failed',
    'Could not copy the conversation: the agent CLI did not name the copy.',
    "On the server's machine, `roam doctor` says which version of the agent roam was tested with.",
  );
}
