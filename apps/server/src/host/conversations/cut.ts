// Makes a new conversation in an agent CLI's own store, from the start of another. The source is only read.

import { randomUUID } from 'node:crypto';
import { appendFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  type ConversationStore,
  companionFoldersOf,
  type DatabaseStore,
  type FileStore,
} from '@roam/agents/adapter-api/conversation-store';
import { type Cut, type Cutting, TranscriptCutter } from '@roam/agents/adapter-api/cutting';
import type { Conversation } from '@roam/agents/command-line';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { realFolder } from '../../platform/folders.ts';
import { ConversationDatabase, type StorePlace } from './database.ts';
import {
  copyCompanions,
  findTranscripts,
  makeFolders,
  readFirstLine,
  readLines,
  replaceFile,
  storeFolderOf,
} from './transcript-files.ts';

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
  const continuesAnother = store.forkedFrom?.(await readFirstLine(source)) !== undefined;
  if (!continuesAnother && !(await hasPromptBefore(cutting, source, cut))) {
    const hasAnyPrompt = await hasPromptBefore(cutting, source, { ...cut, until: Number.POSITIVE_INFINITY });
    return hasAnyPrompt ? UNSTARTED : undefined;
  }

  const [sourceStore, targetStore] = [storeFolderOf(store, from), storeFolderOf(store, to)];
  const beside = cutting.pathOf(source, cut).replace(sourceStore, () => targetStore);
  const project = store.prepareProjectFolder?.(targetStore, cwd, to.env);
  const path = project ? join(project, basename(beside)) : beside;
  const companions = companionFoldersOf(store, path, cut.id);
  try {
    await makeFolders(dirname(path));
    await replaceFile(path, async (temporary) => {
      const cutAt = await writeLines(source, temporary, new TranscriptCutter(cutting, cut));
      // A file that has changed since the cut, such as a task list, would tell the agent of later turns.
      await copyCompanions(companionFoldersOf(store, source, sourceId), companions, (file, stats) => {
        const isSourceOnly = [store.lockFiles, cutting.sourceOnlyFiles].some((names) => names?.test(basename(file)));
        return !isSourceOnly && (stats.isDirectory() || cutAt === undefined || stats.mtimeMs < cutAt);
      });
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

/** Returns the time of the first record that is left out, if there is one. */
async function writeLines(source: string, target: string, cutter: TranscriptCutter): Promise<number | undefined> {
  const asText = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
  let batch = '';
  for await (const line of readLines(source)) {
    batch += asText(cutter.take(line));
    if (cutter.cutAt !== undefined) break;
    if (batch.length < BATCH_LENGTH) continue;
    await appendFile(target, batch);
    batch = '';
  }
  await appendFile(target, batch + asText(cutter.finish()));
  return cutter.cutAt;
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

/** Only for a cut that no agent has resumed. */
export async function deleteConversation(store: ConversationStore, command: string[], id: string, place: StorePlace) {
  if (store.type === 'files') {
    for (const transcript of await findTranscripts(store, id, place))
      for (const path of [transcript, ...companionFoldersOf(store, transcript, id)])
        await rm(path, { recursive: true, force: true });
  } else if (store.cutting) {
    await new ConversationDatabase(store, place).run(store.cutting.deleteCommand(command, id), 'delete the copy');
  }
}
